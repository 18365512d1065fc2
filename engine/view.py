"""All that one seat may know: the public state and its own cards."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from engine.cards import Card, in_order
from engine.early_ends import needs_discard
from engine.errors import IllegalMove
from engine.hand import Phase
from engine.moves import ClaimRest, Concede, Discard, Move, Pass
from engine.state import State
from engine.steps import Denial, Hide, Turn
from engine.words import Text


@dataclass(frozen=True, slots=True)
class View:
    """One seat's knowledge, and the moves open to it. Bots and screens get nothing else."""

    state: State
    seat: int | None
    """None for someone who only watches."""
    cards: frozenset[Card] = frozenset()
    """Held now."""
    kitty: frozenset[Card] = frozenset()
    """The cards that this seat took from the kitty, wherever they are now."""
    discarded: frozenset[Card] = frozenset()
    """The cards that this seat laid away."""

    @property
    def is_my_turn(self) -> bool:
        return self.seat is not None and self.state.turn == self.seat

    @property
    def legal_moves(self) -> tuple[Move, ...]:
        """Every move that `check` accepts but those of `may`, in written order, on our turn."""
        if not self.is_my_turn:
            return ()
        if self.state.hand.phase is Phase.DISCARD:
            choices = combinations(in_order(self.cards), self.state.rules.kitty_size)
            return tuple(Discard(frozenset(cards)) for cards in choices)
        return tuple(filter(self._can_prove, self._candidates()))

    @property
    def may(self) -> tuple[Move, ...]:
        """The claim and the concession, if this seat could end the hand with them now."""
        moves = (ClaimRest(), Concede()) if self.is_my_turn else ()
        return tuple(self.completed(move) for move in moves if not self.objection(move))

    def completed(self, move: Move) -> Move:
        """A claim with the cards that it shows. Any other move is whole already."""
        rules, hand, seat = self.state.rules, self.state.hand, self.seat
        if not isinstance(move, ClaimRest) or seat is None or not hand.is_played:
            return move
        is_shown = needs_discard(rules, hand, seat, self.cards)
        return ClaimRest(self.cards, self.discarded if is_shown else frozenset())

    def objection(self, move: Move) -> Text | None:
        """Why this seat may not make a move now, or None if it may."""
        try:
            self.check(move)
        except IllegalMove as error:
            return error.text
        return None

    def check(self, move: Move) -> None:
        """Raise `IllegalMove`, saying why, unless this seat may make the move now."""
        step = self.state.step
        if isinstance(step, (Turn, Hide)) and step.seat != self.seat:
            raise IllegalMove("It is not your turn.")
        if isinstance(step, Hide) and isinstance(move, Discard):
            if len(move.cards) != step.count:
                raise IllegalMove(f"Discard exactly {step.count} cards.")
            if missing := move.cards - self.cards:
                raise IllegalMove(Text.of("You do not hold {}.", Text.of_cards(missing)))
            return
        claim = self.state.claim(self.completed(move))
        if missing := frozenset(claim.shows) - self.cards:
            to_show = "For that you must show {}, which you do not hold."
            words = "You do not hold {}." if claim.spends else to_show
            raise IllegalMove(Text.of(words, Text.of_cards(missing)))
        for denial in claim.denials:
            if not denial.cards.isdisjoint(self.cards):
                raise IllegalMove(self._explain(denial, claim.shows))

    def _candidates(self) -> Iterator[Move]:
        rules, hand = self.state.rules, self.state.hand
        if hand.phase is Phase.AUCTION:
            yield Pass()
            yield from rules.bids_over(hand.auction)
        else:
            yield from self.state.declarations
            for card in in_order(self.cards):
                yield from rules.ways_to_play(hand, card)

    def _can_prove(self, move: Move) -> bool:
        try:
            return self.state.claim(move).is_true_of(self.cards)
        except IllegalMove:
            return False

    def _explain(self, denial: Denial, shown: tuple[Card, ...]) -> Text:
        """State the duty, and point out a card whose suit is not the one printed on it."""
        ranking, trick = self.state.hand.ranking, self.state.hand.trick
        assert ranking is not None and trick is not None
        obliging = denial.cards & self.cards
        misleading = [card for card in shown if card.suit == trick.led]
        if all(card.suit != trick.led for card in obliging):
            misleading += in_order(obliging)
        for card in misleading:
            suit = ranking.suit_of(card)
            if suit and suit != card.suit:
                words = "You must {}: the {} is a {} in this hand."
                return Text.of(words, denial.duty, card, suit.singular)
        return Text.of("You must {}.", denial.duty)
