// The table before the match: its chairs, what can be decided, and what is being agreed to.

/** @import { Chair, Display, Lobby } from "./types.js" */
import { classes, html } from "./dom.js";
import { drawStandings } from "./standings.js";
import { position } from "./table.js";
import { button, icon, pageButton, paragraph, passage, remark } from "./words.js";

/** @type {(chair: Chair, place: number, chairs: Chair[]) => HTMLElement} */
function drawChair({ name, note, take }, place, chairs) {
  const isReady = note.tone === "good";
  const initial = html(
    "span",
    { class: "initial", "aria-hidden": "true" },
    [...name][0],
    isReady && icon("yes"),
  );
  const attributes = {
    class: classes("chair", !name && "empty"),
    "data-key": place,
    "data-press": take?.id,
    ...position(place, chairs.length),
  };
  const title = name && html("bdi", { class: classes("name", name.length > 8 && "long") }, name);
  return html(
    take ? "button" : "div",
    attributes,
    initial,
    title,
    remark(take ? { text: take.label, tone: "plain" } : note),
  );
}

/**
 * @param {Lobby} lobby
 * @param {Display} display
 */
export function drawLobby({ chairs, buttons, bystanders, trust, terms }, { top, standings }) {
  const others = buttons.filter(({ tone }) => tone !== "strong");
  return html(
    "div",
    {
      class: "page lobby",
      tabindex: 0,
      role: "region",
      "aria-label": "Lobby",
      "data-key": "lobby",
    },
    html(
      "div",
      { class: "felt" },
      html("b", { class: "game", "aria-hidden": "true" }, top.game),
      ...chairs.map(drawChair),
    ),
    html(
      "div",
      { class: "column" },
      bystanders.length > 0 && html("div", { class: "bystanders" }, ...bystanders.map(paragraph)),
      others.length > 0 && html("div", { class: "buttons wrapped" }, ...others.map(button)),
      standings && html("div", { class: "box" }, ...drawStandings(standings)),
      trust.length > 0 &&
        html("div", { class: "trust" }, icon("caught"), html("div", {}, ...trust.map(paragraph))),
      html("div", { class: "box" }, passage(terms), pageButton("open rules", "Read the rules")),
    ),
  );
}
