"""A run's figures, each with its 95% interval."""

from collections import Counter
from collections.abc import Iterator
from math import sqrt
from statistics import NormalDist

from cardpeer.arena.match import ArenaRun, MatchResult, Performance
from cardpeer.json_seat.events import Json
from engine import describe

Interval = tuple[float, float]

Z = NormalDist().inv_cdf(0.975)


def wilson(successes: float, trials: int) -> Interval:
    centre = successes + Z * Z / 2
    half = Z * sqrt(successes * (1 - successes / trials) + Z * Z / 4)
    return max(0, (centre - half) / (trials + Z * Z)), min(1, (centre + half) / (trials + Z * Z))


def student(freedom: int) -> float:
    """Student's t at 97.5%: exact where it is steep, and then by its series in 1/freedom."""
    if freedom <= 8:
        return (12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306)[freedom - 1]
    return Z + (Z**3 + Z) / (4 * freedom) + (5 * Z**5 + 16 * Z**3 + 3 * Z) / (96 * freedom**2)


def ratio_interval(groups: list[tuple[int, int]]) -> Interval | None:
    """For a sum over a count, where each (sum, count) is independent but its members are not."""
    if len(groups) < 2:
        return None
    total, count = map(sum, zip(*groups, strict=True))
    ratio = total / count
    spread = sum((part - ratio * size) ** 2 for part, size in groups)
    half = student(len(groups) - 1) * sqrt(spread * len(groups) / (len(groups) - 1)) / count
    return ratio - half, ratio + half


class Figures:
    """Results may be added in any order. Rates are the first player's."""

    def __init__(self, run: ArenaRun) -> None:
        self._run = run
        self._records = Performance(), Performance()
        self._matches = self._all_passed = 0
        self._leads: Counter[int] = Counter()
        self._hands: Counter[int] = Counter()

    def add(self, result: MatchResult) -> None:
        self._matches += 1
        self._all_passed += result.all_passed
        for record, more in zip(self._records, result.records, strict=True):
            record.add(more)
        pair = result.number // 2
        self._leads[pair] += result.records[0].points - result.records[1].points
        self._hands[pair] += result.hands

    def as_json(self) -> Json:
        run, records, matches = self._run, self._records, self._matches
        draws = matches - sum(record.wins for record in records)
        score, hands = records[0].wins + draws / 2, self._hands.total()
        pairs = [(self._leads[pair], self._hands[pair]) for pair in sorted(self._hands)]
        points = ratio_interval(pairs)
        figures = {
            "game": run.rules.game,
            "rules": run.rules.settings,
            "players": [player.name for player in run.players],
            "seed": run.seed,
            "matches": matches,
            "wins": [record.wins for record in records],
            "draws": draws,
            "win_rate": round(score / matches, 4),
            "win_rate_interval": [round(end, 4) for end in wilson(score, matches)],
            "hands": hands,
            "points_per_hand": round(self._leads.total() / hands, 2),
            "points_per_hand_interval": points and [round(end, 2) for end in points],
            "thrown_in": hands - sum(record.contracts for record in records) - self._all_passed,
            "all_passed": self._all_passed,
            "contracts": [record.contracts for record in records],
            "made": [record.made for record in records],
        }
        if run.timed:
            figures["timings"] = [_timings(record.times) for record in records]
        return figures

    def as_lines(self) -> Iterator[str]:
        figures = self.as_json()
        rules, (first, second) = self._run.rules, figures["players"]
        yield f"{first} against {second} at {describe(rules).summary}, seed {figures['seed']}"
        yield ""
        low, high = figures["win_rate_interval"]
        drawn = f", {figures['draws']} drawn" if figures["draws"] else ""
        yield (
            f"Matches won    {figures['win_rate']:.1%} (95% interval {low:.1%} to {high:.1%}): "
            f"{figures['wins'][0]} of {figures['matches']}{drawn}"
        )
        ends = figures["points_per_hand_interval"]
        interval = (
            f"95% interval {ends[0]:+.1f} to {ends[1]:+.1f}"
            if ends
            else "too few matches for an interval"
        )
        yield f"Points a hand  {figures['points_per_hand']:+.1f} ({interval})"
        passed = f" and {self._all_passed} played with no contract" * rules.plays_all_pass
        of_which = f"{figures['thrown_in']} thrown in{passed}"
        yield f"Hands          {figures['hands']}, of which {of_which}"
        yield ""
        for index, name in enumerate(figures["players"]):
            made, contracts = figures["made"][index], figures["contracts"][index]
            share = f" ({made / contracts:.0%})" if contracts else ""
            yield f"{name} made {made} of {contracts} contracts{share}."
            if times := figures.get("timings", (None, None))[index]:
                yield (
                    f"  {times['decisions']} decisions: {times['mean_ms']:.1f} ms on average, "
                    f"95% within {times['p95_ms']:.1f} ms, all within {times['max_ms']:.1f} ms."
                )


def _timings(times: Counter[float]) -> Json | None:
    if not (count := times.total()):
        return None
    slower = 0
    for p95 in sorted(times, reverse=True):
        if (slower := slower + times[p95]) > count / 20:
            break
    mean = sum(time * often for time, often in times.items()) / count
    return {"decisions": count, "mean_ms": round(mean, 1), "p95_ms": p95, "max_ms": max(times)}
