// Joins the socket to the screen: messages in, a drawing out, and taps back to the laptop.

/** @import { Display, Entry, Message } from "./types.js" */
import { allowSound, announce, setTitle } from "./alerts.js";
import { Connection } from "./connection.js";
import { byId, patch } from "./dom.js";
import { drawEntry } from "./entry.js";
import { drawGame } from "./game.js";
import { keepingFocus, listenToKeys } from "./keyboard.js";
import { withMotion } from "./motion.js";
import { beginOutage, endOutage, explainOutage } from "./outage.js";
import { drawConfirmation, drawPanel } from "./panels.js";
import { change, followThePhone } from "./settings.js";
import { recall, remember } from "./storage.js";
import { isMeant, settleButtons } from "./taps.js";
import { saveTranscript } from "./transcript.js";

/** @type {Display | null} */
let display = null;
/** @type {Entry | null} */
let entry = null;
let panel = "";
let lastRead = 0;
/** Whether the laptop has said anything on this socket. */
let isAnswered = false;
let mayEnterAgain = false;

const showsChat = () => panel === "chat" || byId("side").offsetWidth > 0;

function draw() {
  byId("entry").toggleAttribute("hidden", display !== null);
  byId("game").toggleAttribute("hidden", display === null);
  const latest = display?.chat.at(-1)?.number ?? 0;
  if (showsChat()) lastRead = latest;
  keepingFocus(() => {
    patch(byId("entry"), ...(display ? [] : drawEntry(entry)));
    if (display) drawGame(display, latest > lastRead);
    if (!drawPanel(panel, display)) panel = "";
    drawConfirmation(isAnswered ? (display?.confirmation ?? null) : null);
  });
  settleButtons();
}

/** @param {string} name Empty for none. */
function openPanel(name) {
  panel = name;
  draw();
}

/** @param {Partial<Display>} changes */
function showDisplay(changes) {
  const before = isAnswered ? display : null;
  const after = /** @type {Display} */ ({ ...display, ...changes });
  const latest = after.chat.at(-1)?.number ?? 0;
  // A laptop that was restarted numbers its lines afresh.
  if (!display || latest < lastRead) lastRead = latest;
  // The guide is for a first hand, unless it has been asked for.
  if (after.score?.changes.length && after.isSeated && !recall("guide")) change("guide=off");
  // A laptop saves only seats, so after it has restarted the others enter again by themselves.
  if ("isSeated" in changes || "wantsSeat" in changes) {
    remember("role", after.isSeated ? null : after.wantsSeat ? "waits" : "watches");
  }
  [display, entry, isAnswered] = [after, null, true];
  // Whatever is measured between two changes has the page laid out once more.
  const showedChat = showsChat();
  withMotion(before?.table, after.table, () => {
    draw();
    announce(before, after, showedChat);
  });
}

/**
 * It is said again on each new socket for as long as the seat is stopped, so nothing rings or moves.
 * @param {string} reason
 * @param {Partial<Display>} changes
 */
function showClosed(reason, changes) {
  [display, isAnswered] = [/** @type {Display} */ ({ ...display, ...changes }), false];
  setTitle(false);
  explainOutage(reason);
  openPanel("");
}

/** @param {Entry} asked */
function showEntry(asked) {
  if (asked.type === "replaced") connection.stop();
  if (asked.type === "pin" || asked.type === "name") {
    remember("token", null);
    remember("key", asked.type === "name" ? asked.key : null);
    if (asked.type === "pin") remember("role", null);
  }
  if (asked.type === "name") {
    const [name, role] = [recall("name"), recall("role")];
    if (name && role && !asked.error && mayEnterAgain && !isAnswered) {
      mayEnterAgain = false;
      connection.send({ type: "enter", name, watch: role === "watches" });
      return;
    }
    remember("role", null);
  }
  [display, entry, isAnswered] = [null, asked, true];
  setTitle(false);
  draw();
}

/** @param {Message} message */
function heard(message) {
  if (message.type === "pong") return;
  if (message.type === "closed") return showClosed(message.text, message.changes);
  endOutage();
  if (message.type === "token") remember("token", message.token);
  else if (message.type === "display") showDisplay(message.changes);
  else showEntry(message);
}

const connection = new Connection({
  opened() {
    [isAnswered, mayEnterAgain] = [false, true];
    connection.send({ type: "hello", token: recall("token"), key: recall("key") });
  },
  heard,
  lost() {
    isAnswered = false;
    // A dialog would cover the news.
    beginOutage(() => openPanel(""));
  },
});

/** @type {Record<string, (argument: string) => void>} */
const COMMANDS = {
  open: openPanel,
  close: () => openPanel(""),
  set(assignment) {
    change(assignment);
    draw();
  },
  save: () => saveTranscript(recall("token")),
  return: (name) => connection.send({ type: "return", name }),
  reconnect() {
    entry = null;
    connection.open();
    draw();
  },
};

/** @param {string | undefined} id */
const press = (id) => isAnswered && connection.send({ type: "press", id });

/** @param {MouseEvent} click */
function onClick(click) {
  allowSound();
  const button = click.target instanceof Element && click.target.closest("button");
  if (!button) return;
  const [command = "", ...argument] = button.dataset.do?.split(" ") ?? [];
  COMMANDS[command]?.(argument.join(" "));
  if (button.dataset.press && isMeant(button, click) && press(button.dataset.press) && panel) {
    openPanel("");
  }
}

/** @param {SubmitEvent} event */
function onSubmit(event) {
  event.preventDefault();
  const form = /** @type {HTMLFormElement} */ (event.target);
  const text = String(new FormData(form).get("text")).trim();
  if (form.dataset.submit === "enter") {
    const watch = event.submitter?.getAttribute("value") === "watch";
    remember("name", text);
    remember("role", watch ? "watches" : "waits");
    connection.send({ type: "enter", name: text, watch });
  } else if (form.dataset.submit === "pin") {
    if (connection.send({ type: "pin", pin: text.replaceAll(" ", "") })) form.reset();
  } else if (text && isAnswered && connection.send({ type: "say", text })) form.reset();
}

/** The QR code's key is kept, and taken out of the address bar where others could read it. */
function takeKey() {
  if (location.hash.length < 2) return;
  remember("key", location.hash.slice(1));
  history.replaceState(null, "", location.pathname);
}

addEventListener("click", onClick);
addEventListener("submit", onSubmit);
addEventListener("resize", draw);
addEventListener("hashchange", () => {
  takeKey();
  connection.open();
});
// On the dialog itself, or Safari would not report a tap on its backdrop.
byId("panel").addEventListener("click", ({ target }) => target === byId("panel") && openPanel(""));
byId("panel").addEventListener("close", () => {
  if (!byId("panel").hasAttribute("open")) openPanel("");
});
byId("confirmation").addEventListener("cancel", (event) => {
  event.preventDefault();
  press(display?.confirmation?.buttons[0]?.id);
});
listenToKeys();
followThePhone();
takeKey();
connection.open();
draw();
