"""What a `Display` is made of. Any words in it may be an `engine.Text`."""

from dataclasses import dataclass

from client.display.buttons import Button
from client.evening import StandingRow
from client.wording.labels import SideCount
from client.wording.rulebook import Passage
from client.wording.tone import Remark
from engine import Card, ScoreCard, Suit


@dataclass(frozen=True, slots=True)
class SideTotal:
    label: str
    total: int


@dataclass(frozen=True, slots=True)
class TopLine:
    game: str
    detail: str = ""
    totals: tuple[SideTotal, ...] = ()


@dataclass(frozen=True, slots=True)
class ChairShown:
    name: str
    """Empty if the chair is."""
    note: Remark
    take: Button | None


@dataclass(frozen=True, slots=True)
class LobbyShown:
    chairs: tuple[ChairShown, ...]
    """Clockwise from our own."""
    status: str
    buttons: tuple[Button, ...]
    bystanders: tuple[str, ...]
    trust: tuple[str, ...]
    """Whose machine knows whose cards."""
    terms: Passage


@dataclass(frozen=True, slots=True)
class SeatShown:
    name: str
    is_our_side: bool
    is_awaited: bool
    is_out: bool
    notes: tuple[Remark, ...]
    hidden: int
    """How many of its cards are face down."""
    shown: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class PlayedCard:
    card: Card
    place: int
    """An index into `TableShown.seats`."""
    player: str
    is_winning: bool
    note: str = ""


@dataclass(frozen=True, slots=True)
class ContractShown:
    bid: str
    worth: str
    declarer: str
    trumps: str
    trump: Suit | None


@dataclass(frozen=True, slots=True)
class TableShown:
    seats: tuple[SeatShown, ...]
    """Clockwise from our own."""
    trick: tuple[PlayedCard, ...]
    last_trick: tuple[PlayedCard, ...]
    contract: ContractShown | None
    tallies: tuple[SideCount, ...]
    """In the order of `TopLine.totals`."""
    caption: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class HeldCard:
    """Its id chooses it, and never plays it."""

    id: str
    card: Card
    is_chosen: bool
    is_faded: bool
    note: str


@dataclass(frozen=True, slots=True)
class PickerCell:
    """Its id chooses it, and never makes the move."""

    id: str
    label: str
    suit: Suit | None
    note: str = ""
    is_chosen: bool = False
    is_faded: bool = False
    is_standing: bool = False


@dataclass(frozen=True, slots=True)
class Picker:
    """What lies on the table to be chosen from."""

    title: str
    rows: tuple[tuple[PickerCell, ...], ...] = ()
    is_auction: bool = False
    slots: tuple[Card | None, ...] = ()
    """The discard so far, with None for each card still to be chosen."""


@dataclass(frozen=True, slots=True)
class Prompt:
    """What is to be done now."""

    lines: tuple[Remark, ...] = ()
    buttons: tuple[Button, ...] = ()
    instead: str = ""
    """What stands in the place of the main button while there is none."""


@dataclass(frozen=True, slots=True)
class CardRow:
    label: str
    cards: tuple[Card, ...]
    discarded: tuple[Card, ...] = ()


@dataclass(frozen=True, slots=True)
class ScoreShown:
    title: str
    changes: tuple[Remark, ...]
    story: str
    hands: tuple[CardRow, ...]
    note: str
    """Why there are no `hands` yet."""


@dataclass(frozen=True, slots=True)
class ResultShown:
    title: Remark
    story: str
    verdict: Remark


@dataclass(frozen=True, slots=True)
class SheetLine:
    number: int
    contract: str
    is_made: bool | None
    """None for a hand thrown in."""
    changes: tuple[int, ...]
    totals: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class SheetShown:
    sides: tuple[str, ...]
    lines: tuple[SheetLine, ...]
    note: str


@dataclass(frozen=True, slots=True)
class StandingsShown:
    headings: tuple[str, ...]
    rows: tuple[StandingRow, ...]
    note: str


@dataclass(frozen=True, slots=True)
class RulesShown:
    title: str
    passages: tuple[Passage, ...]
    score_card_title: str
    score_card: ScoreCard | None


@dataclass(frozen=True, slots=True)
class FairnessShown:
    standing: Remark
    fingerprint: tuple[str, ...]
    advice: str
    promised: Passage
    not_promised: Passage


@dataclass(frozen=True, slots=True)
class SeatsShown:
    """Who is missing or would like to play, and what can be done about it."""

    headline: Remark
    details: tuple[str, ...]
    buttons: tuple[Button, ...]
    asks_us: bool


@dataclass(frozen=True, slots=True)
class Confirmation:
    """A question that is answered before anything else is done."""

    title: str
    paragraphs: tuple[str, ...]
    buttons: tuple[Button, ...]
    """The first changes nothing."""


@dataclass(frozen=True, slots=True)
class Numbered:
    """A line of chat or a notice. Later ones have higher numbers."""

    number: int
    speaker: str
    text: str
    is_ours: bool = False


@dataclass(frozen=True, slots=True)
class Display:
    """It never holds the table's code, a path, or a card that is hidden from this person.

    `rules`, `ranking`, `tip` and a hint name cards as anyone could, and say nothing of who has
    them. `score` has the cards of a hand that is over.
    """

    top: TopLine
    prompt: Prompt
    is_seated: bool
    wants_seat: bool = False
    """For someone with none, whether they wait for one."""
    waiting: tuple[str, ...] = ()
    lobby: LobbyShown | None = None
    table: TableShown | None = None
    score: ScoreShown | None = None
    result: ResultShown | None = None
    """Exactly one of these five is set."""
    hand: tuple[HeldCard, ...] = ()
    picker: Picker | None = None
    tip: str = ""
    event: str = ""
    """What has just happened."""
    call: str = ""
    """Set while this person is waited for. Each new value deserves a bell."""
    seats: SeatsShown | None = None
    confirmation: Confirmation | None = None
    menu: tuple[Button, ...] = ()
    sheet: SheetShown | None = None
    standings: StandingsShown | None = None
    rules: RulesShown | None = None
    ranking: Passage | None = None
    fairness: FairnessShown | None = None
    chat: tuple[Numbered, ...] = ()
    notices: tuple[Numbered, ...] = ()
    has_transcript: bool = False
