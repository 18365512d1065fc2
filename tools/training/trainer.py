"""One game's training, in rounds that can be saved and taken up again."""

from pathlib import Path
from random import Random

import numpy as np

from bots.learned.flat_rules import NONE
from bots.learned.network import HOLDERS, NAMES
from engine import choose_rules
from tools.training.compiling import zeros
from tools.training.imitation import examples, imitate
from tools.training.learning import NETWORK, adam, randomise, revive
from tools.training.locating import watch_matches
from tools.training.rule_sets import rule_sets
from tools.training.self_play import play_matches
from tools.training.workspace import EARLIER, LEARNER, PLAYERS, STEADY, new_workspace, packed

RULE_SETS = 1000
BATCHES = (512, 512, 256, 512, 256)
"""Decisions to a step, for each network."""
RATES = (0.3, 1.0, 1.0, 1.0, 0.4)
IMITATION_RATE, RATE, DECAY = 2e-3, 2.5e-3, 0.02
MATCHES_AT_ONCE, EXAMPLES_AT_ONCE, EPOCHS = 8, 32, 6
ROUGH_ROUNDS = 0.7
"""The share of the rounds in which one play of a strain stands for every bid in it."""
REVIVALS = (0.5, 0.6)
"""When units that the early, large steps have silenced get a new start, as shares of the rounds."""


class Trainer:
    def __init__(self, game: str, seed: int) -> None:
        self.game, self.seed, self.rounds = game, seed, 0
        self.rule_sets = rule_sets(game, RULE_SETS, Random(seed))
        self.packed, self.spaces = packed(self.rule_sets), new_workspace()
        self.players = self.spaces["players"][0]
        self.moments = zeros(NETWORK, 2 * len(NAMES)).reshape(2, -1)
        self.steps = np.zeros(len(NAMES), np.int64)

    def copy_steady(self, hands: int) -> float:
        """Start every player as a copy of `steady`. Gives the share of moves that they agree on."""
        chance = np.random.default_rng(self.seed)
        for network in self.players[LEARNER, :HOLDERS]:
            randomise(network, chance)
        shown = examples(self.rule_sets, hands, Random(self.seed))
        unseen, shown = shown[: hands // 20], shown[hands // 20 :]
        lessons = np.concatenate([chance.permutation(shown) for _ in range(EPOCHS)])
        for start in range(0, len(lessons), EXAMPLES_AT_ONCE):
            imitate(self.spaces, self.packed, lessons[start : start + EXAMPLES_AT_ONCE])
            self._step(IMITATION_RATE * (1 - start / len(lessons)), (128,) * len(NAMES))
        decisions, agreed = imitate(self.spaces, self.packed, unseen)
        self.players[:] = self.players[LEARNER]
        for part in (self.moments, self.steps, self.spaces["gradients"], self.spaces["lessons"]):
            part[...] = 0
        return agreed / decisions

    def play_round(self, matches: int, rounds: int) -> None:
        """The next of so many rounds. The steps shrink to nothing by the end of the last."""
        seeds = np.random.default_rng((self.seed, self.rounds))
        if self.rounds in (round(share * rounds) for share in REVIVALS):
            for which in range(HOLDERS):
                revive(self.players[LEARNER, which], self.moments[1, which], seeds)
        self.spaces["is_rough"] = self.rounds < ROUGH_ROUNDS * rounds
        for played in range(0, matches, MATCHES_AT_ONCE):
            play_matches(self.spaces, self.packed, MATCHES_AT_ONCE, seeds.integers(2**31), NONE)
            self._step(RATE * (1 - (self.rounds + played / matches) / rounds), BATCHES)
        self.rounds += 1
        self.players[EARLIER + self.rounds % (PLAYERS - EARLIER)] = self.players[LEARNER]

    def learn_holders(self, matches: int) -> float:
        """Watch the players as they now are. Gives how often, near the end, it told a true deal
        from the same with two cards swapped."""
        seeds, told = np.random.default_rng(self.seed), []
        self.moments[:, HOLDERS] = self.players[LEARNER, HOLDERS] = self.steps[HOLDERS] = 0
        randomise(self.players[LEARNER, HOLDERS], seeds)
        for played in range(0, matches, MATCHES_AT_ONCE):
            seed = seeds.integers(2**31)
            told.append(watch_matches(self.spaces, self.packed, MATCHES_AT_ONCE, seed))
            self._step(RATE * (1 - played / matches), BATCHES)
        right, swaps = np.sum(told[-len(told) // 10 :], axis=0)
        return right / swaps

    def wins(self, preset: str, matches: int) -> float:
        """The learner's share of the matches against the copy of `steady`."""
        rules, self.spaces["is_rough"] = packed([choose_rules(self.game, preset)]), False
        return play_matches(self.spaces, rules, matches, 1, STEADY) / matches

    def _step(self, rate: float, batches: tuple[int, ...]) -> None:
        lessons, gradients = self.spaces["lessons"][0], self.spaces["gradients"][0]
        for which in np.flatnonzero(lessons >= batches):
            lessons[which] = 0
            self.steps[which] += 1
            parts = (self.players[LEARNER], gradients, *self.moments)
            flat = (part[which : which + 1].view(np.float32) for part in parts)
            adam(*flat, self.steps[which], rate * RATES[which], DECAY)

    def _kept(self) -> dict[str, np.ndarray]:
        space = {name: self.spaces[name] for name in ("players", "gradients", "lessons")}
        return space | {"moments": self.moments, "steps": self.steps}

    def save(self, path: Path) -> None:
        draft = path.with_suffix(".draft.npz")
        np.savez(draft, rounds=self.rounds, **self._kept())
        draft.replace(path)

    def load(self, path: Path) -> None:
        with np.load(path) as saved:
            self.rounds = int(saved["rounds"])
            for name, part in self._kept().items():
                part[...] = saved[name]
