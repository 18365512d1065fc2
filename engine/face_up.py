"""A hand played with every card known: for judging, replaying and matches between bots."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from engine.cards import Card, spell
from engine.errors import DealError, IllegalMove
from engine.events import Event, Moved
from engine.moves import Discard, Move
from engine.seats import SEATS
from engine.state import State
from engine.steps import Expose, Exposed, Give, Given
from engine.transitions import apply
from engine.view import View
from engine.words import Text


@dataclass(frozen=True, slots=True)
class FaceUp:
    """Always waiting for a player's move, or over: it hands out and exposes cards by itself."""

    start: State
    """The state before the deal."""
    dealt: tuple[frozenset[Card], ...]
    """By seat, before the kitty is taken."""
    kitty: frozenset[Card]
    state: State
    held: tuple[frozenset[Card], ...]
    """By seat, now."""
    discarded: frozenset[Card] = frozenset()
    moves: tuple[Move, ...] = ()
    events: tuple[Event, ...] = ()
    """What the last move, or the deal, brought about. A discard names its cards here."""

    @classmethod
    def deal(
        cls, start: State, dealt: Sequence[Iterable[Card]], kitty: Iterable[Card] | None = None
    ) -> "FaceUp":
        """Give each seat its cards. Unless it is given, the kitty is whatever is left.

        Raises `DealError` unless the hands and the kitty make the deck.
        """
        rules, hands = start.rules, [list(cards) for cards in dealt]
        if len(hands) != SEATS or any(len(hand) != rules.hand_size for hand in hands):
            raise DealError(f"A deal of {rules.game} is {SEATS} hands of {rules.hand_size} cards.")
        deck, cards = rules.card_set, [card for hand in hands for card in hand]
        rest = list(deck.difference(cards) if kitty is None else kitty)
        cards += rest
        if strangers := set(cards) - deck:
            raise DealError(Text("The deck for these rules has no ", Text.of_cards(strangers), "."))
        if twice := [card for card, count in Counter(cards).items() if count > 1]:
            raise DealError(Text.of("Dealt more than once: {}.", Text.of_cards(twice)))
        if missing := deck.difference(cards):
            raise DealError(Text.of("Missing from the deal: {}.", Text.of_cards(missing)))
        held = tuple(frozenset(hand) for hand in hands)
        state, events = apply(start, Given())
        return cls(start, held, frozenset(rest), state, held, events=events)

    @classmethod
    def from_deck(cls, start: State, deck: Sequence[Card]) -> "FaceUp":
        """Deal a shuffled deck as the dealer would."""
        hands, kitty = start.rules.layout(start.hand.dealer)
        return cls.deal(start, [[deck[i] for i in at] for at in hands], [deck[i] for i in kitty])

    def view(self, seat: int) -> View:
        """What one seat may know of this position, and no more."""
        contract = self.state.hand.contract
        if contract and contract.declarer == seat:
            return View(self.state, seat, self.held[seat], self.kitty, self.discarded)
        return View(self.state, seat, self.held[seat])

    def after(self, move: Move) -> "FaceUp":
        """Make the move for the seat on turn. Raises `IllegalMove` if it may not."""
        seat = self.state.turn
        if seat is None:
            raise IllegalMove("The hand is over.")
        self.view(seat).check(move)
        move = self.view(seat).completed(move)
        state, events = apply(self.state, move)
        held, discarded = list(self.held), self.discarded
        if isinstance(move, Discard):
            discarded, events = move.cards, (Moved(seat, move),)
        held[seat] -= state.hand.played | discarded

        match state.step:
            case Give():
                held[state.hand.declarer] |= self.kitty
                state, more = apply(state, Given())
            case Expose(declarer):
                state, more = apply(state, Exposed(held[declarer]))
            case _:
                more = ()
        moves, events = (*self.moves, move), events + more
        return FaceUp(
            self.start, self.dealt, self.kitty, state, tuple(held), discarded, moves, events
        )

    def history(self) -> Iterator["FaceUp"]:
        """This hand just after the deal, and after each of its moves."""
        position = FaceUp.deal(self.start, self.dealt, self.kitty)
        yield position
        for move in self.moves:
            position = position.after(move)
            yield position


def open_hand_json(face_up: FaceUp) -> dict[str, Any]:
    """The hand so far as plain data: what the audit and the replay write, and `judge` reads."""
    return unopened_hand_json(face_up.start, face_up.moves) | {
        "dealt": [spell(cards).split() for cards in face_up.dealt],
        "kitty": spell(face_up.kitty).split(),
    }


def unopened_hand_json(start: State, moves: Iterable[Move]) -> dict[str, Any]:
    """The same shape for a hand whose cards were never opened: `dealt` and `kitty` are null."""
    return {
        "game": start.rules.game,
        "rules": start.rules.settings,
        "before": list(start.totals),
        "scored": start.scored,
        "dealer": start.hand.dealer,
        "dealt": None,
        "kitty": None,
        "moves": [str(move) for move in moves],
    }
