"""What a network is asked: some moves, and facts about the position and about each move.

A fact picks a row of the network's first layer. Rows are handed out in the order in which facts
are stated, so a description must state the same facts in the same order every time, and any change
to one needs new weights.
"""

MOST_MOVES, MOST_FACTS = 29, 768


class Inputs:
    def __init__(self) -> None:
        self.moves = [0] * MOST_MOVES
        self.size = 0
        """How many moves there are."""
        self.rows, self.amounts = [0] * MOST_FACTS, [0.0] * MOST_FACTS
        self.ends = [0] * (MOST_MOVES + 1)
        """Where the facts about the position end, and then those about each move."""
        self.count = self.next_row = self.first_move_row = 0
        self.scores, self.odds = [0.0] * MOST_MOVES, [0.0] * MOST_MOVES
        """The answers: what each move is worth, and the log odds that it is made, if a bid."""

    def offer(self, move: int) -> None:
        self.moves[self.size] = move
        self.size += 1

    def highest(self) -> int:
        """The index of the move with the highest score."""
        best = 0
        for index in range(1, self.size):
            if self.scores[index] > self.scores[best]:
                best = index
        return best

    def begin_position(self) -> None:
        self.count = self.next_row = 0
        self.one(0, 1)  # The layer's bias.

    def end_position(self) -> None:
        self.ends[0], self.first_move_row = self.count, self.next_row

    def end_move(self, index: int) -> None:
        self.ends[index + 1], self.next_row = self.count, self.first_move_row

    def some(self, amount: float, case: int, cases: int) -> None:
        """A quantity, which means something else in each of some cases."""
        self.state(amount, _within(case, cases), cases)

    def one(self, case: int, cases: int) -> None:
        """One of some cases, counted from 0. The first and the last stand for all beyond them."""
        self.state(1.0, _within(case, cases), cases)

    def two(self, a: int, a_cases: int, b: int, b_cases: int) -> None:
        """Two facts that mean more together than apart."""
        if not (0 <= a < a_cases and 0 <= b < b_cases):
            a, b = _within(a, a_cases), _within(b, b_cases)
        self.state(1.0, a * b_cases + b, a_cases * b_cases)

    def three(self, a: int, a_cases: int, b: int, b_cases: int, c: int, c_cases: int) -> None:
        if not (0 <= a < a_cases and 0 <= b < b_cases and 0 <= c < c_cases):
            a, b, c = _within(a, a_cases), _within(b, b_cases), _within(c, c_cases)
        self.state(1.0, (a * b_cases + b) * c_cases + c, a_cases * b_cases * c_cases)

    def state(self, amount: float, row: int, rows: int) -> None:
        count = self.count
        self.rows[count], self.amounts[count] = self.next_row + row, amount
        self.count = count + 1
        self.next_row += rows

    def between(self, point: float, marks: int) -> None:
        """A point on a scale, shared between the two nearest marks."""
        point = min(max(point, 0.0), marks - 1.0)
        below = min(int(point), marks - 2)
        self.some(below + 1 - point, below, marks)
        self.next_row -= marks
        self.some(point - below, below + 1, marks)

    def each(self, bits: int, cases: int) -> None:
        """Every case whose bit is set."""
        while bits:
            case = bits.bit_length() - 1
            bits ^= 1 << case
            self.one(case, cases)
            self.next_row -= cases
        self.next_row += cases


def _within(case: int, cases: int) -> int:
    return 0 if case < 0 else case if case < cases else cases - 1
