"""Training, for a few matches. Compiling it takes about a minute, so one process does it all."""

import numpy as np
import pytest

from bots.learned import network
from bots.learned.choice import offer, score
from bots.learned.inputs import Inputs
from bots.learned.network import CARDS, OUTLOOK
from bots.learned.reading import model_of, stakes_of
from tests.bots.positions import random_positions, view_of

pytestmark = pytest.mark.long


def as_numpy(record):
    return network.Weights(*(record[layer] for layer in network.Weights._fields))


def test_training_learns_resumes_and_writes_what_play_reads(tmp_path):
    numba = pytest.importorskip("numba", reason="training needs the `train` extra")
    from tools.training.compiling import OPTIONS, fill
    from tools.training.learning import export
    from tools.training.playing import REAL, ask
    from tools.training.trainer import Trainer
    from tools.training.workspace import LEARNER

    @numba.njit(**OPTIONS)
    def answer_compiled(spaces):
        hand, inputs = spaces[0].hands[REAL], spaces[0].inputs[REAL]
        offer(inputs, hand, spaces[0].stakes)
        ask(spaces[0], hand, inputs, LEARNER)

    trainer = Trainer("500", seed=1)
    assert trainer.copy_steady(400) > 0.6
    trainer.save(tmp_path / "start.npz")
    before = trainer.players[LEARNER].copy()
    trainer.play_round(200, rounds=2)
    assert trainer.learn_holders(800) > 0.6
    learnt = trainer.players[LEARNER]
    assert all(
        (old["first"] != new["first"]).any() for old, new in zip(before, learnt, strict=True)
    )

    resumed = Trainer("500", seed=1)
    resumed.load(tmp_path / "start.npz")
    resumed.play_round(200, rounds=2)
    resumed.learn_holders(800)
    assert resumed.players[LEARNER].tobytes() == learnt.tobytes()

    export(learnt, tmp_path / "500.npz")
    stored = network.read(tmp_path / "500.npz")
    assert stored[CARDS].first == pytest.approx(learnt[CARDS]["first"], abs=0.005)

    # The compiled model and network score a position as plain Python does.
    player, compared = [as_numpy(record) for record in learnt], 0
    for position in (p for seed in (1, 2, 4, 5, 7, 8) for p in random_positions(seed)[:-1]):
        model, stakes, inputs = model_of(view_of(position)), stakes_of(position.state), Inputs()
        trainer.spaces["stakes"], trainer.spaces["hands"] = 0, 0
        fill(trainer.spaces["stakes"][0], stakes)
        fill(trainer.spaces["hands"][0, 0], model)
        answer_compiled(trainer.spaces)
        offer(inputs, model, stakes)
        score(inputs, model, stakes, player[OUTLOOK], player)
        compiled = trainer.spaces["inputs"][0, 0]
        assert compiled["moves"][: compiled["size"]].tolist() == inputs.moves[: inputs.size]
        scores = compiled["scores"][: inputs.size]
        assert np.allclose(scores, inputs.scores[: inputs.size], atol=1e-3)
        compared += 1
    assert compared > 100
