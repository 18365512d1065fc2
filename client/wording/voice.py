"""How people, sides and their results are spoken of."""

from collections.abc import Callable
from dataclasses import dataclass

from client.wording.cards import call_name
from engine import SIDES, Bidders, State, Team, Text, counted, side_of


@dataclass(frozen=True, slots=True)
class Voice:
    """Speaks of the table to whoever sits in `seat`, or to an onlooker."""

    names: tuple[str, ...]
    seat: int | None = None

    @property
    def sides(self) -> list[int]:
        """The listener's side first."""
        return sorted(range(len(SIDES)), key=lambda side: side != side_of(self.seat or 0))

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
        if outcome is None:
            return f"Hand {state.number} is thrown in"
        if contract is None:
            ours, theirs = (state.rules.taken(state.hand, side) for side in self.sides)
            return f"All passed, and the tricks went {ours} to {theirs}"
        how = "made" if outcome.made else "went down in"
        return Text(f"{self.who(contract.declarer)} {how} ", call_name(contract.bid))

    def victory(self, state: State) -> str:
        """Who has won the match, and why if they are short of the target."""
        winner, target = state.winner, state.rules.target
        assert winner is not None
        own, other = state.totals[winner], state.totals[1 - winner]
        why = f", after {counted(state.scored, 'hand')}"
        if other <= -target:
            why = f": a team that falls to {-target} loses"
        return f"{self.pair(winner)} win, {own} to {other}{why if own < target else ''}"

    def scoring(self, state: State) -> str:
        """How a finished hand's score came about."""
        hand = state.hand
        if hand.outcome is None:
            why = "Nobody bid more than an inkle" if hand.auction.standing else "All four passed"
            return f"{why}, so nothing is scored and the deal passes left."
        return Text(*map(self._named, Text(" ").join(hand.outcome.story).parts))

    def _named(self, part: object) -> object:
        if isinstance(part, Team):
            return self.pair(part.side)
        return f"{part}, {self.pair(part.side, self.whom)}," if isinstance(part, Bidders) else part
