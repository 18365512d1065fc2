"""Playing a run's matches. Matches 2k and 2k+1 get the same deals, with the players swapped."""

import time
from collections import Counter
from collections.abc import Generator
from concurrent.futures import BrokenExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from functools import partial
from random import Random

import bots
from archive import in_processes, usable_cores
from cardpeer.arena.players import ArenaError, Entrant
from cardpeer.arena.program import Program, kill_all
from cardpeer.json_seat.events import game_event, start_event
from engine import SEATS, Discard, FaceUp, Move, Moved, Rules, State, side_of

MAX_HANDS = 1000
"""A match that lasts longer is a draw: two players who only pass would never end it."""


@dataclass(frozen=True)
class ArenaRun:
    rules: Rules
    players: tuple[Entrant, Entrant]
    matches: int
    seed: int
    patience: float = 60.0
    """Seconds that a program may take over a move."""
    timed: bool = False


@dataclass
class Performance:
    """What one player did, in one match or in many."""

    wins: int = 0
    points: int = 0
    contracts: int = 0
    made: int = 0
    times: Counter[float] = field(default_factory=Counter)
    """How many decisions took each number of milliseconds. A forced move is no decision."""

    def add(self, other: "Performance") -> None:
        self.wins += other.wins
        self.points += other.points
        self.contracts += other.contracts
        self.made += other.made
        self.times.update(other.times)


@dataclass(frozen=True)
class MatchResult:
    number: int
    hands: int
    records: tuple[Performance, Performance]
    """In the order of the run's players."""
    all_passed: int = 0
    """Hands that were played with no contract."""


def play_all(run: ArenaRun, jobs: int | None = None) -> Generator[MatchResult, None, None]:
    """Each result as it comes. What they are does not depend on the number of processes."""
    play, numbers = partial(play_match, run), range(run.matches)
    if (jobs := min(jobs or usable_cores(), run.matches)) == 1:
        yield from map(play, numbers)
        return
    try:
        with closing(in_processes(play, numbers, jobs, before_exit=kill_all)) as results:
            yield from (result for _, result in results)
    except BrokenExecutor:
        raise ArenaError("One of the arena's processes was ended from outside.") from None


def play_match(run: ArenaRun, number: int) -> MatchResult:
    pair, swapped = divmod(number, 2)
    records = Performance(), Performance()
    by_side = records[::-1] if swapped else records
    players = [run.players[side_of(seat) ^ swapped] for seat in range(SEATS)]
    chance = Random(f"{run.seed}/{pair}")
    state = State.new(run.rules, dealer=chance.randrange(SEATS))
    bot_seed, all_passed = chance.getrandbits(32), 0

    def choose(position: FaceUp, seat: int) -> Move:
        view, player, program = position.view(seat), players[seat], programs.get(seat)
        clock = time.perf_counter if program else time.process_time
        began = clock()
        if program:
            move = program.choose(view)
        else:
            move = bots.advise(player.level, view, bot_seed, effort=player.effort).move
        took = clock() - began
        if run.timed and len(view.legal_moves) > 1:
            by_side[side_of(seat)].times[round(1000 * took, 1)] += 1
        return move

    with ExitStack() as stack:
        programs = {
            seat: stack.enter_context(closing(Program(player, run.patience)))
            for seat, player in enumerate(players)
            if player.command
        }
        for hands in range(1, MAX_HANDS + 1):
            position = FaceUp.from_deck(state, chance.sample(run.rules.cards, len(run.rules.cards)))
            if hands == 1:
                names = [player.name for player in players]
                for at, program in programs.items():
                    program.send(
                        start_event(f"arena-{run.seed}-{number}", names, (), position.view(at))
                    )
            _announce(position, programs)
            while (turn := position.state.turn) is not None:
                position = position.after(choose(position, turn))
                _announce(position, programs)
            state, hand = position.state, position.state.hand
            all_passed += hand.is_all_pass
            if hand.contract and hand.outcome:
                by_side[hand.contract.side].contracts += 1
                by_side[hand.contract.side].made += hand.outcome.made
            if state.winner is not None:
                by_side[state.winner].wins = 1
                break
            state = state.next_deal()

        end = {"event": "end", "winner": state.winner, "totals": list(state.totals)}
        for program in programs.values():
            program.send(end | {"head": "", "transcript": ""})
    for record, total in zip(by_side, state.totals, strict=True):
        record.points = total
    return MatchResult(number, hands, records, all_passed)


def _announce(position: FaceUp, programs: dict[int, Program]) -> None:
    for at, program in programs.items():
        for event in position.events:
            if isinstance(event, Moved) and isinstance(event.move, Discard) and event.seat != at:
                event = Moved(event.seat, Discard())
            if told := game_event(event, position.view(at)):
                program.send(told)
