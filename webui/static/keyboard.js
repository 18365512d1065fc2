// Play by keys: arrows move among the cards and bids, and the focus is never lost to a redraw.

import { all } from "./dom.js";

const MAIN = "#bar .strong";
let isInUse = false;

/** @param {string[]} selectors */
const focusFirst = (...selectors) =>
  selectors.flatMap((each) => all(each))[0]?.focus({ preventScroll: true });

/**
 * The nearest of the choices that lie above (-1) or below (1).
 * @param {HTMLElement[]} choices
 * @param {HTMLElement} from
 * @param {number} way
 */
function nearest(choices, from, way) {
  const here = from.getBoundingClientRect();
  const distances = choices.map((choice) => {
    const there = choice.getBoundingClientRect();
    const down = (there.top - here.top) * way;
    return down > here.height * 0.4 ? down * 2 + Math.abs(there.left - here.left) : Infinity;
  });
  const least = Math.min(...distances);
  return least < Infinity ? choices[distances.indexOf(least)] : undefined;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  isInUse = true;
  if (event.target instanceof HTMLInputElement) return;
  if (event.repeat && event.key === "Enter") event.preventDefault();
  const choices = all(".choice:not(.faded)");
  if (!event.key.startsWith("Arrow") || !choices.length || all("dialog[open]").length) return;
  event.preventDefault();
  const focused = choices.find((choice) => choice === document.activeElement);
  const from = focused ?? choices.find((choice) => choice.matches("[aria-pressed=true]"));
  const way = ["ArrowLeft", "ArrowUp"].includes(event.key) ? -1 : 1;
  if (!from) choices[0]?.focus();
  else if (["ArrowUp", "ArrowDown"].includes(event.key)) nearest(choices, from, way)?.focus();
  else choices.at((choices.indexOf(from) + way) % choices.length)?.focus();
}

export function listenToKeys() {
  addEventListener("keydown", onKey);
  addEventListener("pointerdown", () => (isInUse = false));
}

/**
 * Runs `draw`. A choice made by key passes the focus on to the button that confirms it.
 * @param {() => void} draw
 */
export function keepingFocus(draw) {
  const focused = document.activeElement;
  const offered = all(MAIN)[0]?.dataset.press;
  draw();
  const isLost = focused !== document.body && document.activeElement === document.body;
  if (isLost && focused instanceof HTMLElement && focused.isConnected) {
    focused.focus({ preventScroll: true });
  }
  const isNewOffer = all(MAIN).some((main) => main.dataset.press !== offered);
  if (isInUse && isNewOffer && focused?.matches(".choice[aria-pressed=true]")) focusFirst(MAIN);
  else if (focused && !focused.isConnected) {
    focusFirst(
      "dialog[open] .contents",
      ".choice:not(.faded)",
      ".held",
      MAIN,
      "#stage .page",
      "#top button",
    );
  }
}
