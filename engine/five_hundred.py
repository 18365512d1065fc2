"""500: bid for tricks, with a kitty, bowers and a joker."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import ClassVar, Literal

from engine.auction import Auction, Contract
from engine.cards import ACE, JOKER, Card, Suit, in_order
from engine.errors import IllegalMove
from engine.hand import Hand
from engine.moves import Bid, Call, Misere, Move, NameJoker, Play, TrickBid
from engine.options import choice, switch
from engine.rules import Rules
from engine.seats import SEATS, Totals, by_side, clockwise_from, left_of, partner_of
from engine.steps import Claim, Denial
from engine.tricks import Ranking
from engine.words import Bidders, Text

TRICKS = range(6, 11)
TRUMPS = (*Suit, None)
"""Lowest first."""
MISERE_VALUE, OPEN_MISERE_VALUE, SLAM_VALUE, DEFENDERS_TRICK_VALUE = 250, 500, 250, 10

_MISERE = Text.of(
    "Misère (lose every trick, alone) is worth 250, ranks between {} and {}, and ",
    TrickBid(7, None),
    TrickBid(8, Suit.SPADES),
)
_AUSTRALIAN = {
    "play-out": "on",
    "defenders-score": "on",
    "slam": "on",
    "win": "by-bid",
    "misere": "after-seven",
    "open-misere": "on",
    "joker": "names-suit",
}


@dataclass(frozen=True)
class FiveHundred(Rules):
    """The rules of 500. Each house rule is a field, with underscores for its hyphens."""

    game = "500"
    hand_size = 10
    counts = "tricks"
    presets: ClassVar[Mapping[str, Mapping[str, str]]] = {
        "standard": {},
        "australian": _AUSTRALIAN,
        "american": _AUSTRALIAN
        | {"misere": "any-time", "auction": "one-round", "six": "inkle", "deck": "45"},
    }

    play_out: bool = switch(
        off="Play stops as soon as the bid is made or can no longer be made.",
        on="All ten tricks are played, unless a misère is lost first.",
    )
    defenders_score: bool = switch(
        off="Defenders score nothing.",
        on="Defenders add 10 for each trick they take, except against misère.",
        needs=("play-out", "on"),
    )
    slam: bool = switch(
        off="Tricks beyond the bid score nothing.",
        on="All ten tricks on a bid worth under 250 score 250; other extra tricks score nothing.",
        needs=("play-out", "on"),
    )
    win: Literal["total", "by-bid"] = choice(
        {
            "total": "Any team that reaches the target wins; if both do, the bidders win.",
            "by-bid": "The target, or more, wins only for a team that has just made its bid.",
        }
    )
    misere: Literal["off", "after-seven", "any-time"] = choice(
        {
            "off": "There is no plain misère.",
            "after-seven": Text(_MISERE, "may be bid only over a bid of seven."),
            "any-time": Text(_MISERE, "needs no earlier bid."),
        },
        needs=("joker", "names-suit"),
    )
    open_misere: bool = switch(
        off="There is no open misère.",
        on=Text.of(
            "Open misère (lose every trick, alone, with your cards face up after the first) "
            "is worth 500, ranks between {} and {}, and needs no earlier bid.",
            TrickBid(10, Suit.DIAMONDS),
            TrickBid(10, Suit.HEARTS),
        ),
        needs=("joker", "names-suit"),
    )
    joker: Literal["only-trump", "names-suit"] = choice(
        {
            "only-trump": "At no-trump the joker is the only trump, and always wins: play it when "
            "you cannot follow suit, or lead it and the others play anything.",
            "names-suit": "Without trumps, a declarer who holds the joker may name its suit "
            "before the first lead. Otherwise it wins any trick: lead it naming a suit not yet "
            "led, or play it when you cannot follow suit.",
        }
    )
    no_trump_needs_joker: bool = switch(
        off="Anyone may bid no-trump.",
        on="To bid no-trump you must show the joker.",
    )
    must_beat: bool = switch(
        off="You never have to beat the trick.",
        on="If you can follow suit with a card that tops the trick, you must, except at misère.",
    )
    auction: Literal["until-passed", "one-round"] = choice(
        {
            "until-passed": "The auction goes round until one player has bid "
            "and the other three have passed.",
            "one-round": "Each player calls only once.",
        }
    )
    six: Literal["contract", "inkle"] = choice(
        {
            "contract": "A bid of six is a contract like any other.",
            "inkle": "A bid of six is only a signal: just the first two players may make one, "
            "and if nobody bids higher the hand is thrown in.",
        }
    )
    deck: Literal["43", "45"] = choice(
        {
            "43": "There are 43 cards, and the kitty and the discard are three.",
            "45": "The black fours are added, and the kitty and the discard are five cards.",
        }
    )

    # The deal

    @cached_property
    def cards(self) -> tuple[Card, ...]:
        def lowest(suit: Suit) -> int:
            return 4 if suit.is_red or self.deck == "45" else 5

        suited = (Card(rank, suit) for suit in Suit for rank in range(lowest(suit), ACE + 1))
        return in_order([*suited, JOKER])

    @property
    def packets(self) -> tuple[tuple[int, int], ...]:
        return ((3, self.kitty_size), (4, 0), (3, 0))

    # The auction

    @cached_property
    def ladder(self) -> tuple[Bid, ...]:
        bids: list[Bid] = [TrickBid(tricks, trump) for tricks in TRICKS for trump in TRUMPS]
        if self.misere != "off":
            bids.insert(bids.index(TrickBid(8, Suit.SPADES)), Misere())
        if self.open_misere:
            bids.insert(bids.index(TrickBid(10, Suit.HEARTS)), Misere(open=True))
        return tuple(bids)

    def value(self, bid: Bid) -> int:
        if isinstance(bid, Misere):
            return OPEN_MISERE_VALUE if bid.open else MISERE_VALUE
        assert isinstance(bid, TrickBid)
        return 40 + 100 * (bid.tricks - 6) + 20 * TRUMPS.index(bid.trump)

    def call_claim(self, auction: Auction, call: Call) -> Claim:
        if call == Misere() and self.misere == "after-seven" and _standing_tricks(auction) != 7:
            raise IllegalMove("Misère may be bid only over a bid of seven.")
        if isinstance(call, TrickBid):
            first_two = clockwise_from(left_of(auction.dealer))[:2]
            if call.tricks == 6 and self.six == "inkle" and auction.turn not in first_two:
                raise IllegalMove("Only the first two players to call may bid six.")
            if call.trump is None and self.no_trump_needs_joker:
                return Claim(shows=(JOKER,))
        return Claim()

    def auction_is_over(self, auction: Auction) -> bool:
        all_called = self.auction == "one-round" and len(auction.calls) == SEATS
        return all_called or super().auction_is_over(auction)

    def contract_from(self, auction: Auction) -> Contract | None:
        only_an_inkle = self.six == "inkle" and _standing_tricks(auction) == 6
        return None if only_an_inkle else auction.standing

    def warning(self, cards: frozenset[Card], move: Move) -> str | None:
        if isinstance(move, TrickBid) and move.trump is None and JOKER not in cards:
            return "You do not hold the joker, and at no-trump it can take any trick from you."
        return None

    # The play

    def ranking_for(self, bid: Bid) -> Ranking:
        trump = bid.trump if isinstance(bid, TrickBid) else None
        return Ranking(trump, bowers=trump is not None)

    def sits_out(self, contract: Contract) -> int | None:
        return partner_of(contract.declarer) if isinstance(contract.bid, Misere) else None

    def declarations(self, hand: Hand) -> dict[Move, Claim]:
        if not self._joker_is_free(hand):
            return {}
        return {NameJoker(suit): Claim(shows=(JOKER,)) for suit in Suit}

    def ways_to_play(self, hand: Hand, card: Card) -> tuple[Play, ...]:
        if card != JOKER or hand.trick is not None or not self._joker_is_free(hand):
            return (Play(card),)
        led = {trick.led for trick in hand.tricks}
        suits = [suit for suit in Suit if suit not in led]
        if not suits and len(hand.tricks) == self.hand_size - 1:
            suits = list(Suit)
        return tuple(Play(JOKER, suit) for suit in suits)

    def check_play(self, hand: Hand, play: Play) -> None:
        ways = self.ways_to_play(hand, play.card)
        if play in ways:
            return
        if not ways:
            raise IllegalMove("Every suit has been led: the joker may lead only the last trick.")
        if ways[0].names:
            words = "A led joker names a suit that has not been led: {}."
            raise IllegalMove(Text.of(words, Text(" or ").join(ways)))
        super().check_play(hand, play)

    def denials(self, hand: Hand, card: Card) -> tuple[Denial, ...]:
        trick, ranking = hand.trick, hand.ranking
        assert trick is not None and ranking is not None
        off_suit = super().denials(hand, card)
        if _is_misere(hand):
            if off_suit and card != JOKER and self._joker_is_free(hand):
                duty = "play the joker when you cannot follow suit at misère"
                return (*off_suit, Denial(frozenset({JOKER}) - hand.played, duty))
        elif self.must_beat and not off_suit and not trick.is_topped_by(card, ranking):
            higher = frozenset(c for c in self.followers(hand) if trick.is_topped_by(c, ranking))
            return (Denial(higher, _duty_to_beat(trick.winning_card)),)
        return off_suit

    def _joker_is_free(self, hand: Hand) -> bool:
        """Whether the joker belongs to no suit, but can be made to name one."""
        assert hand.ranking is not None
        return self.joker == "names-suit" and hand.ranking.suit_of(JOKER) is None

    def exposes_declarer(self, hand: Hand) -> bool:
        assert hand.contract is not None
        return hand.contract.bid == Misere(open=True) and len(hand.tricks) == 1

    def play_is_over(self, hand: Hand) -> bool:
        assert hand.contract is not None
        taken, to_come = self.taken(hand, hand.contract.side), self.hand_size - len(hand.tricks)
        match hand.contract.bid:
            case Misere():
                return taken > 0 or to_come == 0
            case TrickBid(tricks) if not self.play_out:
                return taken >= tricks or taken + to_come < tricks
        return to_come == 0

    # The score

    def taken(self, hand: Hand, side: int) -> int:
        return len(hand.tricks_of(side)) + hand.rest_of(side)

    def rest_for(
        self, hand: Hand, side: int, held: frozenset[Card], discarded: frozenset[Card] | None
    ) -> int:
        assert hand.contract is not None
        bid, to_come = hand.contract.bid, self.hand_size - len(hand.tricks)
        if self.play_out or not isinstance(bid, TrickBid):
            return to_come
        enough = bid.tricks if side == hand.contract.side else self.hand_size + 1 - bid.tricks
        return enough - self.taken(hand, side)

    def is_made(self, bid: Bid, taken: int) -> bool:
        return taken >= bid.tricks if isinstance(bid, TrickBid) else taken == 0

    def change(self, contract: Contract, taken: int, before: Totals, defenders_bid: bool) -> Totals:
        bid = contract.bid
        gain = self.value(bid)
        if not self.is_made(bid, taken):
            gain = -gain
        elif self.slam and taken == self.hand_size:
            gain = max(gain, SLAM_VALUE)
        # Defenders score only where the hand is played out, so they have every other trick.
        is_paid = self.defenders_score and isinstance(bid, TrickBid)
        defence = DEFENDERS_TRICK_VALUE * (self.hand_size - taken) if is_paid else 0
        return by_side(contract.side, gain, defence)

    def story(self, hand: Hand, before: Totals, change: Totals) -> Iterator[str]:
        assert hand.contract is not None
        bid, bidders = hand.contract.bid, hand.contract.side
        taken, played = len(hand.tricks_of(bidders)), len(hand.tricks)
        if isinstance(bid, TrickBid):
            so_far = f" and took {taken} of the {played} played" if played else ""
            deed = f" needed {bid.tricks} tricks{so_far}."
        elif hand.early_end:
            deed = " had to lose every trick."
        else:
            deed = f" had to lose every trick, and {'won one' if taken else 'did'}."
        yield Text(Bidders(bidders), deed)

        gain, defence = change[bidders], change[1 - bidders]
        who = "The bidders" if hand.early_end else "They"  # The defenders may just have been named.
        if gain > self.value(bid):
            yield f"All ten tricks are a slam: {who.lower()} add {gain}."
        else:
            yield f"{who} {'add' if gain > 0 else 'subtract'} {abs(gain)}, the value of their bid."
        if defence:
            yield f"The defenders add {DEFENDERS_TRICK_VALUE} a trick: {defence}."

    def has_won(self, side: int, totals: Totals, made_bid: bool) -> bool:
        return super().has_won(side, totals, made_bid) and (made_bid or self.win == "total")


@cache  # Every legal move and every play asks, and few are refused.
def _duty_to_beat(card: Card) -> Text:
    return Text("beat the ", card)


def _standing_tricks(auction: Auction) -> int | None:
    standing = auction.standing
    return standing.bid.tricks if standing and isinstance(standing.bid, TrickBid) else None


def _is_misere(hand: Hand) -> bool:
    return hand.contract is not None and isinstance(hand.contract.bid, Misere)
