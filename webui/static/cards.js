// The faces of the cards, from the suits and figures in index.html.

/** @import { Card } from "./types.js" */
import { html, shape, svg } from "./dom.js";

/** For each rank, the heights of its pips: those in pairs, and those down the middle. */
const PIPS = new Map([
  ["2", [[], [38, 102]]],
  ["3", [[], [36, 70, 104]]],
  ["4", [[42, 98], []]],
  ["5", [[40, 100], [70]]],
  ["6", [[38, 70, 102], []]],
  ["7", [[32, 72, 108], [52]]],
  [
    "8",
    [
      [30, 70, 110],
      [50, 90],
    ],
  ],
  ["9", [[26, 53, 87, 114], [70]]],
  [
    "10",
    [
      [24, 57, 83, 116],
      [40.5, 99.5],
    ],
  ],
]);
const UPSIDE_DOWN = "rotate(180 50 70)";

/** @type {(card: Card, x: number, y: number, scale: number) => SVGElement} */
const pip = ({ suit }, x, y, scale) =>
  shape(suit ? `suit-${suit}` : "star", { transform: `translate(${x} ${y}) scale(${scale})` });

/** @type {(rank: string, x: number, y: number, scale?: number) => SVGElement} */
const lettered = (rank, x, y, scale = 1) =>
  shape(`rank-${rank}`, { class: "rank", transform: `translate(${x} ${y}) scale(${scale})` });

/** @param {Card} card */
function index(card) {
  if (card.suit) return [lettered(card.rank, 17, 9.5), pip(card, 17, 45, 0.98)];
  const letters = [..."JOKER"].map((letter, at) => lettered(letter, 14.5, 33 + 16 * at, 0.56));
  return [pip(card, 14.5, 17, 1.05), ...letters];
}

/** @param {Card} card */
function picture(card) {
  if (!card.suit) return [svg("use", { href: "#jester", x: 2 })];
  const [pairs, singles] = PIPS.get(card.rank) ?? [];
  if (pairs && singles) {
    const scale = [1.25, 1, 0.98, 0.9, 0.8][pairs.length] ?? 1;
    /** @type {(x: number, y: number) => SVGElement} */
    const placed = (x, y) => pip(card, x, y, y > 75 ? -scale : scale);
    return [
      ...pairs.flatMap((y) => [placed(39, y), placed(61, y)]),
      ...singles.map((y) => placed(50, y)),
    ];
  }
  if (card.rank === "A") {
    return [
      svg("path", {
        class: "frame",
        d: "M50 28Q61 54 82 70 61 86 50 112 39 86 18 70 39 54 50 28z",
      }),
      pip(card, 50, 70, 1.9),
    ];
  }
  const href = `#court-${card.rank}`;
  return [svg("use", { href }), svg("use", { href, transform: UPSIDE_DOWN })];
}

/** @type {(card: Card, style: string, viewBox: string, parts: SVGElement[]) => SVGElement} */
const drawn = (card, style, viewBox, parts) =>
  svg(
    "svg",
    {
      class: `${style} suit-${card.suit ?? "none"}`,
      viewBox,
      role: "img",
      "aria-label": card.name,
    },
    ...parts,
  );

/** @param {Card} card */
export const face = (card) =>
  drawn(card, "card", "0 0 100 140", [
    ...picture(card),
    ...index(card),
    ...(card.suit ? [svg("g", { transform: UPSIDE_DOWN }, ...index(card))] : []),
  ]);

/**
 * For a hand on a phone, where each card shows only its corner: a larger index, with nothing beside.
 * @param {Card} card
 */
export function boldFace(card) {
  if (!card.suit) return face(card);
  const isCourt = card.rank !== "A" && !PIPS.has(card.rank);
  const figure = isCourt
    ? svg("use", { href: `#court-${card.rank}`, transform: "translate(-17 35) scale(1.5)" })
    : pip(card, 62, 101, 2.9);
  return drawn(card, "card", "0 0 100 140", [
    figure,
    svg("g", { transform: "scale(1.3)" }, ...index(card)),
  ]);
}

/**
 * Only a rank and a suit, for where a whole face would be too small to read.
 * @param {Card} card
 */
export const smallFace = (card, style = "") =>
  drawn(card, `card small ${style}`, "0 0 40 56", [
    ...(card.suit
      ? [lettered(card.rank, 20, 6.5, 0.95)]
      : [lettered("J", 12, 8, 0.8), lettered("K", 28, 8, 0.8)]),
    pip(card, 20, 41, 1.05),
  ]);

/** @param {number} count */
export function backs(count) {
  const cards = Array.from({ length: count }, (_, at) =>
    html("i", { "--at": at - (count - 1) / 2 }),
  );
  return html("span", { class: "backs", role: "img", "aria-label": `holds ${count}` }, ...cards);
}
