// Getting the person's attention: a sound and a buzz, toasts, and words for a screen reader.

/** @import { Display } from "./types.js" */
import { byId, html } from "./dom.js";
import { setting } from "./settings.js";
import { spoken } from "./words.js";

const TOAST = 6000;
const CARD_FIRST = 150;

/** @type {AudioContext | undefined} */
let audio;
let titling = 0;

/** A browser lets sound start only from a tap or a key, and stops it again while it is hidden. */
export function allowSound() {
  if (setting("sound") === "off" || !window.AudioContext) return;
  audio ??= new AudioContext();
  if (audio.state !== "running") audio.resume().catch(() => {});
}

function ring() {
  const wasTouched = navigator.userActivation?.hasBeenActive ?? true;
  if (setting("buzz") === "on" && wasTouched) navigator.vibrate?.([40, 60, 40]);
  if (setting("sound") === "off" || audio?.state !== "running") return;
  for (const [at, frequency] of [659, 988].entries()) {
    const start = audio.currentTime + at * 0.11;
    const [tone, volume] = [new OscillatorNode(audio, { frequency }), audio.createGain()];
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(0.16, start + 0.01);
    volume.gain.exponentialRampToValueAtTime(0.001, start + 0.5);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.5);
  }
}

/**
 * A new title has the browser draw its own tabs again, which would hold up the card.
 * @param {boolean} isCalled
 */
export function setTitle(isCalled) {
  const title = isCalled ? "Your turn · cardpeer" : "cardpeer";
  clearTimeout(titling);
  // A hidden page draws no card, and its timers can be a minute late.
  if (document.hidden) document.title = title;
  else titling = setTimeout(() => (document.title = title), CARD_FIRST);
}

/** @type {(log: HTMLElement, line: HTMLElement, kept: number) => void} */
function append(log, line, kept) {
  log.append(line);
  if (log.children.length > kept) log.firstElementChild?.remove();
}

/** @param {string} text */
export function toast(text, speaker = "") {
  const line = html("p", {}, speaker && html("bdi", {}, `${speaker}: `), text);
  append(byId("toasts"), line, 2);
  setTimeout(() => line.remove(), TOAST);
}

/** @param {Display} display */
function sentences({ event, prompt, seats, lobby, score, result, waiting }) {
  const lines = prompt.lines.map(({ text }) => text);
  const outcome = [score?.title, score?.story, result?.story];
  const all = [event, ...outcome, ...lines, seats?.headline.text, lobby?.status, waiting[0]];
  return new Set(all.flatMap((text) => (text ? spoken(text) : [])));
}

/**
 * Tells of whatever is new.
 * @param {Display | null} before
 * @param {Display} after
 * @param {boolean} showsChat
 */
export function announce(before, after, showsChat) {
  if (after.call && after.call !== before?.call) ring();
  setTitle(after.call !== "");
  const told = before ? sentences(before) : new Set();
  for (const text of sentences(after)) {
    if (!told.has(text)) append(byId("spoken"), html("p", {}, text), 6);
  }
  if (!before) return;
  const known = new Set([...before.chat, ...before.notices].map(({ number }) => number));
  for (const { number, speaker, text, isOurs } of [...after.notices, ...after.chat]) {
    if (known.has(number) || isOurs) continue;
    if (speaker && showsChat) append(byId("spoken"), html("p", {}, `${speaker}: ${text}`), 6);
    else toast(text, speaker);
  }
}
