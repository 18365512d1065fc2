"""Trying a discard, a trump or a card on imagined deals."""

from collections import defaultdict

from bots import appraisal, habits, kitty, manners, steady
from bots.deals import REST, Deal
from bots.masks import POINT_STEP, mask_of
from bots.position import Position, position_of
from bots.solver import Solver
from bots.stakes import Stakes, is_made
from bots.terms import Terms, terms_for, terms_of, terms_with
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
"""How much an ending's exact value counts, beside its value by habit. It guards against better
play than habit's; given more weight it loses points, as nobody does see all four hands."""
NEAR_TRUMP = 2.0
"""How much less than the best a trump may be worth in 200, and still be tried."""


def solvable_tricks(effort: float) -> int:
    """The longest ending that can be solved on enough deals."""
    return 4 if effort >= 0.5 else 3


class CardTrials:
    """The trials of one turn after the auction. It counts the `work` that they take."""

    def __init__(self, view: View, stakes: Stakes, effort: float) -> None:
        hand = view.state.hand
        assert view.seat is not None and hand.contract is not None
        self._view, self._seat, self._bid = view, view.seat, hand.contract.bid
        self._plain = mask_of(view.cards)
        self._now = position_of(view) if hand.phase is Phase.PLAY and hand.ranking else None
        """None until the discard is made and trump is known."""
        self._sign = 1 if side_of(view.seat) == hand.contract.side else -1
        payoffs = stakes.payoffs(hand.contract, hand.auction.has_bid(1 - hand.contract.side))
        self._payoffs = [self._sign * payoff for payoff in payoffs]
        """As the bidders see them."""
        is_ending = view.state.rules.hand_size - len(hand.tricks) <= solvable_tricks(effort)
        self._solver = Solver(self._payoffs) if is_ending else None
        self._is_open = self._bid == Misere(open=True)
        self._starts: dict[Move, Position] = {}
        self._taken: dict[Move, list[int]] = defaultdict(list)
        self._played = 0

    @property
    def work(self) -> int:
        return self._played + (self._solver.work if self._solver else 0)

    def candidates(self, habit: Move) -> list[Move]:
        """The moves worth trying, the habitual one first."""
        view, now, moves = self._view, self._now, [habit]
        if view.state.hand.phase is Phase.DISCARD:
            for terms in self._likely_terms():
                discards = kitty.likely_discards(terms, terms.arrange(self._plain))
                moves += (Discard(terms.cards(cards)) for cards in discards)
        elif now is None:
            moves += (NameTrump(terms.ranking.trump) for terms in self._likely_terms())
        else:
            moves += (move for move in view.state.declarations if view.objection(move) is None)
            if isinstance(habit, Play):
                plays = now.distinct_plays(manners.acceptable(now), now.terms.place(habit))
                moves += map(now.terms.play_at, plays)
        return list(dict.fromkeys(moves))

    def value(self, move: Move, deal: Deal) -> float:
        """What a move would be worth to this side, were the deal real."""
        if move not in self._starts:
            self._starts[move] = self._start(move)
        start = self._starts[move]
        position, arrange = start.copy(), start.terms.arrange
        position.hands = [arrange(cards) for cards in deal[:SEATS]]
        position.hands[self._seat] = start.hands[self._seat]
        position.discard = start.discard or arrange(deal[REST])
        self._played += position.tricks_left * SEATS + position.waiting

        exact = self._solver.solve(position) if self._solver else None
        self._taken[move].append(taken := habits.play_out(position, self._is_open))
        value = self._payoffs[taken]
        return self._sign * (value if exact is None else value + EXACT_SHARE * (exact - value))

    def forget(self) -> None:
        """Let `explain` speak only of the deals tried from now on."""
        self._taken.clear()

    def explain(self, move: Move, rival: Move) -> str:
        """Compare two moves on the deals that both were tried on."""
        terms, other = self._starts[move].terms, Text(_instead(rival), ".")
        deals = min(len(self._taken[move]), len(self._taken[rival]))
        success, took = self._record(move, deals)
        rival_success, rival_took = self._record(rival, deals)

        if success - rival_success >= (0.05 if terms.counters else 0.015):
            fate = f"{'is made' if self._sign > 0 else 'fails'} {success:.0%} of the time"
            return Text(f"In likely deals the bid {fate}; {rival_success:.0%} ", other)
        gain = took - rival_took
        if terms.counters and gain * POINT_STEP >= 1:
            this, that = took * POINT_STEP, rival_took * POINT_STEP
            return Text(f"In likely deals your side averages {this:.0f} points; {that:.0f} ", other)
        if terms.counters and gain < 0 and self._sign > 0 and not success:
            return "The bid is lost: the fewer points you take, the less you subtract."
        if not terms.counters and not terms.misere and gain >= 0.1:
            this, that = took, rival_took
            return Text(f"In likely deals your side averages {this:.1f} tricks; {that:.1f} ", other)
        return Text("It is close, but in likely deals you do a little worse ", other)

    def _record(self, move: Move, deals: int) -> tuple[float, float]:
        """Over a move's first deals: how often this side had its way, and what it took."""
        rules, taken = self._view.state.rules, self._taken[move][:deals]
        made = sum(is_made(rules, self._bid, amount) for amount in taken) / deals
        mean = sum(taken) / deals
        return (made, mean) if self._sign > 0 else (1 - made, self._starts[move].terms.most - mean)

    def _likely_terms(self) -> list[Terms]:
        """The terms of play, or those of each trump that is worth trying."""
        rules = self._view.state.rules
        if self._view.state.hand.ranking:
            return [terms_of(self._view)]
        trumps = appraisal.trump_choices(rules)
        worths = {trump: appraisal.measure(rules, trump)(self._plain) for trump in trumps}
        least = max(worths.values()) - NEAR_TRUMP
        return [terms_with(rules, trump) for trump in trumps if worths[trump] > least]

    def _start(self, move: Move) -> Position:
        """The position just after a move, with this seat's cards alone."""
        view, rules = self._view, self._view.state.rules
        plain, discard = self._plain, mask_of(view.discarded)
        match move:
            case Play() if self._now:
                position = self._now.copy()
                position.play(position.terms.place(move))
                return position
            case Play(card):
                terms = terms_with(rules, card.suit)
            case NameTrump(trump):
                terms = terms_with(rules, trump)
            case NameJoker(suit):
                terms = terms_for(rules, Ranking(None, joker_suit=suit), terms_of(view).misere)
            case _:
                assert isinstance(move, Discard)
                discard = mask_of(move.cards)
                plain ^= discard
                terms = steady.likely_terms(view, plain)
                if plain & terms.forced_joker:
                    suit = kitty.joker_suit(terms.deck, plain)
                    terms = terms_for(rules, Ranking(None, joker_suit=suit), True)
        hands = [terms.arrange(plain) if seat == self._seat else 0 for seat in range(SEATS)]
        position = Position(terms, self._seat, hands, terms.arrange(discard))
        if isinstance(move, Play):
            position.play(terms.place(move))
        return position


def _instead(move: Move) -> str:
    match move:
        case Play(card):
            return Text("with ", card)
        case Discard(cards):
            return Text.of("if {} go", Text.of_cards(cards))
        case NameTrump(trump):
            return f"in {trump.plural if trump else spell_trump(trump)}"
    return Text("with ", move)
