"""Who sits where: the lobby, and whatever the table is asked during a match."""

from client import actions, evening, status
from client.display.buttons import Button, Buttons
from client.display.parts import ChairShown, LobbyShown, SeatsShown, StandingsShown
from client.display.table import from_our_seat
from client.state import TableState
from client.wording import labels
from client.wording.rulebook import Passage
from client.wording.tone import Remark, Tone
from engine import Text, describe
from p2p import LobbyChanged

_ANSWERS = actions.AgreeToStart | actions.AnswerProposal | actions.AnswerRequest


def lobby_shown(now: TableState, lobby: LobbyChanged, buttons: Buttons) -> LobbyShown:
    # Someone else's agreeing changes nothing that we are asked, so it must not cost us a tap.
    players = [chair and (chair.name, chair.bot, chair.carrier) for chair in lobby.chairs]
    decisions = _decisions(now, (lobby.rules, lobby.options, players), buttons)

    def chair_shown(seat: int) -> ChairShown:
        if chair := lobby.chairs[seat]:
            return ChairShown(chair.name, labels.of_chair(lobby, seat), None)
        take = buttons.add("seats", "Sit here", actions.TakeChair(seat))
        return ChairShown("", Remark("empty", Tone.MUTED), take)

    description = describe(lobby.rules)
    differences = tuple(change.meaning for change in description.changes)
    return LobbyShown(
        chairs=tuple(map(chair_shown, from_our_seat(lobby.seat, len(lobby.chairs)))),
        status=status.of_lobby(lobby),
        buttons=decisions,
        bystanders=tuple(evening.bystanders(now)),
        trust=tuple(status.who_knows_cards(lobby)),
        terms=Passage(
            description.title, (*differences, *evening.of_options(lobby.options)), is_list=True
        ),
    )


def standings_shown(now: TableState) -> StandingsShown | None:
    rows, note = tuple(evening.rows(now)), evening.caveat(now.standings)
    return StandingsShown(evening.HEADINGS, rows, note) if rows or note else None


def seats_shown(now: TableState, catching_up: str, buttons: Buttons) -> SeatsShown:
    proposal = now.proposal
    question = proposal and (proposal.by, proposal.changes, proposal.between_hands, proposal.leaver)
    headline = status.headline(now)
    if catching_up:
        headline = Text(catching_up, ". " if headline else "", headline)
    return SeatsShown(
        headline=Remark(headline, Tone.BAD if now.caught else Tone.PLAIN),
        details=tuple(status.details(now)),
        buttons=_decisions(now, (now.terms, question), buttons),
        asks_us=now.asks_us,
    )


def _decisions(now: TableState, question: object, buttons: Buttons) -> tuple[Button, ...]:
    """An answer holds only for the question shown. The rest say for themselves what they do."""
    buttons.occasion("answers", question)
    buttons.occasion("seats", now.terms)
    return tuple(
        buttons.add(_group_of(action), label, action, tone=_tone_of(action))
        for label, action in actions.decisions(now)
    )


def _group_of(action: actions.TableAction) -> str:
    is_answer = isinstance(action, _ANSWERS) and action != actions.AgreeToStart(False)
    return "answers" if is_answer else "seats"


def _tone_of(action: actions.TableAction) -> Tone:
    return Tone.STRONG if isinstance(action, _ANSWERS) and action.yes else Tone.PLAIN
