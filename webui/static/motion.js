// Cards fly from a hand to the trick, and from the trick to whoever won it.

/** @import { Table } from "./types.js" */
import { all, byId } from "./dom.js";
import { hasMotion } from "./settings.js";

/** @param {string} selector */
const boxOf = (selector) => document.querySelector(selector)?.getBoundingClientRect();

/** @param {number | undefined} place */
const seatBox = (place) => boxOf(`[data-key="seat ${place}"]`);

/**
 * The keyframe that puts a card, which lies `here`, over `there`.
 * @param {DOMRect} here
 * @param {DOMRect} there
 */
function over(here, there) {
  const x = (there.left + there.right - here.left - here.right) / 2;
  const y = (there.top + there.bottom - here.top - here.bottom) / 2;
  return { translate: `${x}px ${y}px` };
}

/**
 * While an element has a finished animation, Chromium runs its next on the page's own thread.
 * @param {Animation} animation
 */
function dropWhenDone(animation) {
  animation.onfinish = () => animation.cancel();
}

for (const start of ["animationstart", "transitionstart"]) {
  byId("hand").addEventListener(start, ({ target }) => {
    if (target instanceof Element) target.getAnimations().forEach(dropWhenDone);
  });
}

/**
 * Runs `draw`, and sets in motion the cards that it moved.
 * @param {Table | null | undefined} before
 * @param {Table | null} after
 * @param {() => void} draw
 */
export function withMotion(before, after, draw) {
  if (!before || !after || !hasMotion()) return draw();
  const lying = all(".trick .played");
  const arrivals = after.trick
    .filter(({ card }) => !before.trick.some((old) => old.card.code === card.code))
    .map(({ card, place }) => ({
      card,
      place,
      held: boxOf(`.held[data-key="${card.code}"] .card`),
    }));
  draw();

  for (const { card, place, held } of arrivals) {
    const [element] = all(`.trick [data-key="${card.code}"]`);
    const source = held ?? seatBox(place);
    if (!element || !source) continue;
    const box = element.getBoundingClientRect();
    const looks = held ? { scale: held.width / box.width } : { scale: 0.35, opacity: 0 };
    const start = { ...over(box, source), ...looks, rotate: held ? "0deg" : "-40deg", offset: 0 };
    const easing = "cubic-bezier(.2,.8,.3,1)";
    dropWhenDone(element.animate([start], { duration: 280, easing }));
  }

  const taken = lying.filter((each) => !each.isConnected);
  const winner = taken[0] && seatBox(before.trick.find((played) => played.isWinning)?.place);
  if (!winner) return;
  for (const element of taken) {
    element.setAttribute("aria-hidden", "true");
    byId("flying").append(element);
    const end = { ...over(element.getBoundingClientRect(), winner), scale: 0.3, opacity: 0 };
    const flight = element.animate([{ opacity: 1, offset: 0.7 }, end], {
      duration: 420,
      easing: "cubic-bezier(.5,0,.6,1)",
    });
    flight.onfinish = flight.oncancel = () => element.remove();
  }
}
