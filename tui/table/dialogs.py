"""What can be looked up or decided during a match."""

from collections.abc import Callable
from functools import partial

from rich.cells import chop_cells
from textual.app import App
from textual.content import Content

from client import Session, TableState, Voice, actions, fairness, labels, leaving, prompts, status
from engine import Trick
from p2p import Rotation
from tui.dialogs.dialog import Dialog, heading, muted, paragraphs
from tui.glyphs import drawn
from tui.widgets.canvas import Canvas, Drawn, Ink
from tui.widgets.cards import MEDIUM, Face, draw_card
from tui.widgets.menu import Item
from tui.widgets.sheet import ScoreSheet


def fairness_dialog(state: TableState) -> Dialog:
    assert state.terms is not None
    promised = [Content.styled("✓ ", "$success") + line for line in fairness.promised(state.terms)]
    open_ = [Content.styled("✗ ", "$error") + line for line in fairness.not_promised(state.terms)]
    words = heading("  ".join(state.fingerprint))
    code = muted("To watch or join, the code is ") + state.code if state.code else ""
    body = paragraphs(
        paragraphs(words, muted(fairness.READ_ALOUD), between="\n"),
        paragraphs(heading("Guaranteed"), *promised, between="\n"),
        paragraphs(heading("Not guaranteed"), *open_, between="\n"),
        code,
    )
    return Dialog(fairness.standing(state.caught is not None), body)


def sheet_dialog(state: TableState) -> Dialog:
    sheet = ScoreSheet()
    sheet.show(state)
    return Dialog("Score sheet", sheet)


def bot_dialog(let_it: Callable[[], None]) -> Dialog:
    """Its moves cannot be taken back, and "b" is easily typed as the start of "bid"."""
    words = f"It makes your moves until you press b again. Everyone sees that. {prompts.BOT_WINS}"
    items = [Item("No", key="n"), Item("Yes, play for me", let_it, "y")]
    return Dialog("Let a bot play for you?", words, items)


def concede_dialog(concede: Callable[[], None]) -> Dialog:
    items = [Item("Play on", key="n"), Item("Concede", concede, "y")]
    return Dialog("Concede the hand?", prompts.CONCEDING, items)


def decision_items(session: Session) -> list[Item]:
    state = session.state
    keys: dict[actions.TableAction, str] = {
        actions.AgreeToStart(True): "a",
        actions.AgreeToStart(False): "w",
        actions.AddBot(): "b",
        actions.DrawPartners(): "d",
        actions.SeatNext(Rotation.IN_TURN): "e",
        actions.SeatNext(Rotation.LOSERS_OUT): "l",
        actions.SeatNext(Rotation.NEW_PARTNERS): "x",
        actions.SeatNext(Rotation.SAME): "m",
        actions.StandBy(waits=True): "u",
        actions.StandBy(waits=False): "o",
        actions.ProposeSeats(state.missing): "b",
        actions.AnswerProposal(True): "y",
        actions.AnswerProposal(False): "n" if state.proposal and state.proposal.asks_us else "w",
        actions.AskForSeat(): "a",
        actions.WatchOthers(): "w",
    }
    if (lobby := state.lobby) and lobby.seat is None:
        keys |= {actions.TakeChair(seat): "s" for seat in range(len(lobby.chairs))}
    if request := state.request:
        keys[actions.AnswerRequest(request.id, True)] = "y"
        keys[actions.AnswerRequest(request.id, False)] = "n" if request.asks_us else "w"
    return [
        Item(label, partial(session.act, action), keys.get(action, ""))
        for label, action in actions.decisions(state)
    ]


class SeatsDialog(Dialog):
    """Who is missing or would like to play, and what can be done. It closes when that changes."""

    def __init__(self, session: Session) -> None:
        state, items = session.state, decision_items(session)
        self._session, self._headline = session, status.headline(state)
        items.append(Item("Not now" if items else "Back"))
        body = paragraphs(Content.styled(drawn(self._headline), "bold"), *status.details(state))
        title = "Cheating" if state.caught else "A request" if state.request else "Seats"
        super().__init__(title, body, items, cursor=None)

    def sync(self) -> None:
        """An answer must never go to a question other than the one that was read."""
        if status.headline(self._session.state) != self._headline:
            self.action_close()


class LeaveDialog(Dialog):
    def __init__(self, title: str, words: str, *ways: Item) -> None:
        super().__init__(title, words, [Item("Stay", key="n"), *ways])


def ask_to_leave(app: App[None], session: Session, leave: Callable[[], None]) -> None:
    """Someone with no seat to lose leaves at once."""

    def abandon() -> None:
        session.act(actions.AbandonMatch())
        leave()

    def ask_to_abandon() -> None:
        warning, yes = "You will not be able to resume it.", Item("Abandon it", abandon, "y")
        app.push_screen(LeaveDialog("Abandon the match?", warning, yes))

    def leave_now() -> None:
        session.act(actions.SayFarewell())
        leave()

    ways = [Item("Leave", leave_now, "y")]
    if later := actions.offered(session.state, actions.LeaveAfterHand):
        ways.insert(0, Item(f"{later[0]}: a bot finishes it", partial(session.act, later[1]), "a"))
    if actions.AbandonMatch() in actions.open_now(session.state):
        ways.append(Item("Abandon the match for good", ask_to_abandon))
    if cost := leaving.cost(session.state):
        app.push_screen(LeaveDialog("Leave the table?", cost, *ways))
    else:
        leave()


def last_trick_dialog(trick: Trick, voice: Voice) -> Dialog:
    return Dialog("Last trick", Drawn(id="last-trick").draw(partial(_draw_trick, trick, voice)))


def _draw_trick(trick: Trick, voice: Voice, canvas: Canvas) -> None:
    palette = canvas.look.palette
    pitch = canvas.width // len(trick.plays)
    for index, (seat, card) in enumerate(trick.plays):
        x, has_won = index * pitch + pitch // 2, seat == trick.winner
        for y, part in enumerate(chop_cells(voice.who(seat), pitch - 1)):
            canvas.line(x, y, [(part, Ink(palette.text, bold=True))], 0.5)
        face = Face.CHOSEN if has_won else Face.PLAIN
        draw_card(canvas, x - MEDIUM.width // 2, 2, card, MEDIUM, face)
        roles = labels.part_in(trick, seat)
        canvas.line(x, 8, [(roles, Ink(palette.accent if has_won else palette.muted))], 0.5)
