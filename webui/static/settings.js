// This phone's own settings. The laptop never hears of them.

import { html } from "./dom.js";
import { recall, remember } from "./storage.js";

/** The first choice is the one to begin with. "auto" follows the phone. */
const SETTINGS = {
  theme: { label: "Theme", choices: ["auto", "light", "dark"] },
  colours: { label: "Suit colours", choices: ["two", "four"] },
  motion: { label: "Motion", choices: ["auto", "full", "reduced"] },
  sound: { label: "Sound on your turn", choices: ["on", "off"] },
  buzz: { label: "Buzz on your turn", choices: ["on", "off"] },
  guide: { label: "Guide", choices: ["on", "off"] },
};
/** @typedef {keyof typeof SETTINGS} Name */

const prefersLight = matchMedia("(prefers-color-scheme: light)");
const prefersStill = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Name} name */
export function setting(name) {
  const { choices } = SETTINGS[name];
  return choices.find((choice) => choice === recall(name)) ?? choices[0];
}

export const hasMotion = () =>
  setting("motion") === "auto" ? !prefersStill.matches : setting("motion") === "full";

function apply() {
  const { dataset } = document.documentElement;
  const phones = prefersLight.matches ? "light" : "dark";
  dataset.theme = setting("theme") === "auto" ? phones : setting("theme");
  dataset.colours = setting("colours");
  dataset.motion = hasMotion() ? "full" : "reduced";
  const paper = getComputedStyle(document.body).backgroundColor;
  document.querySelector("meta[name=theme-color]")?.setAttribute("content", paper);
}

/** @param {string} assignment Such as "theme=dark". */
export function change(assignment) {
  const [name = "", value = ""] = assignment.split("=");
  remember(name, value);
  apply();
}

export function followThePhone() {
  for (const query of [prefersLight, prefersStill]) query.addEventListener("change", apply);
  apply();
}

export function settingsForm() {
  const names = /** @type {Name[]} */ (Object.keys(SETTINGS));
  const usable = names.filter((name) => name !== "buzz" || "vibrate" in navigator);
  return usable.map((name) => {
    const { label, choices } = SETTINGS[name];
    const buttons = choices.map((choice) => {
      const isSet = String(setting(name) === choice);
      return html("button", { "data-do": `set ${name}=${choice}`, "aria-pressed": isSet }, choice);
    });
    const group = html("div", { role: "group", "aria-label": label }, ...buttons);
    return html("div", { class: "setting" }, html("span", {}, label), group);
  });
}
