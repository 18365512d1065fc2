"""Trying a discard, a trump or a card on imagined deals."""

from collections import defaultdict

from bots import appraisal, heuristics, kitty, pruning, steady
from bots.contract_masks import ContractMasks, contract_masks, masks_for_trump, masks_in_play
from bots.deals import REST, Deal
from bots.masks import POINT_STEP, mask_of
from bots.payoffs import Payoffs, is_made
from bots.position import SearchPosition, position_of
from bots.solver import Solver
from engine import (
    SEATS,
    Discard,
    Misere,
    Move,
    NameJoker,
    NameTrump,
    Phase,
    Play,
    Ranking,
    Text,
    View,
    side_of,
    spell_trump,
)

EXACT_SHARE = 0.15
"""How much an ending's exact value counts, beside `steady`'s result. It guards against better
play than that; given more weight it loses points, as nobody does see all four hands."""
NEAR_TRUMP = 2.0
"""How much less than the best a trump may be worth in 200, and still be tried."""


class CardEvaluator:
    """Values the moves of one turn after the auction, and counts the `work` that it takes."""

    def __init__(self, view: View, payoffs: Payoffs, effort: float) -> None:
        hand = view.state.hand
        assert view.seat is not None
        self._view, self._seat, self._bid = view, view.seat, hand.bid
        self._plain = mask_of(view.cards)
        self._now = position_of(view) if hand.phase is Phase.PLAY and hand.ranking else None
        """None until the discard is made and trump is known."""
        side = side_of(hand.first_leader)
        self._sign = 1 if side_of(view.seat) == side else -1
        if hand.contract:
            values = payoffs.under(hand.contract, hand.auction.has_bid(1 - side))
        else:
            values = payoffs.at_all_pass(side)
        self._payoffs = [self._sign * value for value in values]
        """As the bidders see them, or in an all-pass hand the side that led first."""
        solvable = 4 if effort >= 0.5 else 3  # The most tricks that can be solved on enough deals.
        is_ending = view.state.rules.hand_size - len(hand.tricks) <= solvable
        self._solver = Solver(self._payoffs) if is_ending else None
        self._is_open = self._bid == Misere(open=True)
        self._starts: dict[Move, SearchPosition] = {}
        self._taken: dict[Move, list[int]] = defaultdict(list)
        self._played = 0

    @property
    def work(self) -> int:
        return self._played + (self._solver.work if self._solver else 0)

    def candidates(self, usual: Move) -> list[Move]:
        """The moves worth trying, the usual one first."""
        view, now, moves = self._view, self._now, [usual]
        if view.state.hand.phase is Phase.DISCARD:
            for masks in self._likely_masks():
                discards = kitty.likely_discards(masks, masks.arrange(self._plain))
                moves += (Discard(masks.cards_in(cards)) for cards in discards)
        elif now is None:
            moves += (NameTrump(masks.ranking.trump) for masks in self._likely_masks())
        else:
            moves += (move for move in view.state.declarations if view.objection(move) is None)
            if isinstance(usual, Play):
                plays = now.distinct_plays(pruning.acceptable(now), now.masks.place(usual))
                moves += map(now.masks.play_at, plays)
        return list(dict.fromkeys(moves))

    def value(self, move: Move, deal: Deal) -> float:
        """What a move would be worth to this side, were the deal real."""
        if move not in self._starts:
            self._starts[move] = self._start(move)
        start = self._starts[move]
        position, arrange = start.copy(), start.masks.arrange
        position.hands = [arrange(cards) for cards in deal[:SEATS]]
        position.hands[self._seat] = start.hands[self._seat]
        if self._bid:  # In an all-pass hand nobody has seen the kitty.
            position.discard = start.discard or arrange(deal[REST])
        self._played += position.tricks_left * SEATS + position.waiting

        exact = self._solver.solve(position) if self._solver else None
        self._taken[move].append(taken := heuristics.play_out(position, self._is_open))
        value = self._payoffs[taken]
        return self._sign * (value if exact is None else value + EXACT_SHARE * (exact - value))

    def forget(self) -> None:
        """Let `explain` speak only of the deals tried from now on."""
        self._taken.clear()

    def explain(self, move: Move, rival: Move) -> str:
        """Compare two moves on the deals that both were tried on."""
        masks, other = self._starts[move].masks, Text(_instead(rival), ".")
        deals = min(len(self._taken[move]), len(self._taken[rival]))
        success, took = self._record(move, deals)
        rival_success, rival_took = self._record(rival, deals)

        if success - rival_success >= (0.05 if masks.counters else 0.015):
            fate = f"{'is made' if self._sign > 0 else 'fails'} {success:.0%} of the time"
            return Text(f"In likely deals the bid {fate}; {rival_success:.0%} ", other)
        gain = took - rival_took
        if masks.counters and gain * POINT_STEP >= 1:
            this, that = took * POINT_STEP, rival_took * POINT_STEP
            return Text(f"In likely deals your side averages {this:.0f} points; {that:.0f} ", other)
        if masks.counters and gain < 0 and self._sign > 0 and not success:
            return "The bid is lost: the fewer points you take, the less you subtract."
        if not masks.counters and not masks.misere and gain >= 0.1:
            this, that = took, rival_took
            return Text(f"In likely deals your side averages {this:.1f} tricks; {that:.1f} ", other)
        return Text("It is close, but in likely deals you do a little worse ", other)

    def _record(self, move: Move, deals: int) -> tuple[float, float]:
        """Over a move's first deals: how often this side had its way, and what it took."""
        rules, bid, taken = self._view.state.rules, self._bid, self._taken[move][:deals]
        made = sum(is_made(rules, bid, amount) for amount in taken) / deals if bid else 0.0
        mean = sum(taken) / deals
        return (made, mean) if self._sign > 0 else (1 - made, self._starts[move].masks.most - mean)

    def _likely_masks(self) -> list[ContractMasks]:
        """The contract's masks, or those of each trump that is worth trying."""
        rules = self._view.state.rules
        if self._view.state.hand.ranking:
            return [masks_in_play(self._view)]
        trumps = appraisal.trump_choices(rules)
        worths = {trump: appraisal.measure(rules, trump)(self._plain) for trump in trumps}
        least = max(worths.values()) - NEAR_TRUMP
        return [masks_for_trump(rules, trump) for trump in trumps if worths[trump] > least]

    def _start(self, move: Move) -> SearchPosition:
        """The position just after a move, with this seat's cards alone."""
        view, rules = self._view, self._view.state.rules
        plain, discard = self._plain, mask_of(view.discarded)
        match move:
            case Play() if self._now:
                position = self._now.copy()
                position.play(position.masks.place(move))
                return position
            case Play(card):
                masks = masks_for_trump(rules, card.suit)
            case NameTrump(trump):
                masks = masks_for_trump(rules, trump)
            case NameJoker(suit):
                masks = contract_masks(
                    rules, Ranking(None, joker_suit=suit), masks_in_play(view).misere
                )
            case _:
                assert isinstance(move, Discard)
                discard = mask_of(move.cards)
                plain ^= discard
                masks = steady.likely_masks(view, plain)
                if plain & masks.fatal_joker:
                    suit = kitty.joker_suit(masks.deck, plain)
                    masks = contract_masks(rules, Ranking(None, joker_suit=suit), True)
        hands = [masks.arrange(plain) if seat == self._seat else 0 for seat in range(SEATS)]
        position = SearchPosition(masks, self._seat, hands, masks.arrange(discard))
        if isinstance(move, Play):
            position.play(masks.place(move))
        return position


def _instead(move: Move) -> str:
    match move:
        case Play(_, names) if names:
            return f"calling {names.plural}"
        case Play(card):
            return Text("with ", card)
        case Discard(cards):
            return Text.of("if {} go", Text.of_cards(cards))
        case NameTrump(trump):
            return f"in {trump.plural if trump else spell_trump(trump)}"
    return Text("with ", move)
