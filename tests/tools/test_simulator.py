import pytest

from tests.protocol.scripted_hands import REAL
from tools.simulator.evening import simulate_evening
from tools.simulator.simulation import Failure, simulate


@pytest.mark.parametrize(
    "seed", [3, *(pytest.param(seed, marks=pytest.mark.long) for seed in (0, 2, 4))]
)
def test_a_storm_of_faults_loses_nothing(seed):
    counts, transcripts = simulate(seed)
    assert counts and transcripts


@pytest.mark.long
def test_a_storm_of_faults_on_the_real_group():
    assert simulate(3, group=REAL)[1]


@pytest.mark.long
def test_a_seed_repeats_its_match():
    counts, transcripts = result = simulate(1)
    assert counts and transcripts and simulate(1) == result


@pytest.mark.long
def test_without_the_roll_call_a_match_fails_and_says_its_seed():
    with pytest.raises(Failure, match=r"blamed.*--seed \d+ --stress cut_file --without roll-call"):
        for seed in range(40):
            simulate(seed, stress="cut_file", without="roll-call")


@pytest.mark.long
def test_people_claim_concede_take_back_and_walk_out_through_a_storm():
    seen, wanted = set(), {"take-backs", "hands claimed", "hands conceded", "hands forfeited"}
    for seed in range(40):
        if wanted <= (seen := seen | set(simulate(seed, manners=True)[0])):
            return
    raise AssertionError(wanted - seen)


@pytest.mark.long
def test_evenings_come_back_to_one_lobby_with_one_set_of_transcripts():
    """Any change to what peers send gives a seed another evening, so none is counted on."""
    struck = 0
    for seed in range(20):
        counts = simulate_evening(seed)
        struck += counts["faults between matches"] and counts["valid matches in the standings"] > 1
        if struck == 2:
            return
    raise AssertionError("too few evenings had faults between their matches")
