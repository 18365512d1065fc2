"""200: bid for card points, then name trump."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import ClassVar, Literal

from engine.auction import Auction, Contract
from engine.cards import ACE, Card, Suit, in_order
from engine.errors import IllegalMove
from engine.hand import Hand, Manner, Outcome
from engine.moves import Bid, Call, Move, NameTrump, Pass, PointBid
from engine.options import choice, switch
from engine.rules import Rules, target_option
from engine.seats import SEATS, Totals, by_side, side_of
from engine.steps import Claim
from engine.words import Bidders, Text

POINTS = {ACE: 10, 10: 10, 5: 5}
ALL_POINTS = 100
MUST_BID_AT = 100

_TRADITIONAL = {"set-costs": "bid", "must-bid-at-100": "defenders", "lose": "if-other-not-negative"}


def card_points(cards: Iterable[Card]) -> int:
    """What cards are worth in 200: 10 for an ace or a ten, and 5 for a five."""
    return sum(POINTS.get(card.rank, 0) for card in cards)


@dataclass(frozen=True)
class TwoHundred(Rules):
    """The rules of 200. Each house rule is a field, with underscores for its hyphens."""

    game = "200"
    hand_size = 9
    counts = "points"
    presets: ClassVar[Mapping[str, Mapping[str, str]]] = {
        "standard": {},
        "traditional": _TRADITIONAL,
        "kitty": _TRADITIONAL | {"kitty": "on"},
    }
    usual_preset = "traditional"

    target: int = target_option(200)
    set_costs: Literal["taken", "bid"] = choice(
        {
            "taken": "Bidders who fall short subtract the points they took.",
            "bid": "Bidders who fall short subtract their bid.",
        }
    )
    must_bid_at_100: Literal["bidders", "defenders", "off"] = choice(
        {
            "bidders": "If the bidders had 100 or more before the hand, "
            "the defenders score only if one of them made a bid.",
            "defenders": "Defenders who had 100 or more before the hand "
            "score only if one of them made a bid.",
            "off": "Defenders never need a bid to score.",
        }
    )
    lose: Literal["always", "if-other-not-negative"] = choice(
        {
            "always": "A team that falls to the negative target loses at once.",
            "if-other-not-negative": "A team at the negative target loses "
            "only when the other team is at zero or above.",
        }
    )
    kitty: bool = switch(
        off="There are 36 cards and no kitty.",
        on="The sixes are added. The declarer takes a kitty of four and discards four "
        "before trump is set; points in the discard go to the defenders.",
    )
    no_trump: bool = switch(
        off="One suit is always trump.",
        on="The declarer may name no-trump.",
    )
    dealer_must_bid: bool = switch(
        off="If all four pass, the hand is thrown in.",
        on="If the first three players pass, the dealer must bid.",
    )
    least_bid: Literal["50", "55", "60", "65", "70", "75"] = choice(
        {
            str(points): Text.of("The lowest bid is {}.", PointBid(points))
            for points in range(50, 80, 5)
        }
    )
    auction: Literal["until-passed", "one-round"] = choice(
        {
            "until-passed": "The auction goes round until one player has bid "
            "and the other three have passed.",
            "one-round": "Each player calls only once.",
        }
    )

    # The deal

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        ranks = [rank for rank in range(5, ACE + 1) if rank != 6 or self.kitty]
        return in_order(Card(rank, suit) for suit in Suit for rank in ranks)

    @property
    def packets(self) -> tuple[tuple[int, int], ...]:
        return ((3, 0), (3, 0), (3, self.kitty_size))

    # The auction

    @cached_property
    def ladder(self) -> tuple[Bid, ...]:
        return tuple(PointBid(points) for points in range(int(self.least_bid), ALL_POINTS + 1, 5))

    def value(self, bid: Bid) -> int:
        assert isinstance(bid, PointBid)
        return bid.points

    def call_claim(self, auction: Auction, call: Call) -> Claim:
        if isinstance(call, Pass) and self.dealer_must_bid and len(auction.passed) == SEATS - 1:
            raise IllegalMove("After three passes the dealer must bid.")
        return Claim()

    def auction_is_over(self, auction: Auction) -> bool:
        all_called = self.auction == "one-round" and auction.has_gone_round
        return all_called or super().auction_is_over(auction)

    # The play

    def ranking_for(self, bid: Bid) -> None:
        return None

    def declarations(self, hand: Hand) -> dict[Move, Claim]:
        if hand.ranking is not None:
            return {}
        trumps = [*Suit, None] if self.no_trump else [*Suit]
        return {NameTrump(trump): Claim() for trump in trumps}

    # The score

    def taken(self, hand: Hand, side: int) -> int:
        return sum(card_points(trick.cards) for trick in hand.tricks_of(side)) + hand.rest_of(side)

    def rest_for(
        self, hand: Hand, side: int, held: frozenset[Card], discarded: frozenset[Card] | None
    ) -> int | None:
        rest = ALL_POINTS - self.taken(hand, 0) - self.taken(hand, 1)
        if side != side_of(hand.declarer) or not self.kitty:
            return rest  # The defenders have the discard too.
        if discarded is None and card_points(self.card_set - hand.played - held):
            return None
        return rest - card_points(discarded or ())

    @property
    def bidders_may_concede(self) -> bool:
        return self.set_costs == "bid"

    def score(self, hand: Hand, before: Totals) -> Outcome:
        outcome, contract = super().score(hand, before), hand.contract
        assert contract is not None
        if not self._leaving_costs_the_bid(hand):
            return outcome
        cost, defence = self.value(contract.bid), outcome.change[1 - contract.side]
        return replace(outcome, made=False, change=by_side(contract.side, -cost, defence))

    def _leaving_costs_the_bid(self, hand: Hand) -> bool:
        """Whether bidders who may not concede have forfeited: taking nothing must not pay."""
        end = hand.early_end
        if end is None or end.manner is not Manner.FORFEITED or self.bidders_may_concede:
            return False
        return side_of(end.seat) == side_of(hand.declarer)

    def must_bid(self, side: int, before: Totals) -> bool:
        """Whether `side`, should it defend, scores only if it has made a bid."""
        watched = {"bidders": before[1 - side], "defenders": before[side], "off": 0}
        return watched[self.must_bid_at_100] >= MUST_BID_AT

    def is_made(self, bid: Bid, taken: int) -> bool:
        return taken >= self.value(bid)

    def change(self, contract: Contract, taken: int, before: Totals, defenders_bid: bool) -> Totals:
        cost = self.value(contract.bid) if self.set_costs == "bid" else taken
        gain = taken if self.is_made(contract.bid, taken) else -cost
        is_shut_out = self.must_bid(1 - contract.side, before) and not defenders_bid
        return by_side(contract.side, gain, 0 if is_shut_out else ALL_POINTS - taken)

    def story(self, hand: Hand, before: Totals, change: Totals) -> Iterator[str]:
        assert hand.contract is not None
        bid, bidders, defenders = hand.contract.bid, hand.contract.side, 1 - hand.contract.side
        taken = self.taken(hand, bidders)
        is_made = self.is_made(bid, taken)
        result = "which they add" if is_made else f"so they subtract {-change[bidders]}"
        if hand.early_end is None:
            joint = "and" if is_made else "but"
            yield Text(Bidders(bidders), " bid ", bid, f" {joint} took {taken}, {result}.")
        else:
            so_far = f" and had taken {taken - hand.rest_of(bidders)}" if hand.tricks else ""
            yield Text(Bidders(bidders), " bid ", bid, f"{so_far}.")
            if self._leaving_costs_the_bid(hand):
                yield f"Leaving costs the bidders their bid, so they subtract {self.value(bid)}."
            else:
                yield f"The bidders end with {taken}, {result}."

        rest = ALL_POINTS - taken
        if discarded := rest - self.taken(hand, defenders):
            yield f"The discard held {discarded} points, which count for the defenders."
        if self.must_bid(defenders, before) and not hand.auction.has_bid(defenders):
            yield (
                f"The defenders took {rest} but score nothing: neither of them bid, "
                f"and the {self.must_bid_at_100} stood at {MUST_BID_AT} or more."
            )
        else:
            yield f"The defenders add the {rest} they took."

    def has_lost(self, side: int, totals: Totals) -> bool:
        spared = self.lose == "if-other-not-negative" and totals[1 - side] < 0
        return super().has_lost(side, totals) and not spared
