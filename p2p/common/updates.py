"""What a table tells whoever sits at it: a screen, the JSON seat or a test.

Updates come in order and each is complete in itself, so a screen may show them at its own pace.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

from engine import Event, FaceUp, Move, Rules, Totals, View
from p2p.common.intents import STANDARD
from protocol import Due, Fault, Kind, Size, TableOptions, TakenBack, Terms


@dataclass(frozen=True, slots=True)
class Listening:
    port: int
    code: str | None
    """Set for whoever opened the table."""
    addresses: tuple[str, ...]
    """What a guest could give to `--at`, the likeliest first."""


@dataclass(frozen=True, slots=True)
class Chair:
    name: str
    bot: Annotated[str, Size(32)] | None = None
    """A bot's level."""
    agreed: bool = False
    carrier: str | None = None
    """For someone on a phone, whose laptop holds the seat and so knows its cards."""


@dataclass(frozen=True, slots=True)
class Onlooker:
    """Someone in the lobby with no chair."""

    name: str
    carrier: str | None = None
    is_waiting: bool = False
    """For a seat. If not, they only watch."""


@dataclass(frozen=True, slots=True)
class LobbyChanged:
    """The match starts by itself once every chair is filled and has agreed."""

    rules: Rules
    chairs: tuple[Chair | None, ...]
    seat: int | None
    """Ours; None for a watcher."""
    host: int | None
    """None if the host has no seat."""
    code: str
    seatless_host: Chair | None = None
    is_seatless_host: bool = False
    """Whether that is us."""
    options: TableOptions = STANDARD
    onlookers: tuple[Onlooker, ...] = ()
    onlooker: int | None = None
    """Which of them we are."""
    matches_played: int = 0
    """Tonight."""

    @property
    def is_host(self) -> bool:
        return self.is_seatless_host or (self.host is not None and self.seat == self.host)

    @property
    def own(self) -> Chair | None:
        """None if we have no say in starting."""
        if self.seat is None:
            return self.seatless_host if self.is_seatless_host else None
        return self.chairs[self.seat]

    @property
    def name(self) -> str:
        """What the table calls us."""
        own = self.own or (None if self.onlooker is None else self.onlookers[self.onlooker])
        return own.name if own else ""

    @property
    def plays(self) -> bool:
        """Whether we have a seat, or wait for one."""
        is_waiting = self.onlooker is not None and self.onlookers[self.onlooker].is_waiting
        return is_waiting or self.seat is not None

    @property
    def waiting(self) -> tuple[str, ...]:
        return tuple(each.name for each in self.onlookers if each.is_waiting)

    @property
    def runner(self) -> int | None:
        """Whose seat answers for the bots: the host's, else one on its laptop, else the first."""
        if self.seatless_host is None:
            return self.host
        people = {seat: chair for seat, chair in enumerate(self.chairs) if chair and not chair.bot}
        laptop = self.seatless_host.name
        return min(people, key=lambda seat: people[seat].carrier != laptop, default=None)


@dataclass(frozen=True, slots=True)
class Searching:
    """We are between lobbies, or have lost ours, until `LobbyChanged` or `Chartered`."""

    has_signed: bool
    """If so we have a saved seat, in a match that may not exist. `Table.abandon` gives it up."""


@dataclass(frozen=True, slots=True)
class Chartered:
    """Everyone has signed. `Started` follows once each has revealed a coin, if nobody leaves.

    A continuation may be called off before then. The earlier match is then told again, from here.
    """

    terms: Terms
    seat: int | None


@dataclass(frozen=True, slots=True)
class Started:
    """A match begins, or a continuation begins afresh: a hand in play is then void."""

    terms: Terms
    fingerprint: tuple[str, ...]
    view: View
    """Before the first deal. Its `seat` is None for a watcher."""


@dataclass(frozen=True, slots=True)
class Happened:
    event: Event
    """Our own discard names its cards; another's does not."""
    view: View
    """After the whole entry: a card, its trick and the hand's score all share one view."""
    is_replayed: bool = False
    """Set while catching up with what happened before we came, or came back."""
    by_bot: bool = False
    """For a move, whether a bot made it for a person."""


@dataclass(frozen=True, slots=True)
class TookBack:
    """The hand has gone back to before a move, by everyone's consent."""

    undone: TakenBack
    view: View
    is_replayed: bool = False


@dataclass(frozen=True, slots=True)
class Forfeited:
    """A continuation scores the hand as conceded. Its `Scored` follows, and then `Chartered`."""

    seat: int
    """Who left."""


@dataclass(frozen=True, slots=True)
class YourTurn:
    """Answer with `Table.play`. Not sent while a bot plays our seat."""

    view: View


@dataclass(frozen=True, slots=True)
class Awaiting:
    """Whose entry the log needs next: a shuffle, say, or a move."""

    due: Due
    undoable: Move | None = None
    """Our own last move, if we may ask to take it back."""


@dataclass(frozen=True, slots=True)
class Requested:
    """Someone asks to concede, or to take a move back. Sent again as answers come in."""

    id: bytes
    kind: Kind
    seat: int
    moves: tuple[tuple[int, Move], ...]
    """What a take-back would undo, with the asker's own move first."""
    undecided: tuple[int, ...]
    asks_us: bool
    """Whether we are still to `Table.answer_request`."""


@dataclass(frozen=True, slots=True)
class RequestEnded:
    reason: str
    """Empty if it was granted."""


@dataclass(frozen=True, slots=True)
class Nudged:
    by: int
    seat: int


@dataclass(frozen=True, slots=True)
class HandOpened:
    """Follows the hand's `Scored`, unless someone withholds a key."""

    hand: FaceUp
    is_replayed: bool = False


@dataclass(frozen=True, slots=True)
class Presence:
    away: frozenset[int]
    """Seats out of reach, with the bots that they run, and those whose phone is."""
    gone: frozenset[int]
    """Those of them that have said that they will not be back."""
    said_farewell: frozenset[int] = frozenset()
    """Those whose signed word that they left would let their hand be scored as conceded."""


@dataclass(frozen=True, slots=True)
class Said:
    name: str
    seat: int | None
    """None for a watcher, whose name is only their own word."""
    text: str


@dataclass(frozen=True, slots=True)
class Latecomer:
    name: str
    key: bytes
    carrier: str | None = None


@dataclass(frozen=True, slots=True)
class SeatsWanted:
    """The watchers who are now asking for a seat."""

    latecomers: tuple[Latecomer, ...]


@dataclass(frozen=True, slots=True)
class Waiting:
    """The watchers who wait for the next match. They can be proposed too, and are then asked."""

    people: tuple[Latecomer, ...]


@dataclass(frozen=True, slots=True)
class Tonight:
    """The transcripts of the evening's matches so far. Those that were fetched are unverified."""

    transcripts: tuple[Path, ...]
    lacking: int
    """How many more are still to be fetched."""


@dataclass(frozen=True, slots=True)
class Proposed:
    """Someone proposes to go on with other players. Sent again as answers come in."""

    by: str
    changes: tuple[tuple[int, Chair], ...]
    """Each seat that changes hands, and who would take it."""
    between_hands: bool
    """Whether it waits for this hand to end. If not, a hand in play is dealt again."""
    undecided: tuple[str, ...]
    asks_us: bool
    """Whether we are still to `Table.answer`."""
    leaver: int | None = None
    """If set, the hand in play is scored as conceded by this seat's side."""


@dataclass(frozen=True, slots=True)
class ProposalDropped:
    """A proposal that succeeds ends in `Started` instead."""

    reason: str


@dataclass(frozen=True, slots=True)
class WentOn:
    """These seats have continued the match without us. `Table.follow` gives up our seat."""

    seats: tuple[int, ...]
    is_everyone: bool
    """Whether no other person is left at our table."""


@dataclass(frozen=True, slots=True)
class Caught:
    """The match has stopped on evidence. If undecided, it can go on by `Table.propose`."""

    fault: Fault
    name: str
    winner: int | None
    transcript: Path


@dataclass(frozen=True, slots=True)
class Ended:
    """The table stays open for chat and `Table.rematch`, which leads to `LobbyChanged`."""

    winner: int
    totals: Totals
    head: bytes
    transcript: Path
    is_opened: bool
    """Whether every key came in, which makes the transcript `valid` and not `unfinished`."""


@dataclass(frozen=True, slots=True)
class Notice:
    """Something worth a line on the screen, such as a request that could not be met."""

    text: str


@dataclass(frozen=True, slots=True)
class Stopped:
    """The last update: this peer cannot go on."""

    reason: str
    is_removed: bool = False
    """By the host, who does not want this person back."""


Update = (
    Listening
    | LobbyChanged
    | Searching
    | Chartered
    | Started
    | Happened
    | TookBack
    | Forfeited
    | YourTurn
    | Awaiting
    | Requested
    | RequestEnded
    | Nudged
    | HandOpened
    | Presence
    | Said
    | SeatsWanted
    | Waiting
    | Tonight
    | Proposed
    | ProposalDropped
    | WentOn
    | Caught
    | Ended
    | Notice
    | Stopped
)
