"""Taking a hand out of a replay, as a line for `cardpeer judge`."""

import json
from functools import partial
from pathlib import Path

from engine import FaceUp, open_hand_json
from tui.app import CardpeerApp
from tui.screens.dialog import Dialog
from tui.widgets.menu import Item

COPIED_HANDS = "copied-hands.jsonl"


def dialog(app: CardpeerApp, whole: FaceUp, so_far: FaceUp) -> Dialog:
    items = [
        Item("The whole hand", partial(_copy, app, whole), "w"),
        Item("Up to this move", partial(_copy, app, so_far), "u", "to ask judge --hint"),
    ]
    return Dialog("Copy as an open hand", items=items)


def _copy(app: CardpeerApp, hand: FaceUp) -> None:
    line = open_hand_line(hand)
    app.copy_to_clipboard(line)
    try:
        kept = f"and added to {_keep(line, app.home.data)}"
    except OSError as error:
        kept = f"but not saved ({error.strerror})"
    app.notify(f"Sent to the clipboard, {kept}.", timeout=10, markup=False)


def open_hand_line(hand: FaceUp) -> str:
    return json.dumps(open_hand_json(hand))


def _keep(line: str, folder: Path) -> Path:
    """Not every terminal lets a program reach the clipboard, so a copy goes to a file as well."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / COPIED_HANDS
    with path.open("a", encoding="utf-8") as file:
        file.write(line + "\n")
    return path
