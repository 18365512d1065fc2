// The score sheet, the page that follows a hand, and the one that follows the match.

/** @import { CardRow, Display, Result, Score, Sheet, SheetLine } from "./types.js" */
import { smallFace } from "./cards.js";
import { html } from "./dom.js";
import { drawStandings } from "./standings.js";
import { icon, pageButton, paragraph, remark, suitMark, words } from "./words.js";

/** @param {number} number */
export const signed = (number) => String(number).replace("-", "−");

/** @param {SheetLine} line */
function drawLine({ number, contract, isMade, changes, totals }) {
  const mark =
    isMade !== null &&
    html(
      "span",
      { class: isMade ? "good" : "bad", role: "img", "aria-label": isMade ? "made" : "went down" },
      icon(isMade ? "yes" : "close"),
    );
  const sides = totals.map((total, at) => {
    const change = changes[at] ?? 0;
    const step = change !== 0 && html("small", {}, `${change > 0 ? "+" : ""}${signed(change)} `);
    return html("td", {}, step, html("b", {}, signed(total)));
  });
  const title = html(
    "th",
    { scope: "row" },
    html("small", {}, `${number} `),
    mark,
    ...words(contract),
  );
  return html("tr", {}, title, ...sides);
}

/** @param {Sheet} sheet */
export function drawSheet({ sides, lines, note }) {
  if (!lines.length) return html("p", { class: "muted" }, note);
  const heads = ["Hand", ...sides].map((label) => html("th", { scope: "col" }, label));
  return html(
    "table",
    { class: "sheet", "aria-label": "Score sheet" },
    note && html("caption", {}, note),
    html("thead", {}, html("tr", {}, ...heads)),
    html("tbody", {}, ...lines.map(drawLine)),
  );
}

/** @param {CardRow} row */
function drawRow({ label, cards, discarded }) {
  const faces = cards.map((card) =>
    smallFace(card, discarded.some(({ code }) => code === card.code) ? "discarded" : ""),
  );
  return html(
    "div",
    { class: "dealt", "--count": cards.length },
    html("h3", {}, ...words(label)),
    html("div", {}, ...faces),
  );
}

/** @type {(name: string, ...children: import("./dom.js").Child[]) => HTMLElement} */
const page = (name, ...children) =>
  html(
    "div",
    { class: "page", tabindex: 0, role: "region", "aria-label": name, "data-key": name },
    ...children,
  );

/**
 * @param {Score} score
 * @param {Display} display
 */
export const drawScore = ({ title, changes, story, hands, note }, { sheet }) =>
  page(
    "Score",
    html(
      "div",
      { class: "column" },
      html(
        "div",
        { class: "outcome" },
        html("h2", {}, ...words(title)),
        html("div", { class: "changes" }, ...changes.map((change) => remark(change))),
        paragraph(story),
      ),
      sheet && html("div", { class: "box later" }, drawSheet(sheet)),
    ),
    html(
      "div",
      { class: "felt spread", "--longest": hands[0]?.cards.length },
      ...hands.map(drawRow),
      note && paragraph(note),
    ),
  );

/**
 * @param {Result} result
 * @param {Display} display
 */
export function drawResult({ title, story, verdict }, { sheet, standings, hasTranscript }) {
  const suits = /** @type {const} */ (["S", "H", "C", "D"]).map(suitMark);
  return page(
    "Result",
    html(
      "div",
      { class: `felt victory ${title.tone}` },
      html("div", { class: "suits" }, ...suits),
      html("h2", {}, ...words(title.text)),
      paragraph(story),
    ),
    html(
      "div",
      { class: "column" },
      standings && html("div", { class: "box" }, ...drawStandings(standings)),
      sheet && html("div", { class: "box" }, drawSheet(sheet)),
      html(
        "div",
        { class: "box" },
        remark(verdict, "p"),
        hasTranscript && pageButton("save", "Save the transcript"),
      ),
    ),
  );
}
