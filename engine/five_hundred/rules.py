"""How 500 is dealt, bid, played and scored."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from typing import ClassVar, Literal

from engine.auction import Auction, Contract
from engine.cards import ACE, JOKER, Card, Suit, in_order
from engine.errors import IllegalMove
from engine.five_hundred import options as house
from engine.five_hundred.story import TRICK_VALUE, of_all_pass, of_contract
from engine.hand import Hand
from engine.moves import Bid, Call, Misere, Move, NameJoker, Play, TrickBid
from engine.rules import Rules
from engine.seats import Totals, by_side, clockwise_from, left_of, partner_of, side_of
from engine.steps import Claim, Denial
from engine.tricks import Ranking
from engine.words import Text

TRICKS = range(6, 11)
TRUMPS = (*Suit, None)
"""Lowest first."""
OPEN_MISERE_VALUE, SLAM_VALUE = 500, 250


@dataclass(frozen=True)
class FiveHundred(Rules):
    """The rules of 500. Each house rule is a field, with underscores for its hyphens."""

    game = "500"
    hand_size = 10
    counts = "tricks"
    presets: ClassVar[Mapping[str, Mapping[str, str]]] = house.PRESETS

    # Charters list options in this order, so a new one goes last.
    play_out: bool = house.PLAY_OUT
    defenders_score: bool = house.DEFENDERS_SCORE
    slam: bool = house.SLAM
    win: Literal["total", "by-bid"] = house.WIN
    misere: Literal["off", "after-seven", "any-time"] = house.MISERE
    open_misere: bool = house.OPEN_MISERE
    joker: Literal["only-trump", "names-suit", "leads-freely"] = house.JOKER
    no_trump_needs_joker: bool = house.NO_TRUMP_NEEDS_JOKER
    must_beat: bool = house.MUST_BEAT
    auction: Literal["until-passed", "one-round", "re-entry"] = house.AUCTION
    six: Literal["contract", "inkle"] = house.SIX
    deck: Literal["43", "45"] = house.DECK
    all_pass: Literal["throw-in", "no-trump"] = house.ALL_PASS
    misere_worth: Literal["250", "250-above-8S", "230", "210"] = house.MISERE_WORTH
    set: Literal["subtract", "to-defenders"] = house.SET
    defence_cap: bool = house.DEFENCE_CAP

    @property
    def idle_options(self) -> tuple[str, ...]:
        return ("misere-worth",) if self.misere == "off" else ()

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
            *_, above = house.MISERE_PLACES[self.misere_worth]
            bids.insert(bids.index(above), Misere())
        if self.open_misere:
            bids.insert(bids.index(TrickBid(10, Suit.HEARTS)), Misere(open=True))
        return tuple(bids)

    def value(self, bid: Bid) -> int:
        if isinstance(bid, Misere):
            return OPEN_MISERE_VALUE if bid.open else house.MISERE_PLACES[self.misere_worth][0]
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

    def new_auction(self, dealer: int) -> Auction:
        return Auction(dealer, has_re_entry=self.auction == "re-entry")

    def auction_is_over(self, auction: Auction) -> bool:
        all_called = self.auction == "one-round" and auction.has_gone_round
        return all_called or super().auction_is_over(auction)

    def contract_from(self, auction: Auction) -> Contract | None:
        only_an_inkle = self.six == "inkle" and _standing_tricks(auction) == 6
        return None if only_an_inkle else auction.standing

    @property
    def plays_all_pass(self) -> bool:
        return self.all_pass == "no-trump"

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
        if hand.is_all_pass or not self._joker_is_free(hand):
            return {}
        return {NameJoker(suit): Claim(shows=(JOKER,)) for suit in Suit}

    def ways_to_play(self, hand: Hand, card: Card) -> tuple[Play, ...]:
        if card != JOKER or hand.trick is not None or not self._joker_is_free(hand):
            return (Play(card),)
        led = {trick.led for trick in hand.tricks}
        suits = [suit for suit in Suit if suit not in led]
        if self.joker == "leads-freely" or (not suits and len(hand.tricks) == self.hand_size - 1):
            suits = list(Suit)
        return tuple(Play(JOKER, suit) for suit in suits)

    def check_play(self, hand: Hand, play: Play) -> None:
        ways = self.ways_to_play(hand, play.card)
        if play in ways:
            return
        if not ways:
            raise IllegalMove("Every suit has been led: the joker may lead only the last trick.")
        if ways[0].names:
            which = "" if self.joker == "leads-freely" else " that has not been led"
            raise IllegalMove(
                Text(f"A led joker names a suit{which}: ", Text(" or ").join(ways), ".")
            )
        super().check_play(hand, play)

    def denials(self, hand: Hand, card: Card) -> tuple[Denial, ...]:
        trick, ranking = hand.trick, hand.ranking
        assert trick is not None and ranking is not None
        off_suit = super().denials(hand, card)
        if isinstance(hand.bid, Misere):
            is_forced = self.joker == "names-suit" and self._joker_is_free(hand)
            if off_suit and card != JOKER and is_forced:
                duty = "play the joker when you cannot follow suit at misère"
                return (*off_suit, Denial(frozenset({JOKER}) - hand.played, duty))
        elif self.must_beat and not off_suit and not trick.is_topped_by(card, ranking):
            higher = frozenset(c for c in self.followers(hand) if trick.is_topped_by(c, ranking))
            return (Denial(higher, _duty_to_beat(trick.winning_card)),)
        return off_suit

    def _joker_is_free(self, hand: Hand) -> bool:
        """Whether the joker belongs to no suit, but can be made to name one."""
        assert hand.ranking is not None
        return self.joker != "only-trump" and hand.ranking.suit_of(JOKER) is None

    def exposes_declarer(self, hand: Hand) -> bool:
        return hand.bid == Misere(open=True) and len(hand.tricks) == 1

    def play_is_over(self, hand: Hand) -> bool:
        taken = self.taken(hand, side_of(hand.first_leader))
        to_come = self.hand_size - len(hand.tricks)
        match hand.bid:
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
        bid, to_come = hand.bid, self.hand_size - len(hand.tricks)
        if self.play_out or not isinstance(bid, TrickBid):
            return to_come
        enough = bid.tricks if side == side_of(hand.declarer) else self.hand_size + 1 - bid.tricks
        return enough - self.taken(hand, side)

    def is_made(self, bid: Bid, taken: int) -> bool:
        return taken >= bid.tricks if isinstance(bid, TrickBid) else taken == 0

    def change(self, contract: Contract, taken: int, before: Totals, defenders_bid: bool) -> Totals:
        bid = contract.bid
        # Defenders score only where the hand is played out, so they have every other trick.
        is_paid = self.defenders_score and isinstance(bid, TrickBid)
        defence = self._for_tricks((self.hand_size - taken) * is_paid, before[1 - contract.side])
        gain = self.value(bid)
        if self.is_made(bid, taken):
            is_slam = self.slam and taken == self.hand_size
            return by_side(contract.side, max(gain, SLAM_VALUE * is_slam), defence)
        if self.set == "to-defenders":
            return by_side(contract.side, 0, defence + gain)
        return by_side(contract.side, -gain, defence)

    def change_at_all_pass(self, side: int, taken: int, before: Totals) -> Totals:
        others = self._for_tricks(self.hand_size - taken, before[1 - side])
        return by_side(side, self._for_tricks(taken, before[side]), others)

    def _for_tricks(self, tricks: int, total: int) -> int:
        """What a side that has no bid to make adds to its total."""
        points, room = TRICK_VALUE * tricks, max(0, self.target - TRICK_VALUE - total)
        return min(points, room) if self.defence_cap else points

    def story(self, hand: Hand, before: Totals, change: Totals) -> Iterator[str]:
        if hand.is_all_pass:
            return of_all_pass(self, hand, change)
        return of_contract(self, hand, change, self.defenders_score)

    def has_won(self, side: int, totals: Totals, made_bid: bool) -> bool:
        return super().has_won(side, totals, made_bid) and (made_bid or self.win == "total")


@cache  # Every legal move and every play asks, and few are refused.
def _duty_to_beat(card: Card) -> Text:
    return Text("beat the ", card)


def _standing_tricks(auction: Auction) -> int | None:
    standing = auction.standing
    return standing.bid.tricks if standing and isinstance(standing.bid, TrickBid) else None
