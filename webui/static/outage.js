// What is said while the laptop is out of reach.

import { byId, html, patch } from "./dom.js";

/** Most outages are over before this, and are not worth a word. */
const BRIEF = 700;
const LASTING = 8000;
const ADVICE =
  "Check that this phone is on the same Wi-Fi as the laptop, and that the laptop is awake " +
  "with cardpeer running. Your seat is kept.";

/** @type {number[]} */
let timers = [];

/** @type {(title: string, advice?: string) => void} */
function say(title, advice) {
  const heading = html("b", {}, html("i", { class: "spinner" }), title);
  patch(byId("connection"), html("p", {}, heading, advice));
}

export function endOutage() {
  timers.forEach(clearTimeout);
  timers = [];
  document.body.classList.remove("offline");
  patch(byId("connection"));
}

/** @param {() => void} noticed Called if it lasts long enough to be spoken of. */
export function beginOutage(noticed) {
  if (document.body.classList.contains("offline")) return;
  document.body.classList.add("offline");
  timers = [
    setTimeout(() => say("Reconnecting"), BRIEF),
    setTimeout(noticed, BRIEF),
    setTimeout(() => say("Reconnecting", ADVICE), LASTING),
  ];
}

/**
 * An outage whose reason is known.
 * @param {string} reason
 */
export function explainOutage(reason) {
  timers.forEach(clearTimeout);
  document.body.classList.add("offline");
  patch(byId("connection"), html("p", {}, reason));
}
