"""A table, as its player sees it: updates come out, and requests go in."""

from collections.abc import Awaitable, Callable, Mapping
from typing import TypeVar

from engine import ClaimRest, Concede, IllegalMove, Move, Rules, View
from p2p.common import limits
from p2p.common.addresses import Address
from p2p.common.evening import Rotation
from p2p.common.limits import Allowance
from p2p.common.updates import Latecomer, Notice, Onlooker, Stopped, Update
from p2p.lobby.guest import GuestLobby
from p2p.lobby.host import HostLobby
from p2p.match.match import Match
from p2p.match.notes import NewPhone
from p2p.match.playing import Playing
from p2p.node import Node
from protocol import MAX_CHAT, Kind, TableOptions, made_plain

S = TypeVar("S")
Act = Callable[[S], Awaitable[None] | None]


class Table:
    """Every request returns at once, and is ignored if by then it makes no sense."""

    def __init__(self, node: Node) -> None:
        self._node, self._peer = node, node.peer
        self._is_over = False
        # A little stricter than those who hear it, so that what we send is never dropped.
        self._chat = Allowance(limits.CHAT._replace(burst=limits.CHAT.burst - 2))

    @property
    def code(self) -> str | None:
        """None in solo play."""
        return str(self._node.code) if self._node.code else None

    @property
    def entrance(self) -> tuple[Address, ...]:
        """Where another peer on this machine can join the table now. Empty in solo play."""
        return self._node.entrance

    @property
    def has_updates(self) -> bool:
        """Whether the next is there without waiting."""
        return not self._node.updates.empty()

    def __aiter__(self) -> "Table":
        return self

    async def __anext__(self) -> Update:
        update = None if self._is_over else await self._node.updates.get()
        self._is_over = update is None or isinstance(update, Stopped | Exception)
        if update is None:
            raise StopAsyncIteration
        if isinstance(update, Exception):
            raise update
        return update

    async def close(self) -> None:
        """Leave. A seat can be resumed."""
        await self._node.close()

    # Anywhere

    def say(self, text: str) -> None:
        if not (line := made_plain(text, MAX_CHAT)):
            return
        if not self._chat.take():
            self._peer.tell(Notice(f"That was too quick, and was not sent: {line}"))
            return
        self._in_lobby(lambda lobby: lobby.say(line))
        self._in_match(lambda match: match.chat.say(line))

    def let_bot_play(self, level: str | None) -> None:
        """None takes the seat back."""
        self._peer.auto = level
        self._peer.post()

    def say_phone_is_away(self, is_away: bool) -> None:
        """For a carried seat. The others then count it as away, though it still deals."""
        self._peer.is_phone_away = is_away
        self._peer.post()

    def say_phone_is_new(self) -> None:
        """Whoever holds the new phone sees this seat's cards, so everyone must know of it."""
        self._in_match(lambda match: match.notes.send(NewPhone()))

    def notify(self, text: str) -> None:
        """Put a `Notice` among our own updates."""
        self._peer.tell(Notice(text))

    def fail(self, error: BaseException) -> None:
        """Stop, and have the reader of our updates raise this."""

        def stop() -> None:
            raise error

        self._peer.post(stop)

    def keep_memo(self, memo: bytes) -> None:
        """In place of `Setup.memo`."""
        self._peer.post(lambda: self._node.keys.keep_memo(memo))

    # In the lobby

    def agree(self, yes: bool = True) -> None:
        self._in_lobby(lambda lobby: lobby.agree(yes))

    def sit(self, seat: int) -> None:
        """Move to a chair, swapping with whoever is in it. Everyone must then agree again.

        Someone with no chair can take only an empty one, or a bot's.
        """
        self._in_lobby(lambda lobby: lobby.sit(seat))

    def stand(self, waits: bool) -> None:
        """Give up any chair, and either wait for one or only watch."""
        self._in_lobby(lambda lobby: lobby.stand(waits))

    def rotate(self, rotation: Rotation) -> None:
        """Seat the next match, once one has been played."""
        self._in_lobby(lambda lobby: lobby.rotate(rotation))

    def change_rules(self, rules: Rules, options: TableOptions) -> None:
        self._in(HostLobby, lambda lobby: lobby.change_rules(rules, options))

    def stand_down(self, whom: int | Onlooker) -> None:
        """Have someone with a chair wait for another, or someone who waits only watch."""
        self._in(HostLobby, lambda lobby: lobby.stand_down(whom))

    def draw_partners(self) -> None:
        self._in(HostLobby, lambda lobby: lobby.draw_partners())

    def add_bot(self, level: str) -> None:
        self._in(HostLobby, lambda lobby: lobby.add_bot(level))

    def remove(self, seat: int | Onlooker) -> None:
        """Removing a person changes the code, for all but them."""
        self._in(HostLobby, lambda lobby: lobby.remove(seat))

    # In a match

    def play(self, view: View, move: Move) -> None:
        """Answer the `YourTurn` that brought this view. Raises `IllegalMove`.

        A concession may need partner's consent. If that is refused, `YourTurn` comes again.
        """
        view.check(move)
        chain = self._node.keys.chain
        if isinstance(move, ClaimRest | Concede) and chain and chain[-1].version < 2:
            raise IllegalMove("This match began under an older cardpeer, so play the hand out.")
        self._in_match(lambda match: match.turns.choose(view, move))

    def ask_to_take_back(self) -> None:
        self._in_match(lambda match: match.requests.ask(Kind.TAKE_BACK))

    def answer_request(self, request_id: bytes, yes: bool) -> None:
        """To `Requested`. A no from the asker withdraws it."""
        self._in_match(lambda match: match.requests.answer(request_id, yes))

    def nudge(self, seat: int) -> None:
        self._in_match(lambda match: match.chat.nudge(seat))

    def propose(self, wishes: Mapping[int, str | Latecomer], leaver: int | None = None) -> None:
        """Go on with a latecomer, or a bot of some level, in each of these seats.

        Seats that are away or were caught cheating get bots too, since they cannot sign. With a
        `leaver`, the hand in play is scored as conceded by that seat's side.
        """
        stage = self._node.stage
        seen = stage.match.head if isinstance(stage, Playing) and stage.match else None
        self._in_match(lambda match: match.propose(wishes, seen, leaver))

    def answer(self, yes: bool) -> None:
        """To `Proposed`. A no also takes back a yes, or withdraws our own proposal."""
        self._in_match(lambda match: match.voter.answer(yes))

    def ask_for_seat(self) -> None:
        self._in(Playing, Playing.ask_for_seat)

    def follow(self) -> None:
        """After `WentOn`: give up the seat, and watch."""
        self._in(Playing, Playing.follow)

    def rematch(self) -> None:
        """Take everyone back to the lobby, once the match is over."""
        self._in(Playing, Playing.ask_for_lobby)

    def say_farewell(self) -> None:
        """Sign that we are leaving by choice. Until our next entry, that can forfeit the hand."""
        self._in_match(lambda match: match.say_farewell(is_for_good=False))

    def abandon(self) -> None:
        """Tell the others that we will not be back. Follow it with `close`."""
        self._in_match(lambda match: match.say_farewell(is_for_good=True))
        self._peer.post(lambda: self._node.keys.change(is_closed=True))

    def _in(self, kind: type[S], act: Act[S]) -> None:
        self._peer.post(lambda: act(stage) if isinstance(stage := self._node.stage, kind) else None)

    def _in_lobby(self, act: Act[HostLobby | GuestLobby]) -> None:
        self._in(HostLobby, act)
        self._in(GuestLobby, act)

    def _in_match(self, act: Act[Match]) -> None:
        self._in(Playing, lambda playing: act(playing.match) if playing.match else None)
