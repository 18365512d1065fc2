"""What can be looked up during a replay, and taking a hand out for `cardpeer judge`."""

import json
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path

from archive import local_time
from client import Place, Reading, Replay, commentary
from engine import FaceUp, describe, open_hand_json
from tui.app import CardpeerApp
from tui.dialogs.dialog import Dialog, muted, paragraphs
from tui.glyphs import drawn
from tui.widgets.menu import Item

COPIED_HANDS = "copied-hands.jsonl"
_KEYS = """\
← →        a move              v  all face up, or one seat's view
↑ ↓        a trick             r  review on or off
pgup pgdn  a hand              n  the next move that review marks
home end   first, last move    c  copy the hand out, for judge
g          go to any hand"""


def about(reading: Reading) -> Dialog:
    report, first = reading.report, reading.replay.hands[0].terms
    charters = (report and report.charters) or (first,)
    started = local_time(charters[0].started)
    facts = f"{describe(charters[-1].rules).title} · {started:%Y-%m-%d %H:%M}"
    if report and report.fingerprint:
        facts += f"\nFingerprint: {' '.join(report.fingerprint)}"
    body = paragraphs(reading.explanation, muted(facts), _KEYS)
    return Dialog(f"This transcript: {reading.mark}", body)


def warning(reading: Reading) -> Dialog:
    return Dialog(f"The check is done: {reading.mark}", reading.warning)


def hands(replay: Replay, marks: Iterable[Place], go: Callable[[Place], None]) -> Dialog:
    items, marked = [], [place.hand for place in marks]
    for n, record in enumerate(replay.hands):
        totals = " to ".join(map(str, record.state.totals)) if record.is_decided else ""
        note = f"{totals:<14}{'!' * marked.count(n)}"
        label = f"{record.number:>3}  {drawn(commentary.outline(record))}"
        items.append(Item(label, partial(go, Place(n, 0)), note=note))
    return Dialog("Go to a hand", items=items, cursor=replay.at.hand)


def copying(app: CardpeerApp, whole: FaceUp, so_far: FaceUp) -> Dialog:
    items = [
        Item("The whole hand", partial(_copy, app, whole), "w"),
        Item("Up to this move", partial(_copy, app, so_far), "u", "to ask judge --hint"),
    ]
    return Dialog("Copy as an open hand", items=items)


def _copy(app: CardpeerApp, hand: FaceUp) -> None:
    line = json.dumps(open_hand_json(hand))
    app.copy_to_clipboard(line)
    try:
        kept = f"and added to {_keep(line, app.home.data)}"
    except OSError as error:
        kept = f"but not saved ({error.strerror})"
    app.notify(f"Sent to the clipboard, {kept}.", timeout=10, markup=False)


def _keep(line: str, folder: Path) -> Path:
    """Not every terminal lets a program reach the clipboard, so a copy goes to a file as well."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / COPIED_HANDS
    with path.open("a", encoding="utf-8") as file:
        file.write(line + "\n")
    return path
