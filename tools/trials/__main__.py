"""Try `strong` where the arena cannot: `python -m tools.trials GAME RIVAL`.

RIVAL is a level, `timid`, or `release`: the released `strong`, in an environment of its own. With
--partner, `strong` and its rival each have that level for a partner.
"""

import re
import tempfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import click

import bots
from cardpeer.arena.figures import Figures
from cardpeer.arena.match import ArenaRun
from cardpeer.arena.players import Entrant
from engine import GAMES, Bid, FaceUp, Rules, choose_rules
from tests.support.rules import choices_in, random_rules
from tools.compatibility import install_release
from tools.trials import matches

NEWER_OPTIONS = {
    "200": {"least-bid", "auction"},
    "500": {"defence-cap", "all-pass", "misere-worth", "set"},
}
NEWER_VALUES = {"leads-freely", "re-entry"}
"""House rules that the release cannot play."""
BANDS = 5


def trial_rules(game: str, chance: Random, for_release: bool) -> Rules:
    """Random house rules, with the standard target."""
    values = choices_in(GAMES[game])
    if for_release:
        values = {
            key: [value for value in each if value not in NEWER_VALUES]
            for key, each in values.items()
            if key not in NEWER_OPTIONS[game]
        }
    return random_rules(GAMES[game], chance, values)


def stated_chances(played: Sequence[FaceUp], seats: set[int]) -> Iterator[tuple[int, bool]]:
    """For each contract of these seats: the percentage in the hint for its bid, and its fate."""
    for ended in played:
        hand = ended.state.hand
        if not (hand.contract and hand.outcome and hand.declarer in seats):
            continue
        before = FaceUp.deal(ended.start, ended.dealt, ended.kitty)
        for move in ended.moves[: ended.moves.index(hand.bid)]:
            before = before.after(move)
        advice = bots.advise("strong", before.view(hand.declarer))
        assert isinstance(advice.move, Bid) and advice.move == hand.bid
        stated = re.search(r"(\d+)%", advice.reason)
        yield int(stated[1]) if stated else 100, hand.outcome.made


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("game", type=click.Choice(list(GAMES)))
@click.argument("rival", type=click.Choice([*bots.LEVELS, "timid", "release"]))
@click.option("--rules", "preset", default="standard", help="A preset, or `random` for each pair.")
@click.option("--rule", "options", multiple=True, metavar="KEY=VALUE")
@click.option("--partner", type=click.Choice(bots.LEVELS))
@click.option("--effort", default=1.0, help="The rival's.")
@click.option("--matches", "count", type=click.IntRange(1), default=100)
@click.option("--seed", default=1)
@click.option("--python", type=click.Path(exists=True, path_type=Path), help="The release's.")
def main(
    game: str,
    rival: str,
    preset: str,
    options: tuple[str, ...],
    partner: str | None,
    effort: float,
    count: int,
    seed: int,
    python: Path | None,
) -> None:
    is_random = preset == "random"
    changes = [tuple(option.split("=", 1)) for option in options]
    rules = choose_rules(game, "standard" if is_random else preset, changes)
    figures = Figures(ArenaRun(rules, (Entrant("strong"), Entrant(rival)), count, seed))
    bands: dict[int, list[tuple[int, bool]]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as folder:
        if rival == "release":
            python = python or install_release(Path(folder)).with_name("python")
            theirs = matches.released(python, effort)
        else:
            theirs = matches.timid if rival == "timid" else matches.level(rival, effort)
        teams = [matches.level("strong"), theirs]
        teams += [matches.level(partner)] * 2 if partner else teams
        for number in range(count):
            if is_random:
                rules = trial_rules(game, Random(f"{seed}/{number // 2}"), rival == "release")
            played = list(matches.hands(rules, teams, seed, number))
            figures.add(matches.result(played, number))
            seats = {number % 2} if partner else {number % 2, number % 2 + 2}
            for stated, made in stated_chances(played, seats):
                bands[min(stated * BANDS // 100, BANDS - 1)].append((stated, made))

    heading, *lines = figures.as_lines()
    print(f"strong against {rival} at {game}, by random rules" if is_random else heading)
    print(*lines, "", "Contracts   Said to be made   Made", sep="\n")
    for _, band in sorted(bands.items()):
        stated, made = (sum(column) / len(band) for column in zip(*band, strict=True))
        print(f"{len(band):9}   {stated:14.0f}%   {made:4.0%}")


if __name__ == "__main__":
    main()
