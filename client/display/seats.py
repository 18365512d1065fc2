"""Who sits where: the lobby, changes of seat, letting a bot play, and leaving."""

from client import actions, status
from client.display.buttons import Button, Buttons, Effect, Errand
from client.display.parts import ChairShown, Confirmation, LobbyShown, SeatsShown
from client.display.table import from_our_seat
from client.state import TableState
from client.wording import labels
from client.wording.rulebook import Passage
from client.wording.tone import Remark, Tone
from engine import describe
from p2p import LobbyChanged

_MAIN = (actions.AgreeToStart(True), actions.AnswerProposal(True))


def lobby_shown(now: TableState, lobby: LobbyChanged, buttons: Buttons) -> LobbyShown:
    # Someone else's agreeing changes nothing that we are asked, so it must not cost us a tap.
    players = [chair and (chair.name, chair.bot, chair.carrier) for chair in lobby.chairs]
    decisions = _decisions(now, (lobby.rules, players), buttons)

    def chair_shown(seat: int) -> ChairShown:
        if chair := lobby.chairs[seat]:
            return ChairShown(chair.name, labels.of_chair(lobby, seat), None)
        may_move = lobby.seat is not None
        take = buttons.add("seats", "Sit here", actions.TakeChair(seat)) if may_move else None
        return ChairShown("", Remark("empty", Tone.MUTED), take)

    description = describe(lobby.rules)
    differences = tuple(difference.meaning for difference in description.differences)
    return LobbyShown(
        chairs=tuple(map(chair_shown, from_our_seat(lobby.seat, len(lobby.chairs)))),
        status=status.of_lobby(lobby),
        buttons=decisions,
        trust=tuple(status.who_knows_cards(lobby)),
        terms=Passage(description.title, differences, is_list=True),
    )


def seats_shown(now: TableState, buttons: Buttons) -> SeatsShown:
    proposal = now.proposal
    question = proposal and (proposal.by, proposal.changes, proposal.between_hands)
    return SeatsShown(
        headline=Remark(status.headline(now), Tone.BAD if now.caught else Tone.PLAIN),
        details=tuple(status.details(now)),
        buttons=_decisions(now, (now.terms, question), buttons),
        asks_us=proposal is not None and proposal.asks_us,
    )


def _decisions(now: TableState, question: object, buttons: Buttons) -> tuple[Button, ...]:
    decisions = actions.decisions(now)
    buttons.occasion("seats", (question, decisions))
    return tuple(
        buttons.add("seats", label, action, tone=Tone.STRONG if action in _MAIN else Tone.PLAIN)
        for label, action in decisions
    )


def menu(now: TableState, buttons: Buttons) -> tuple[Button, ...]:
    leave = Button(buttons.harmless("leave", Errand.ASK_ABOUT_LEAVING), "Leave", Tone.BAD)
    if not now.is_under_way:
        return (leave,)
    if now.auto:
        buttons.occasion("bot", now.auto)
        return buttons.add("bot", "Take your seat back", actions.LetBotPlay(False)), leave
    return Button(buttons.harmless("bot", Errand.ASK_ABOUT_BOT), "Let a bot play for you"), leave


def confirmation(now: TableState, asked: Errand | None, buttons: Buttons) -> Confirmation | None:
    """What is asked before an errand that is hard to take back."""
    buttons.occasion("confirm", (asked, now.has_saved_seat))

    def ask(title: str, words: str, no: str, yes: str, tone: Tone, *does: Effect) -> Confirmation:
        answers = (
            buttons.add("confirm", no, Errand.DISMISS),
            buttons.add("confirm", yes, Errand.DISMISS, *does, tone=tone),
        )
        return Confirmation(title, tuple(filter(None, words.split("\n"))), answers)

    if asked is Errand.ASK_ABOUT_BOT and now.is_under_way:
        words, let_it = (
            "It makes your moves until you take your seat back.",
            actions.LetBotPlay(True),
        )
        return ask("Let a bot play for you?", words, "No", "Yes, play for me", Tone.STRONG, let_it)
    if asked is Errand.ASK_ABOUT_LEAVING:
        abandon = (actions.AbandonMatch(),) if now.has_saved_seat else ()
        cost, yes = status.cost_of_leaving(now), "Leave for good" if abandon else "Leave"
        return ask("Leave the table?", cost, "Stay", yes, Tone.BAD, *abandon, Errand.LEAVE)
    return None
