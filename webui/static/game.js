// The screen at a table: the score at the top, the stage, and the hand and buttons under the thumb.

/** @import { Display, Prompt } from "./types.js" */
import { drawChat } from "./chat.js";
import { byId, classes, html, patch, patchFrom } from "./dom.js";
import { drawHand } from "./hand.js";
import { drawLobby } from "./lobby.js";
import { drawResult, drawScore, drawSheet, signed } from "./scores.js";
import { setting } from "./settings.js";
import { drawTable } from "./table.js";
import { button, iconButton, pageButton, paragraph, remark, words } from "./words.js";

/**
 * @param {Display["top"]} top
 * @param {Display["fairness"]} fairness
 */
function drawTop(top, fairness) {
  const totals = top.totals.map(({ label, total }) =>
    html(
      "span",
      { class: "total" },
      html("bdi", {}, label),
      " ",
      html("b", {}, signed(total)),
      " ",
    ),
  );
  const isCaught = fairness?.standing.tone === "bad";
  return [
    iconButton("open menu", "Menu", "menu"),
    html("h1", {}, html("b", {}, top.game), " ", html("small", {}, top.detail)),
    totals.length > 0 &&
      html("button", { class: "totals", "data-do": "open sheet", title: "Score sheet" }, ...totals),
    fairness &&
      iconButton(
        "open fairness",
        "Is it fair?",
        isCaught ? "caught" : "fair",
        fairness.standing.tone,
      ),
  ];
}

/** @param {Display} display */
function drawHeadline({ seats, tip }) {
  if (seats?.headline.text) {
    const more = seats.asksUs
      ? pageButton("open seats", "Answer", "strong")
      : pageButton("open seats", "More");
    return html(
      "div",
      { class: `strip ${seats.headline.tone}`, "data-key": "seats" },
      paragraph(seats.headline.text),
      more,
    );
  }
  if (!tip || setting("guide") === "off") return null;
  const hide = iconButton("set guide=off", "Hide the guide", "close");
  return html(
    "div",
    { class: "strip guide", "data-key": "guide" },
    html("p", {}, ...words(tip)),
    hide,
  );
}

/** @param {Display} display */
function drawStage(display) {
  if (display.table) return drawTable(display.table, display);
  if (display.score) return drawScore(display.score, display);
  if (display.result) return drawResult(display.result, display);
  if (display.lobby) return drawLobby(display.lobby, display);
  return html(
    "div",
    { class: "waiting" },
    html("i", { class: "spinner" }),
    ...display.waiting.map(paragraph),
  );
}

/**
 * @param {Display["sheet"]} sheet
 * @param {Display["chat"]} chat
 */
function drawSide(sheet, chat) {
  if (!sheet) return [];
  const latest = drawSheet({ ...sheet, lines: sheet.lines.slice(-6) });
  return [html("div", { class: "box" }, latest), drawChat(chat)];
}

/**
 * In the lobby, the main button is under the thumb like any other.
 * @param {Display} display
 * @returns {Prompt}
 */
function promptOf({ lobby, prompt }) {
  if (!lobby) return prompt;
  const buttons = lobby.buttons.filter(({ tone }) => tone === "strong");
  return {
    lines: buttons.length ? [{ text: lobby.status, tone: "plain" }] : [],
    buttons,
    instead: lobby.status,
  };
}

/**
 * @param {Prompt} prompt
 * @param {boolean} hasUnread
 */
function drawBar({ buttons, instead }, hasUnread) {
  const hasMain = buttons.some(({ tone }) => tone === "strong");
  return [
    iconButton(
      "open chat",
      hasUnread ? "Chat, unread" : "Chat",
      "chat",
      classes(hasUnread && "unread"),
    ),
    !hasMain && html("p", { class: "instead" }, instead),
    ...buttons.map(button),
  ];
}

/**
 * @param {Display} display
 * @param {boolean} hasUnread
 */
export function drawGame(display, hasUnread) {
  const { top, fairness, table, sheet, chat, isSeated, call, hand } = display;
  const prompt = promptOf(display);
  const { classList } = byId("game");
  classList.toggle("in-play", table !== null);
  classList.toggle("with-hand", table !== null && (isSeated || hand.length > 0));
  // First, since it is measured, and each change before that would have to be laid out twice.
  drawHand(byId("hand"), hand);
  classList.toggle("called", call !== "");
  patchFrom(byId("top"), drawTop, top, fairness);
  patch(byId("headline"), drawHeadline(display));
  patch(byId("stage"), drawStage(display));
  patchFrom(byId("side"), drawSide, table && sheet, chat);
  patch(
    byId("prompt"),
    ...prompt.lines.filter(({ text }) => text).map((line) => remark(line, "p")),
  );
  patch(byId("bar"), ...drawBar(prompt, hasUnread));
}
