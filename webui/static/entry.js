// Getting in: the PIN, a name, and waiting to be let back.

/** @import { AskName, Card, Entry } from "./types.js" */
import { face } from "./cards.js";
import { html } from "./dom.js";
import { recall } from "./storage.js";
import { icon, pageButton, paragraph } from "./words.js";

/** @type {Card[]} */
const FAN = [
  { rank: "A", suit: "S", code: "", name: "" },
  { rank: "K", suit: "H", code: "", name: "" },
  { rank: "Q", suit: "C", code: "", name: "" },
  { rank: "J", suit: "D", code: "", name: "" },
  { rank: "", suit: null, code: "", name: "" },
];

/** @param {string} error */
const objection = (error) => error && html("p", { class: "bad", role: "alert" }, error);

/** @param {string} error */
const askPin = (error) =>
  html(
    "form",
    { "data-submit": "pin", "data-key": "pin" },
    html("label", { for: "pin" }, "The PIN shown on the laptop"),
    html("input", {
      id: "pin",
      name: "text",
      inputmode: "numeric",
      pattern: " *([0-9] *){6}",
      title: "6 digits",
      autocomplete: "off",
      required: true,
    }),
    objection(error),
    html("button", { class: "button strong" }, "Join"),
  );

/** @param {AskName} question */
const askName = ({ trust, away, error }) =>
  html(
    "form",
    { "data-submit": "enter", "data-key": "name" },
    html("label", { for: "name" }, "Your name"),
    html("input", {
      id: "name",
      name: "text",
      value: recall("name"),
      maxlength: 16,
      pattern: ".*\\S.*",
      autocomplete: "nickname",
      autocapitalize: "words",
      enterkeyhint: "go",
      required: true,
    }),
    objection(error),
    html(
      "div",
      { class: "buttons grid" },
      html("button", { class: "button strong" }, "Play"),
      html("button", { class: "button", value: "watch" }, "Just watch"),
    ),
    ...away.map((name) => pageButton(`return ${name}`, `I am ${name}: let me back in`)),
    html("div", { class: "trust" }, icon("caught"), paragraph(trust)),
  );

/** @param {Entry | null} entry */
function question(entry) {
  const spinner = html("i", { class: "spinner" });
  switch (entry?.type) {
    case "pin":
      return askPin(entry.error);
    case "name":
      return askName(entry);
    case "waiting":
      return html(
        "div",
        { class: "waiting" },
        spinner,
        html("p", { role: "status" }, entry.text),
        pageButton("reconnect", "Cancel"),
      );
    case "replaced":
      return html(
        "div",
        { class: "waiting" },
        paragraph("Your seat is open in another tab."),
        pageButton("reconnect", "Play here", "strong"),
      );
    default:
      return html("div", { class: "waiting" }, spinner, paragraph("Finding the table…"));
  }
}

/** @param {Entry | null} entry Null until the laptop has answered. */
export function drawEntry(entry) {
  const cards = FAN.map((card, at) => html("span", { "--at": at - 2 }, face(card)));
  const fan = html("div", { class: "fan", "aria-hidden": "true" }, ...cards);
  return [
    html("div", { class: "felt", "data-key": "felt" }, fan, html("h1", {}, "cardpeer")),
    question(entry),
  ];
}
