// Saving the match's transcript on the phone.

import { toast } from "./alerts.js";
import { html } from "./dom.js";

/** @param {string | null} token */
export async function saveTranscript(token) {
  try {
    const response = await fetch("/transcript", { headers: { Authorization: `Bearer ${token}` } });
    if (!response.ok) throw new Error(response.statusText);
    const named = /filename="?([^";]+)/.exec(response.headers.get("Content-Disposition") ?? "");
    const href = URL.createObjectURL(await response.blob());
    html("a", { href, download: named?.[1] ?? "match.cardpeer" }).click();
    // Safari reads it only once the person has agreed to the download.
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch {
    toast("The transcript could not be fetched from the laptop. Try again.");
  }
}
