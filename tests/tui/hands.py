"""Making a given move on the screen, by keys alone or by mouse alone."""

from engine import Discard, NameJoker, NameTrump, Pass, Play
from tui.table.screen import TableScreen


def table_screen_of(player):
    return next((s for s in player.app.screen_stack if isinstance(s, TableScreen)), None)


def turn_of(player):
    """The view on which the screen is waiting for a move, if it is."""
    screen = table_screen_of(player)
    chooser = screen and screen.play.display and screen.play.chooser
    return chooser.view if chooser and chooser.is_live else None


def keys_for(move, view):
    match move:
        case Pass():
            return ["p", "enter"]
        case Discard(cards):
            return [key for card in cards for key in (*str(card).lower(), "enter")] + ["y"]
        case Play(card, names):
            return [*str(card).lower(), "enter", *(names or "").lower()]
        case NameTrump(suit) | NameJoker(suit):
            return ["n", (suit or "n").lower(), "enter"]
    return [*move.name.lower(), "enter", *"y" * bool(view.state.rules.warning(view.cards, move))]


async def by_keys(player, move):
    await player.press(*keys_for(move, turn_of(player)))


async def by_mouse(player, move):
    play = table_screen_of(player).play
    if isinstance(move, Discard):
        for card in move.cards:
            await player.click_on(play.hand, card)
        await player.click_text("Discard these")
        return
    widget, target = (play.hand, move.card) if isinstance(move, Play) else (play.felt, move)
    await player.click_on(widget, target)
    await player.click_on(widget, target)
