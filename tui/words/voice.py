"""How people, sides and their results are spoken of."""

from collections.abc import Callable
from dataclasses import dataclass

from engine import (
    SIDES,
    State,
    counted,
    side_of,
)
from tui.words.cards import call_name


@dataclass(frozen=True, slots=True)
class Voice:
    """Speaks of the table to whoever sits in `seat`, or to an onlooker."""

    names: tuple[str, ...]
    seat: int | None = None

    @property
    def sides(self) -> tuple[int, int]:
        """The listener's side first."""
        own = side_of(self.seat or 0)
        return own, 1 - own

    def who(self, seat: int) -> str:
        return "You" if seat == self.seat else self.whom(seat)

    def whom(self, seat: int) -> str:
        if seat == self.seat:
            return "you"
        name = self.names[seat]
        return f'"{name}"' if name.casefold() == "you" else name

    def does(self, seat: int, verb: str) -> str:
        """Such as "You lead" or "Ana leads"."""
        if seat == self.seat:
            return f"You {verb}"
        return f"{self.who(seat)} {verb}{'es' if verb.endswith('s') else 's'}"

    def side(self, side: int) -> str:
        """A short label."""
        return " & ".join(self.side_in_lines(side))

    def side_in_lines(self, side: int) -> list[str]:
        if self.seat is None:
            return [self.names[seat] for seat in SIDES[side]]
        return ["We" if side == side_of(self.seat) else "They"]

    def pair(self, side: int, naming: Callable[[int], str] | None = None) -> str:
        """Such as "You and Ana"."""
        seats = sorted(SIDES[side], key=lambda seat: seat != self.seat)
        return " and ".join(map(naming or self.who, seats))

    def result(self, state: State) -> str:
        """One line on a finished hand."""
        contract, outcome = state.hand.contract, state.hand.outcome
        if contract is None or outcome is None:
            return f"Hand {state.number} is thrown in"
        how = "made" if outcome.made else "went down in"
        return f"{self.who(contract.declarer)} {how} {call_name(contract.bid)}"

    def victory(self, state: State) -> str:
        """Who has won the match, and why if they are short of the target."""
        winner, target = state.winner, state.rules.target
        assert winner is not None
        own, other = state.totals[winner], state.totals[1 - winner]
        why = f", after {counted(state.scored, 'hand')}"
        if other <= -target:
            why = f": a team that falls to {-target} loses"
        return f"{self.pair(winner)} win, {own} to {other}{why if own < target else ''}"

    def reckoning(self, state: State) -> str:
        """How a finished hand's score came about."""
        hand = state.hand
        if hand.contract is None or hand.outcome is None:
            why = "Nobody bid more than an inkle" if hand.auction.standing else "All four passed"
            return f"{why}, so nothing is scored and the deal passes left."
        story, bidders = " ".join(hand.outcome.story), self.pair(hand.contract.side, self.whom)
        return story.replace("The bidders", f"The bidders, {bidders},", 1)
