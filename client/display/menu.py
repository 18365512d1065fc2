"""What can be done besides playing, and the question asked before any that is hard to undo."""

from collections.abc import Iterator

from client import actions, leaving
from client.display.buttons import Button, Buttons, Effect, Errand
from client.display.parts import Confirmation
from client.settings.values import CHOICES, Settings
from client.state import TableState
from client.wording import prompts
from client.wording.tone import Tone
from engine import Concede

_LET_IT = actions.LetBotPlay(True)


def menu(now: TableState, settings: Settings, buttons: Buttons) -> tuple[Button, ...]:
    leave = Button(buttons.harmless("leave", Errand.ASK_ABOUT_LEAVING), "Leave", Tone.BAD)
    if not now.is_under_way:
        return (leave,)
    return *_about_the_hand(now, buttons), *_own_settings(settings, buttons), leave


def _about_the_hand(now: TableState, buttons: Buttons) -> Iterator[Button]:
    kinds = (actions.AskToTakeBack, actions.NudgeSeat)
    offers = [offer for kind in kinds if (offer := actions.offered(now, kind))]
    if now.auto:
        offers.append(("Take your seat back", actions.LetBotPlay(False)))
    buttons.occasion("menu", now.terms)
    yield from (buttons.add("menu", label, action) for label, action in offers)
    if concession := actions.offered(now, Concede):
        yield Button(buttons.harmless("concede", Errand.ASK_ABOUT_CONCEDING), concession[0])
    if not now.auto:
        yield Button(buttons.harmless("bot", Errand.ASK_ABOUT_BOT), "Let a bot play for you")


def _own_settings(settings: Settings, buttons: Buttons) -> Iterator[Button]:
    """Those that the laptop acts on. The page keeps the rest."""
    sorts, is_on = CHOICES["sort"], settings.play_forced
    following = sorts[(sorts.index(settings.sort) + 1) % len(sorts)]
    buttons.occasion("settings", (settings.sort, is_on))
    yield buttons.add("settings", f"Sort: {following}", actions.ChangeOwnSetting("sort", following))
    label = "Play forced cards myself" if is_on else "Play forced cards for me"
    yield buttons.add("settings", label, actions.ChangeOwnSetting("play_forced", not is_on))


def confirmation(now: TableState, asked: Errand | None, buttons: Buttons) -> Confirmation | None:
    concession = actions.offered(now, Concede) if asked is Errand.ASK_ABOUT_CONCEDING else None
    buttons.occasion("confirm", (asked, now.has_saved_seat, concession))

    def answer(label: str, tone: Tone, *does: Effect) -> Button:
        return buttons.add("confirm", label, Errand.DISMISS, *does, tone=tone)

    if asked is Errand.ASK_ABOUT_BOT and now.is_under_way:
        words = "It makes your moves until you take your seat back. Everyone sees that."
        answers = answer("No", Tone.PLAIN), answer("Yes, play for me", Tone.STRONG, _LET_IT)
        return Confirmation("Let a bot play for you?", (words, prompts.BOT_WINS), answers)
    if concession:
        answers = answer("Play on", Tone.PLAIN), answer("Concede", Tone.BAD, concession[1])
        return Confirmation("Concede the hand?", (prompts.CONCEDING,), answers)
    if asked is not Errand.ASK_ABOUT_LEAVING:
        return None
    ways = [answer("Stay", Tone.PLAIN)]
    if later := actions.offered(now, actions.LeaveAfterHand):
        ways.append(answer(later[0], Tone.PLAIN, later[1]))
    abandon = (actions.AbandonMatch(),) if now.has_saved_seat else ()
    ways.append(answer("Leave for good" if abandon else "Leave", Tone.BAD, *abandon, Errand.LEAVE))
    cost = tuple(filter(None, leaving.cost(now).split("\n")))
    return Confirmation("Leave the table?", cost, tuple(ways))
