"""Making sure that a player means to leave, and saying what becomes of their seat."""

from collections.abc import Callable

from textual.app import App

from tui.screens.dialog import Dialog
from tui.table.company import Company
from tui.widgets.menu import Item


class Leaving(Dialog):
    def __init__(self, title: str, words: str, *ways: Item) -> None:
        super().__init__(title, words, [Item("Stay", key="n"), *ways])


def ask_to_leave(app: App[None], company: Company, leave: Callable[[], None]) -> None:
    """Someone with no seat to lose leaves at once."""

    def abandon() -> None:
        company.abandon()
        leave()

    def ask_to_abandon() -> None:
        warning = "You will not be able to resume it."
        app.push_screen(Leaving("Abandon the match?", warning, Item("Abandon it", abandon, "y")))

    ways = [Item("Leave", leave, "y")]
    if company.is_under_way:
        words = "Your seat and your cards are saved.\nTo come back, type: cardpeer resume"
        if not company.is_alone:
            words += "\n\nThe others can wait for you, or go on with a bot in your place."
        ways.append(Item("Abandon the match for good", ask_to_abandon))
    elif company.lobby and company.lobby.seat == company.lobby.host:
        words = "The table closes for everyone."
    elif company.lobby and company.lobby.seat is not None:
        words = "Your chair is freed."
    else:
        leave()
        return
    app.push_screen(Leaving("Leave the table?", words, *ways))
