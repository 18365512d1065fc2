// The felt during a hand: the seats round it, the trick in the middle, and a note in each corner.

/** @import { Contract, Display, Played, Seat, Table, Tally } from "./types.js" */
import { backs, face, smallFace } from "./cards.js";
import { classes, html } from "./dom.js";
import { drawPicker } from "./picker.js";
import { remark, suitMark, words } from "./words.js";

/**
 * Where a place is on a circle that runs clockwise from the bottom, and in a row of the others.
 * @param {number} place
 * @param {number} count
 */
export function position(place, count) {
  const angle = (2 * Math.PI * place) / count;
  return {
    "--x": (-Math.sin(angle)).toFixed(2),
    "--y": Math.cos(angle).toFixed(2),
    "--along": ((2 * place - count) / (count - 2)).toFixed(2),
  };
}

/** @type {(seat: Seat, place: number, seats: Seat[]) => HTMLElement} */
function drawSeat({ name, isOurSide, isAwaited, isOut, notes, hidden, shown }, place, seats) {
  const where = place === 0 ? "near" : place * 2 === seats.length ? "far" : "beside";
  const attributes = {
    class: classes("seat", where, isOurSide && "ours", isAwaited && "awaited", isOut && "out"),
    role: "group",
    "aria-label": name,
    "aria-current": isAwaited && "true",
    "data-key": `seat ${place}`,
    ...position(place, seats.length),
  };
  return html(
    "div",
    attributes,
    hidden > 0 && backs(hidden),
    html("bdi", { class: classes("name", name.length > 8 && "long") }, name),
    html("div", { class: "notes" }, ...notes.map((note) => remark(note))),
    shown.length > 0 && html("div", { class: "shown" }, ...shown.map((card) => smallFace(card))),
  );
}

/** @param {Table} table */
function drawTrick({ trick, seats }) {
  const cards = trick.map(({ card, place, player, isWinning }) => {
    const attributes = {
      class: classes("played", isWinning && "winning"),
      role: "img",
      "aria-label": `${player}: ${card.name}${isWinning ? ", winning" : ""}`,
      "data-key": card.code,
      "--tilt": `${((card.name.length * 7 + place * 3) % 11) - 5}deg`,
      ...position(place, seats.length),
    };
    return html("div", attributes, face(card));
  });
  return html(
    "div",
    { class: "trick", role: "group", "aria-label": "Trick", "data-key": "trick" },
    ...cards,
  );
}

/** @param {Contract} contract */
const drawContract = ({ bid, worth, declarer, trumps, trump }) =>
  html(
    "div",
    { class: "corner top left", role: "group", "aria-label": "Contract", "data-key": "contract" },
    html("div", {}, html("b", { class: "bid" }, ...words(bid)), worth && ` ${worth}`),
    html("div", { class: "cut" }, declarer),
    html("div", { class: "trumps" }, trump && suitMark(trump), trumps),
  );

/** @param {Played[]} trick */
const drawLastTrick = (trick) =>
  html(
    "button",
    { class: "corner top right", "data-do": "open lastTrick", "aria-label": "Last trick" },
    html(
      "span",
      { class: "shown" },
      ...trick.map((p) => smallFace(p.card, p.isWinning ? "winning" : "")),
    ),
    "last trick",
  );

/** @type {(tally: Tally, label: string, isLeft: boolean) => HTMLElement} */
function drawTally({ text, filled, needed, isBidding }, label, isLeft) {
  const pips = Array.from({ length: Math.max(filled, needed) }, (_, at) =>
    html("i", { class: classes(at < filled && "filled") }),
  );
  return html(
    "div",
    {
      class: classes("corner bottom", isLeft ? "left" : "right", isBidding && "bidding"),
      "data-key": `tally ${isLeft}`,
    },
    html("div", { class: "cut" }, label),
    html("b", {}, text),
    html("div", { class: "pips" }, ...pips),
  );
}

/** @param {string[]} lines */
function drawCaption([title, ...rest]) {
  const deck = rest.length > 0 && html("span", { class: "deck" }, html("i"), html("i"), html("i"));
  const lines = rest.map((line) => html("p", {}, line));
  return html(
    "div",
    { class: "caption", "data-key": "caption" },
    deck,
    html("h2", {}, title),
    ...lines,
  );
}

/**
 * @param {Table} table
 * @param {Display} display
 */
export function drawTable(table, { picker, top }) {
  const { seats, contract, lastTrick, tallies, caption } = table;
  return html(
    "div",
    {
      class: classes("felt", picker && "picking", picker?.isAuction === true && "bidding"),
      "data-key": "felt",
    },
    ...seats.map(drawSeat),
    contract && drawContract(contract),
    lastTrick.length > 0 && drawLastTrick(lastTrick),
    ...tallies.map((tally, at) => drawTally(tally, top.totals[at]?.label ?? "", at === 0)),
    picker ? drawPicker(picker) : drawTrick(table),
    !picker && caption.length > 0 && drawCaption(caption),
  );
}
