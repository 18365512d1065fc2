// The cards in hand: a fan, or two rows where a fan would leave too little of each to tap.

/** @import { Held } from "./types.js" */
import { boldFace, face } from "./cards.js";
import { classes, html, patchFrom } from "./dom.js";

const TALLNESS = 1.4;
const NARROWEST_TARGET = 33;
/** How much of the back row shows above the front one. */
const BACK_ROW = 0.6;
/** How much of a card's width its rank and suit take. */
const INDEX = 0.41;
/** In a hand narrower than this, pips would crowd the index. */
const ROOM_FOR_PIPS = 600;

/**
 * @param {number} count
 * @param {number} width
 * @param {number} height
 */
function layout(count, width, height) {
  const lift = height * 0.09;
  // The corners of a fan lean outwards.
  const margin = height * 0.12;
  const inTwoRows = (height - lift) / (1 + BACK_ROW) / TALLNESS;
  const inOneRow = Math.min(
    (height * 0.8) / TALLNESS,
    width - margin - (count - 1) * NARROWEST_TARGET,
    (width - margin) / (1 + (count - 1) * INDEX),
  );
  const isFan = inOneRow >= inTwoRows * 0.9;
  const cardWidth = isFan ? inOneRow : inTwoRows;
  const cardHeight = cardWidth * TALLNESS;
  const longest = isFan ? count : Math.ceil(count / 2);
  const room = (width - cardWidth - (isFan ? margin : 0)) / Math.max(longest - 1, 1);
  const pitch = Math.min(cardWidth * (isFan ? 0.62 : 1.05), room);
  const places = Array.from({ length: count }, (_, at) => {
    const row = at < longest ? 0 : 1;
    const step = at - row * longest - ((row ? count - longest : longest) - 1) / 2;
    const x = step * pitch - cardWidth / 2;
    if (!isFan) return { x, y: lift + row * cardHeight * BACK_ROW, tilt: 0, isInFront: row > 0 };
    const along = (step * pitch) / Math.max(width / 2, cardWidth * 3.5);
    const y = (height - cardHeight) / 2 + along * along * cardHeight * 0.11;
    return { x, y, tilt: along * 8, isInFront: false };
  });
  return { cardWidth, pitch, places, uncovered: cardHeight * (isFan ? 1 : BACK_ROW) };
}

/**
 * @param {Held[]} hand
 * @param {number} width
 * @param {number} height
 */
function drawCards(hand, width, height) {
  const { cardWidth, pitch, places, uncovered } = layout(hand.length, width, height);
  const drawn = width < ROOM_FOR_PIPS ? boldFace : face;
  return hand.map(({ id, card, isChosen, isFaded, note }, at) => {
    const { x = 0, y = 0, tilt = 0, isInFront = false } = places[at] ?? {};
    const attributes = {
      class: classes("held choice", isFaded && "faded", isInFront && "front"),
      "data-key": card.code,
      "data-press": id,
      "aria-label": [card.name, note, isFaded && "cannot be played"].filter(Boolean).join(", "),
      "aria-pressed": String(isChosen),
      "--width": `${cardWidth.toFixed(1)}px`,
      "--pitch": `${pitch.toFixed(1)}px`,
      "--uncovered": `${uncovered.toFixed(1)}px`,
      "--x": `${x.toFixed(1)}px`,
      "--y": `${y.toFixed(1)}px`,
      "--tilt": `${tilt.toFixed(1)}deg`,
      "--at": at,
    };
    return html("button", attributes, drawn(card), note && html("b", { class: note }, note));
  });
}

/**
 * @param {HTMLElement} area
 * @param {Held[]} hand
 */
export const drawHand = (area, hand) =>
  patchFrom(area, drawCards, hand, area.clientWidth, area.clientHeight);
