"""Train the networks of `strong` from nothing: `python -m tools.training`.

Each game has a thread. A run that is stopped goes on from its last round when it is started again.
"""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import click
from rich.progress import Progress

import bots.learned
from engine import GAMES
from tools.training.learning import export
from tools.training.trainer import Trainer
from tools.training.workspace import LEARNER

SHIPPED = Path(bots.learned.__file__).parent
CHECKED_EVERY, CHECK_MATCHES = 5, 2000
WATCHED_ROUNDS = 6
"""From the matches of so many rounds, at the end, it learns where the unseen cards lie."""
FOLDER = click.Path(file_okay=False, path_type=Path)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.argument("games", nargs=-1, type=click.Choice(list(GAMES)))
@click.option("--rounds", type=click.IntRange(1), default=60)
@click.option("--matches", type=click.IntRange(1), default=10_000, help="In each round.")
@click.option("--examples", type=click.IntRange(20), default=16_000, help="Hands of steady's.")
@click.option("--seed", type=click.IntRange(0), default=1)
@click.option("--checkpoints", type=FOLDER, default="checkpoints", help="A file for each game.")
@click.option("--out", type=FOLDER, default=SHIPPED, show_default="bots/learned")
def main(
    games: tuple[str, ...],
    rounds: int,
    matches: int,
    examples: int,
    seed: int,
    checkpoints: Path,
    out: Path,
) -> None:
    stop = Event()

    def train(game: str) -> None:
        trainer = Trainer(game, seed)
        task = progress.add_task(game, total=rounds)
        checkpoint = checkpoints / f"{game}-seed-{seed}-{rounds}x{matches}.npz"
        if checkpoint.exists():
            trainer.load(checkpoint)
        else:
            agreed = trainer.copy_steady(examples)
            progress.console.print(f"{game}: the copy of steady makes {agreed:.0%} of its choices.")
        while trainer.rounds < rounds:
            progress.update(task, completed=trainer.rounds)
            if stop.is_set():
                return
            trainer.play_round(matches, rounds)
            trainer.save(checkpoint)
            if trainer.rounds % CHECKED_EVERY == 0:
                wins = trainer.wins("standard", CHECK_MATCHES)
                progress.console.print(
                    f"{game}: after round {trainer.rounds} it wins {wins:.1%} against it."
                )
        told = trainer.learn_holders(WATCHED_ROUNDS * matches)
        progress.console.print(f"{game}: it tells {told:.0%} of deals from one with a swap.")
        export(trainer.players[LEARNER], out / f"{game}.npz")
        progress.update(task, completed=rounds)

    for folder in (checkpoints, out):
        folder.mkdir(parents=True, exist_ok=True)
    with Progress() as progress, ThreadPoolExecutor(len(GAMES)) as threads:
        try:
            list(threads.map(train, dict.fromkeys(games or GAMES)))
        finally:
            stop.set()


if __name__ == "__main__":
    main()
