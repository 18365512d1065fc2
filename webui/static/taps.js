// Keeps a tap that was meant for something else, or made twice, from pressing a button.

import { all } from "./dom.js";

/** Milliseconds for which a button that has just appeared is deaf. Longer than a double tap. */
const SETTLING = 400;
/** For this long after a choice, the button that confirms it is expected. */
const EXPECTED = 1000;

/** @type {WeakMap<Element, {id: string, readyAt: number}>} */
const seen = new WeakMap();
/** @type {{target: Element | null, at: number, isChoice: boolean}} */
let last = { target: null, at: 0, isChoice: false };
let timer = 0;

/** Call it after each drawing. A choice makes no move, so it is never held back. */
export function settleButtons() {
  const now = performance.now();
  const isExpected = last.isChoice && now - last.at < EXPECTED;
  let next = Infinity;
  for (const button of all("[data-press]:not(.choice)")) {
    // One that has moved may now lie under a finger that was meant for another.
    const place = [...(button.parentElement?.children ?? [])].indexOf(button);
    const id = `${button.dataset.press} ${place}`;
    let known = seen.get(button);
    if (!known || known.id !== id) {
      // The bar never lies under a finger that has just chosen a card or a bid.
      known = { id, readyAt: isExpected && button.closest("#bar") ? 0 : now + SETTLING };
      seen.set(button, known);
    }
    if (known.readyAt > now) {
      button.setAttribute("aria-disabled", "true");
      next = Math.min(next, known.readyAt);
    } else button.removeAttribute("aria-disabled");
  }
  clearTimeout(timer);
  if (next < Infinity) timer = setTimeout(settleButtons, next - now);
}

/**
 * Whether this click on one of the laptop's buttons counts.
 * @param {HTMLElement} button
 * @param {MouseEvent} click
 */
export function isMeant(button, click) {
  const at = performance.now();
  const isRepeat = button === last.target && at - last.at < SETTLING;
  if (isRepeat || button.hasAttribute("aria-disabled")) return false;
  // After a key, the focus does move to the bar.
  last = { target: button, at, isChoice: button.matches(".choice") && click.detail > 0 };
  return true;
}
