// What slides up over the table: the menu and all that it leads to, and a question to confirm.

/** @import { Child } from "./dom.js" */
/** @import { Confirmation, Display, Played, ScoreCard } from "./types.js" */
import { face } from "./cards.js";
import { chatForm, drawChat } from "./chat.js";
import { byId, classes, html, patch } from "./dom.js";
import { drawSheet } from "./scores.js";
import { settingsForm } from "./settings.js";
import { drawStandings } from "./standings.js";
import {
  button,
  iconButton,
  pageButton,
  paragraph,
  passage,
  remark,
  spoken,
  words,
} from "./words.js";

/** @param {ScoreCard} card */
function drawScoreCard({ columns, rows, notes }) {
  const head = html(
    "tr",
    {},
    ...columns.map((text) => html("th", { scope: "col" }, ...words(text))),
  );
  const body = rows.map((row) =>
    html("tr", {}, ...row.map((text) => html("td", {}, ...words(text)))),
  );
  return [html("table", { class: "sheet values" }, head, ...body), ...notes.map(paragraph)];
}

/** @param {Played} played */
const drawPlayed = ({ card, player, isWinning, note }) =>
  html(
    "div",
    { class: classes(isWinning && "winning") },
    face(card),
    html("bdi", {}, player),
    html("small", {}, note),
  );

/** @param {Display} display */
function drawMenu(display) {
  const open = Object.entries(PANELS).filter(([, { label, draw }]) => label && draw(display));
  const save = display.hasTranscript && pageButton("save", "Save the transcript");
  const panels = open.map(([name, { label }]) => pageButton(`open ${name}`, label));
  return [
    html("div", { class: "buttons grid" }, ...panels),
    html("div", { class: "buttons" }, save, ...display.menu.map(button)),
  ];
}

/**
 * A panel that has nothing to show draws null.
 * @type {Record<string, {label: string, draw: (display: Display) => Child[] | null}>}
 */
const PANELS = {
  menu: { label: "", draw: drawMenu },
  sheet: { label: "Score sheet", draw: ({ sheet }) => sheet && [drawSheet(sheet)] },
  standings: { label: "Standings", draw: ({ standings }) => standings && drawStandings(standings) },
  lastTrick: {
    label: "Last trick",
    draw: ({ table }) =>
      table?.lastTrick.length
        ? [html("div", { class: "last-trick" }, ...table.lastTrick.map(drawPlayed))]
        : null,
  },
  rules: {
    label: "Rules",
    draw: ({ rules, ranking }) =>
      rules && [
        html("p", { class: "muted" }, rules.title),
        ranking && passage(ranking),
        ...rules.passages.map((each) => passage(each)),
        rules.scoreCard &&
          html(
            "div",
            { class: "passage" },
            html("h3", {}, rules.scoreCardTitle),
            ...drawScoreCard(rules.scoreCard),
          ),
      ],
  },
  fairness: {
    label: "Is it fair?",
    draw: ({ fairness }) =>
      fairness && [
        remark(fairness.standing, "h3"),
        html(
          "p",
          { class: "fingerprint" },
          ...fairness.fingerprint.map((word) => html("b", {}, `${word} `)),
        ),
        html("p", { class: "muted" }, fairness.advice),
        passage(fairness.promised, "ticks"),
        passage(fairness.notPromised, "crosses"),
      ],
  },
  seats: {
    label: "Seats",
    draw: ({ seats }) =>
      seats && [
        seats.headline.text && remark(seats.headline, "h3"),
        ...seats.details.map(paragraph),
        html("div", { class: "buttons" }, ...seats.buttons.map(button)),
      ],
  },
  chat: { label: "Chat", draw: ({ chat }) => [drawChat(chat), chatForm()] },
  settings: { label: "Settings", draw: settingsForm },
};

/**
 * @param {string} id
 * @param {Child[] | null} contents Null closes it.
 */
function show(id, contents) {
  const dialog = /** @type {HTMLDialogElement} */ (byId(id));
  if (!contents) dialog.close();
  patch(dialog, ...(contents ?? []));
  if (contents && !dialog.open) dialog.showModal();
}

/**
 * @param {string} name Empty for none.
 * @param {Display | null} display
 * @returns {boolean} Whether it has anything to show.
 */
export function drawPanel(name, display) {
  const panel = PANELS[name];
  const contents = (display && panel?.draw(display)) ?? null;
  const title = panel?.label || "Menu";
  show(
    "panel",
    contents && [
      html(
        "header",
        {},
        html("h2", { id: "panel-title" }, title),
        iconButton("close", "Close", "close"),
      ),
      html(
        "div",
        {
          class: `contents ${name}-panel`,
          tabindex: 0,
          role: "group",
          "aria-label": title,
          "data-key": name,
        },
        ...contents,
      ),
    ],
  );
  return contents !== null;
}

/** @param {Confirmation | null} confirmation */
export function drawConfirmation(confirmation) {
  show(
    "confirmation",
    confirmation && [
      html(
        "div",
        { class: "contents" },
        html("h2", { id: "confirmation-title" }, spoken(confirmation.title)),
        ...confirmation.paragraphs.map(paragraph),
        html("div", { class: "buttons" }, ...confirmation.buttons.map(button)),
      ),
    ],
  );
}
