// What lies on the table to be chosen from: the bids, the suits, or the places for a discard.

/** @import { Cell, Picker } from "./types.js" */
import { face } from "./cards.js";
import { classes, html } from "./dom.js";
import { spoken, suitMark, words } from "./words.js";

/** @param {Cell} cell */
function drawCell({ id, label, suit, note, isChosen, isFaded, isStanding }) {
  const standing = isStanding ? "the highest bid" : isFaded && "not allowed";
  const attributes = {
    class: classes(
      "cell choice",
      suit && `suit-${suit}`,
      isFaded && "faded",
      isStanding && "standing",
    ),
    "data-key": id,
    "data-press": id,
    "aria-pressed": String(isChosen),
  };
  const mark = suit && typeof label === "string" && suitMark(suit);
  const name = [spoken(label), note && `worth ${note}`, standing].filter(Boolean).join(", ");
  const silent = { "aria-hidden": "true" };
  return html(
    "button",
    attributes,
    mark,
    html("b", silent, ...words(label)),
    note && html("small", silent, note),
    html("span", { class: "unseen" }, name),
  );
}

/** @param {Picker} picker */
export function drawPicker({ title, rows, isAuction, slots }) {
  const places = slots.map((card) =>
    html("span", { class: "slot", "data-key": card?.code }, card && face(card)),
  );
  const attributes = {
    class: classes("picker", isAuction ? "auction" : "few"),
    role: "group",
    "aria-label": title,
    "data-key": title,
    "--rows": rows.length,
  };
  return html(
    "div",
    attributes,
    !isAuction && html("h2", {}, title),
    ...rows.map((row) => html("div", { class: "row" }, ...row.map(drawCell))),
    places.length > 0 && html("div", { class: "row" }, ...places),
  );
}
