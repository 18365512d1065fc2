// Talk at the table.

/** @import { Numbered } from "./types.js" */
import { classes, html } from "./dom.js";

const LONGEST = 200;

/** @param {Numbered[]} chat */
export function drawChat(chat) {
  const lines = chat.map(({ number, speaker, text, isOurs }) =>
    html(
      "p",
      { class: classes("said", isOurs && "ours"), "data-key": number },
      html("bdi", {}, speaker),
      html("span", { dir: "auto" }, text),
    ),
  );
  // The outer box runs upwards, which keeps it scrolled to the latest line.
  return html(
    "div",
    { class: "chat", tabindex: 0, role: "group", "aria-label": "What has been said" },
    html(
      "div",
      {},
      ...lines,
      !lines.length && html("p", { class: "muted" }, "Nobody has said anything."),
    ),
  );
}

export const chatForm = () =>
  html(
    "form",
    { class: "say", "data-submit": "say" },
    html("input", {
      name: "text",
      "aria-label": "Say something to the table",
      placeholder: "Say something",
      maxlength: LONGEST,
      autocomplete: "off",
      enterkeyhint: "send",
    }),
    html("button", { class: "button strong" }, "Send"),
  );
