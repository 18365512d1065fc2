"""A match as everyone at the table knows it, and what it is waiting for."""

from dataclasses import dataclass

from engine.cards import in_order
from engine.early_ends import claimed, conceded
from engine.errors import IllegalMove
from engine.hand import EarlyEnd, Hand, Phase
from engine.moves import Call, ClaimRest, Concede, Move, NameJoker, NameTrump, Pass, Play
from engine.rules import Rules
from engine.seats import SEATS, Totals, clockwise_from, left_of
from engine.steps import Claim, Done, Expose, Give, Hide, Step, Turn
from engine.words import Text


@dataclass(frozen=True, slots=True)
class State:
    """Public knowledge only, so every peer holds an equal one."""

    rules: Rules
    hand: Hand
    totals: Totals
    number: int
    """This hand's number, from 1, counting those thrown in."""
    scored: int
    """How many hands have been scored."""
    winner: int | None = None
    """The side that has won the match."""

    @classmethod
    def new(
        cls, rules: Rules, dealer: int, totals: Totals = (0, 0), number: int = 1, scored: int = 0
    ) -> "State":
        """A hand about to be dealt."""
        return cls(rules, Hand(rules.new_auction(dealer)), totals, number, scored)

    def next_deal(self) -> "State":
        """The hand after this one. If this one is not over it is void, and is dealt again."""
        dealer, number = self.hand.dealer, self.number
        if self.hand.phase is Phase.OVER:
            dealer, number = left_of(dealer), number + 1
        return State.new(self.rules, dealer, self.totals, number, self.scored)

    @property
    def shufflers(self) -> tuple[int, ...]:
        """The dealer shuffles first and the dealer's right-hand neighbour last: that is the cut."""
        return clockwise_from(self.hand.dealer)

    @property
    def step(self) -> Step:
        """What must happen next. `apply` takes the answer."""
        hand = self.hand
        match hand.phase:
            case Phase.PLAY:
                return Turn(hand.to_play)
            case Phase.AUCTION:
                return Turn(hand.auction.turn)
            case Phase.DEAL:
                return Give(self.rules.layout(hand.dealer).hands)
            case Phase.KITTY:
                kitty = self.rules.layout(hand.dealer).kitty
                return Give(tuple(kitty if seat == hand.declarer else () for seat in range(SEATS)))
            case Phase.DISCARD:
                return Hide(hand.declarer, self.rules.kitty_size)
            case Phase.EXPOSE:
                return Expose(hand.declarer)
            case Phase.OVER:
                return Done()

    @property
    def turn(self) -> int | None:
        """The seat that has a choice to make, if any has."""
        step = self.step
        return step.seat if isinstance(step, (Turn, Hide)) else None

    @property
    def declarations(self) -> dict[Move, Claim]:
        """What may be announced now instead of leading."""
        before_first_lead = self.hand.phase is Phase.PLAY and not self.hand.played
        return self.rules.declarations(self.hand) if before_first_lead else {}

    def cards_held(self, seat: int) -> int:
        """How many cards a seat holds, which anyone can count."""
        hand = self.hand
        if hand.phase is Phase.DEAL:
            return 0
        played = sum(player == seat for trick in hand.all_tricks for player, _ in trick.plays)
        with_kitty = hand.phase is Phase.DISCARD and self.turn == seat
        return self.rules.hand_size - played + with_kitty * self.rules.kitty_size

    def claim(self, move: Move) -> Claim:
        """What the seat on turn would have to prove about its cards to make this public move.

        Raises `IllegalMove` if no cards at all would allow it.
        """
        if isinstance(move, ClaimRest | Concede) and self.turn is not None:
            self.early_end(move)
            return Claim(shows=in_order(move.cards)) if isinstance(move, ClaimRest) else Claim()
        match self.hand.phase:
            case Phase.PLAY if isinstance(move, Play):
                return self._play_claim(move)
            case Phase.AUCTION if isinstance(move, Call):
                return self._call_claim(move)
            case Phase.AUCTION:
                raise IllegalMove("The auction is not over: bid or pass.")
            case Phase.DISCARD:
                raise IllegalMove(f"Discard {self.rules.kitty_size} cards first.")
            case Phase.PLAY if move in (declarations := self.declarations):
                return declarations[move]
            case Phase.PLAY if isinstance(move, NameTrump | NameJoker):
                raise IllegalMove(Text.of("The rules do not allow {} now: play a card.", move))
            case Phase.PLAY:
                raise IllegalMove("It is time to play a card.")
            case Phase.OVER:
                raise IllegalMove("The hand is over.")
        raise IllegalMove("It is nobody's turn yet.")

    def early_end(self, move: ClaimRest | Concede) -> EarlyEnd:
        """What this move by the seat on turn would come to. Raises `IllegalMove`."""
        seat = self.turn
        assert seat is not None
        if isinstance(move, ClaimRest):
            return claimed(self.rules, self.hand, seat, move)
        return conceded(self.rules, self.hand, seat)

    def _call_claim(self, call: Call) -> Claim:
        auction, ladder, rungs = self.hand.auction, self.rules.ladder, self.rules.rungs
        if not isinstance(call, Pass):
            if call not in rungs:
                words = "These rules have no bid of {}: bids go {}, {} and so on to {}."
                raise IllegalMove(Text.of(words, call, ladder[0], ladder[1], ladder[-1]))
            standing = auction.standing
            if standing and rungs[call] <= rungs[standing.bid]:
                raise IllegalMove(Text.of("Bid more than {}, or pass.", standing.bid))
        return self.rules.call_claim(auction, call)

    def _play_claim(self, play: Play) -> Claim:
        hand, card = self.hand, play.card
        if card not in self.rules.card_set:
            raise IllegalMove(Text.of("There is no {} in this deck.", card))
        if card in hand.played:
            raise IllegalMove(Text.of("The {} has been played already.", card))
        self.rules.check_play(hand, play)
        denials = self.rules.denials(hand, card) if hand.trick else ()
        return Claim(shows=(card,), spends=True, denials=denials)
