// Words with cards and bids among them, and the small things made of words.

/** @import { Button, Passage, Remark, Suit, Token, Words } from "./types.js" */
import { html, shape, svg } from "./dom.js";

/** @param {Suit} suit */
export const suitMark = (suit) =>
  svg(
    "svg",
    { class: `mark suit-${suit}`, viewBox: "-11 -11 22 22", "aria-hidden": "true" },
    shape(`suit-${suit}`),
  );

/** @param {string} name */
export const icon = (name) =>
  svg(
    "svg",
    { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" },
    svg("use", { href: `#icon-${name}` }),
  );

/** @param {Token} token */
function written({ rank, suit, name }) {
  return html(
    "span",
    { class: "token", role: "img", "aria-label": name },
    rank,
    suit && suitMark(suit),
  );
}

/** @param {Words} text */
export const words = (text) =>
  typeof text === "string"
    ? [text]
    : text.map((part) => (typeof part === "string" ? part : written(part)));

/** @param {Words} text */
export const spoken = (text) =>
  typeof text === "string"
    ? text
    : text.map((part) => (typeof part === "string" ? part : part.name)).join("");

/** @param {Words} text */
export const paragraph = (text) => html("p", {}, ...words(text));

/** @param {Remark} remark */
export const remark = ({ text, tone }, tag = "span") => html(tag, { class: tone }, ...words(text));

/** @param {Passage} passage */
export function passage({ title, paragraphs, isList }, style = "") {
  const body = isList
    ? [html("ul", { class: style }, ...paragraphs.map((text) => html("li", {}, ...words(text))))]
    : paragraphs.map(paragraph);
  return html("div", { class: "passage" }, html("h3", {}, title), ...body);
}

/**
 * One of the laptop's buttons.
 * @param {Button} button
 */
export const button = ({ id, label, tone }) =>
  html(
    "button",
    { class: `button ${tone}`, "data-press": id, "data-key": tone },
    html("span", {}, ...words(label)),
  );

/**
 * One of the page's own buttons.
 * @param {string} command What `main.js` is to do, and after a space, with what.
 * @param {string} label
 */
export const pageButton = (command, label, tone = "plain") =>
  html("button", { class: `button ${tone}`, type: "button", "data-do": command }, label);

/** @type {(command: string, label: string, name: string, style?: string) => HTMLElement} */
export const iconButton = (command, label, name, style = "") =>
  html(
    "button",
    { class: `round ${style}`, "data-do": command, "data-key": command, "aria-label": label },
    icon(name),
  );
