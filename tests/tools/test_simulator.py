import pytest

from tests.protocol.scripted_hands import REAL
from tools.simulator.night import Failure, simulate


@pytest.mark.parametrize(
    "seed", [0, 3, *(pytest.param(seed, marks=pytest.mark.long) for seed in (2, 4))]
)
def test_a_night_of_faults_loses_nothing(seed):
    counts, transcripts = simulate(seed)
    assert counts and transcripts


@pytest.mark.long
def test_a_night_of_faults_on_the_real_group():
    assert simulate(3, group=REAL)[1]


@pytest.mark.long
def test_a_seed_repeats_its_night():
    counts, transcripts = night = simulate(1)
    assert counts and transcripts and simulate(1) == night


@pytest.mark.long
def test_without_the_sync_before_sending_a_night_fails_and_says_its_seed():
    with pytest.raises(Failure, match=r"signed twice.*--seed \d+ --no-sync"):
        for seed in range(40):
            simulate(seed, syncs=False)
