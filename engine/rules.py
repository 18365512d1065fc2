"""A rule set: a game with all its options chosen. Each game fills in what is abstract here."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, ClassVar, Self

from engine.auction import Auction, Contract
from engine.cards import Card
from engine.errors import IllegalMove, RulesError
from engine.hand import Hand, Outcome
from engine.layout import Layout, dealt_in
from engine.moves import Bid, Call, Move, Play
from engine.options import Option, Setting, as_setting, number, unmet_need
from engine.seats import SEATS, SIDES, Totals, side_of
from engine.steps import Claim, Denial
from engine.tricks import Ranking, whole_suit
from engine.words import Text, quoted

REVISION = 1
"""Goes up whenever the same options would judge or score some hand differently."""


def target_option(default: int) -> Any:
    """The `target` field, whose standard value differs by game."""
    return number(
        default, range(50, 5001), "The target is {0} points; the negative target is -{0}."
    )


@dataclass(frozen=True)
class Rules(ABC):
    """A game with every option chosen: frozen, hashable, and equal to one with the same options.

    `choose_rules` makes one. A value that is out of range or contradicts another raises
    `RulesError`, however the rules are made.
    """

    game: ClassVar[str]
    presets: ClassVar[Mapping[str, Mapping[str, str]]]
    usual_preset: ClassVar[str | None] = None
    """How most tables play, if that is not the standard way. Offered wherever rules are chosen."""
    hand_size: ClassVar[int]
    counts: ClassVar[str]
    """What a side takes in play: "points" or "tricks"."""
    seats: ClassVar[int] = SEATS
    sides: ClassVar[tuple[tuple[int, ...], ...]] = SIDES

    target: int = target_option(500)
    hands: int = number(
        0,
        range(101),
        "If nobody has won by scored hand {}, the higher total wins; "
        "a tie plays on until the totals differ.",
        if_zero="There is no limit on the number of hands.",
    )

    # Options

    def __post_init__(self) -> None:
        for field in fields(self):
            if type(getattr(self, field.name)) is not type(field.default):
                raise RulesError(f"{field.name} must be of type {type(field.default).__name__}.")
        settings = self.settings
        for key, option in self.options().items():
            option.check(key, settings[key])
            if need := unmet_need(option, settings[key], settings):
                other, *needed = need
                raise RulesError(
                    f"{key}={settings[key]} needs {other}={' or '.join(needed)}, "
                    f"but {other} is set to {settings[other]}. Change one of the two."
                )

    @classmethod
    def options(cls) -> dict[str, Option]:
        """Every option of this game, by its key."""
        return {f.name.replace("_", "-"): f.metadata["option"] for f in fields(cls)}

    @classmethod
    def from_settings(cls, settings: Mapping[str, Setting]) -> Self:
        """The inverse of `settings`. Options that are left out stay standard.

        Unlike `choose_rules` it forgives nothing: any other spelling raises `RulesError`.
        """
        options = cls.options()
        values: dict[str, Any] = {}
        for key, setting in settings.items():
            if key not in options:
                raise RulesError(f"{cls.game} has no option {quoted(key)}.")
            options[key].check(key, setting)
            name = key.replace("-", "_")
            is_switch = isinstance(getattr(cls, name), bool)
            values[name] = (setting == "on") if is_switch else setting
        return cls(**values)

    @property
    def settings(self) -> dict[str, Setting]:
        """Every option's value, as it is written."""
        return {key: as_setting(getattr(self, key.replace("-", "_"))) for key in self.options()}

    @property
    def differences(self) -> dict[str, Setting]:
        """The settings that are not standard."""
        options = self.options()
        return {key: value for key, value in self.settings.items() if value != options[key].default}

    @property
    def idle_options(self) -> tuple[str, ...]:
        """The options that do nothing, as the others are set."""
        return ()

    def meaning(self, key: str) -> str:
        """What an option's value here means, in a sentence."""
        return self.options()[key].meaning(self.settings[key])

    @property
    def preset(self) -> str | None:
        """The name of exactly these rules, if they have one."""
        differences = self.differences
        return next((name for name, each in self.presets.items() if each == differences), None)

    # The deal

    @cached_property
    @abstractmethod
    def cards(self) -> tuple[Card, ...]:
        """The whole deck, in written order."""

    @cached_property
    def card_set(self) -> frozenset[Card]:
        return frozenset(self.cards)

    @property
    @abstractmethod
    def packets(self) -> tuple[tuple[int, int], ...]:
        """Each round of the deal: so many cards to every seat, then so many to the kitty."""

    @property
    def kitty_size(self) -> int:
        return len(self.cards) - SEATS * self.hand_size

    def layout(self, dealer: int) -> Layout:
        """Where the cards fall, dealt in `packets` from the dealer's left."""
        return dealt_in(self.packets, dealer)

    # The auction

    @cached_property
    @abstractmethod
    def ladder(self) -> tuple[Bid, ...]:
        """Every bid, lowest first."""

    @cached_property
    def rungs(self) -> Mapping[Bid, int]:
        """Each bid's place on the ladder."""
        return {bid: rung for rung, bid in enumerate(self.ladder)}

    def bids_over(self, auction: Auction) -> tuple[Bid, ...]:
        """The bids that beat the standing one."""
        standing = auction.standing
        return self.ladder[self.rungs[standing.bid] + 1 :] if standing else self.ladder

    @abstractmethod
    def value(self, bid: Bid) -> int:
        """What a bid is worth."""

    @abstractmethod
    def call_claim(self, auction: Auction, call: Call) -> Claim:
        """The claim of a pass, or of a bid that beats the last.

        Raises `IllegalMove` where the game's own limits forbid the call.
        """

    def new_auction(self, dealer: int) -> Auction:
        return Auction(dealer)

    def auction_is_over(self, auction: Auction) -> bool:
        return auction.is_passed_out or auction.calls[-1][1] == self.ladder[-1]

    def contract_from(self, auction: Auction) -> Contract | None:
        """The contract of a finished auction, or None if it has none."""
        return auction.standing

    @property
    def plays_all_pass(self) -> bool:
        """Whether a hand that all four pass is played, at no-trump, and not thrown in."""
        return False

    def warning(self, cards: frozenset[Card], move: Move) -> str | None:
        """A private word of caution about a move that is legal but unwise."""
        return None

    # The play

    @abstractmethod
    def ranking_for(self, bid: Bid) -> Ranking | None:
        """How cards rank under this bid, or None if the declarer is still to say."""

    def sits_out(self, contract: Contract) -> int | None:
        """The seat that takes no part in the play, if any."""
        return None

    @abstractmethod
    def declarations(self, hand: Hand) -> dict[Move, Claim]:
        """What the declarer may announce before the first lead."""

    def ways_to_play(self, hand: Hand, card: Card) -> tuple[Play, ...]:
        """The moves that put this card on the table, whatever else its player holds."""
        return (Play(card),)

    def check_play(self, hand: Hand, play: Play) -> None:
        """Raise `IllegalMove` unless a play is one of the `ways_to_play` its card."""
        if play not in self.ways_to_play(hand, play.card):
            raise IllegalMove(Text.of("No suit can be named here: just play {}.", play.card))

    def denials(self, hand: Hand, card: Card) -> tuple[Denial, ...]:
        """The follow rule: to play off suit is to deny holding any card of the suit led."""
        assert hand.trick is not None and hand.ranking is not None
        led = hand.trick.led
        if led is None or hand.ranking.suit_of(card) == led:
            return ()
        return (Denial(self.followers(hand), f"follow {led.plural}"),)

    def followers(self, hand: Hand) -> frozenset[Card]:
        """The cards, not yet played, of the suit that was led to the trick under way."""
        assert hand.trick is not None and hand.ranking is not None
        return whole_suit(hand.trick.led, hand.ranking, self.card_set) - hand.played

    def exposes_declarer(self, hand: Hand) -> bool:
        """Whether the declarer's cards go face up after the trick just finished."""
        return False

    def play_is_over(self, hand: Hand) -> bool:
        return len(hand.tricks) == self.hand_size

    # The score

    @abstractmethod
    def taken(self, hand: Hand, side: int) -> int:
        """How many of what the game `counts` a side has won so far, or by an early end."""

    def rest_for(
        self, hand: Hand, side: int, held: frozenset[Card], discarded: frozenset[Card] | None
    ) -> int | None:
        """What a side would add to `taken` by winning every trick that is still to be played.

        None if that depends on the discard, which is not given. `held` cannot be in it.
        """
        return None

    @property
    def bidders_may_concede(self) -> bool:
        return True

    @abstractmethod
    def is_made(self, bid: Bid, taken: int) -> bool:
        """Whether bidders who end the play with so much `taken` have kept their promise."""

    @abstractmethod
    def change(self, contract: Contract, taken: int, before: Totals, defenders_bid: bool) -> Totals:
        """What each side adds to its total, if the bidders end the play with so much `taken`."""

    @abstractmethod
    def story(self, hand: Hand, before: Totals, change: Totals) -> Iterator[str]:
        """The reasons for a `change`, in sentences.

        After an early end the first says how the hand stood, and `score` adds how it ended.
        """

    def change_at_all_pass(self, side: int, taken: int, before: Totals) -> Totals:
        """As `change` in an all-pass hand, where `side` ends the play with so much `taken`."""
        return (0, 0)

    def score(self, hand: Hand, before: Totals) -> Outcome:
        """The outcome of a hand whose play is over."""
        contract, side = hand.contract, side_of(hand.first_leader)
        taken = self.taken(hand, side)
        if contract:
            change = self.change(contract, taken, before, hand.auction.has_bid(1 - side))
        else:
            change = self.change_at_all_pass(side, taken, before)
        first, *more = self.story(hand, before, change)
        ending = [hand.early_end.told(contract)] if hand.early_end else []
        is_made = contract is not None and self.is_made(contract.bid, taken)
        return Outcome(is_made, change, (first, *ending, *more))

    def has_won(self, side: int, totals: Totals, made_bid: bool) -> bool:
        return totals[side] >= self.target

    def has_lost(self, side: int, totals: Totals) -> bool:
        return totals[side] <= -self.target

    def winner(self, totals: Totals, scored: int, bidders: int | None, made: bool) -> int | None:
        """The side that has won the match, given the totals after `scored` hands.

        An all-pass hand has no `bidders`: the higher total comes first, and a tie plays on.
        """
        if bidders is None:
            is_tie = totals[0] == totals[1]
            return None if is_tie else self.winner(totals, scored, totals.index(max(totals)), False)
        sides = (bidders, 1 - bidders)  # If both reach the target, the bidders win.
        for side in sides:
            if self.has_won(side, totals, made and side == bidders):
                return side
        for side in sides:
            if self.has_lost(side, totals):
                return 1 - side
        if 0 < self.hands <= scored and totals[0] != totals[1]:
            return totals.index(max(totals))
        return None
