"""Seating the next match, for as many people as an evening brings."""

from collections import Counter
from itertools import combinations, pairwise

import pytest

from p2p import Rotation
from p2p.common.evening import PlayedMatch
from p2p.lobby.rotation import next_players

SIDES = ((0, 2), (1, 3))


def played(players, present=(), winner=0):
    waiting = tuple(name for name in present if name not in players)
    return PlayedMatch(bytes(32), bytes(32), 0, bytes(32), tuple(players), winner, waiting)


def evening(rotation, present, matches, earlier=None):
    history = earlier or [played(present[:4], present)]
    for _ in range(matches):
        history.append(played(next_players(rotation, history, present, SIDES), present))
    return history


def partnerships(history):
    return Counter(frozenset(each.players[s] for s in side) for each in history for side in SIDES)


@pytest.mark.parametrize("people", range(4, 11))
def test_in_turn_nobody_is_ever_two_matches_behind(people):
    present, counts = list("ABCDEFGHIJ"[:people]), Counter()
    for match in evening(Rotation.IN_TURN, present, 12):
        counts.update(match.players)
        assert len(set(match.players)) == 4
        assert max(counts.values()) - min(counts[name] for name in present) <= 1


@pytest.mark.parametrize(("people", "matches"), [(4, 3), (5, 5), (6, 6), (7, 6), (8, 8), (9, 9)])
def test_in_turn_no_partnership_comes_twice_in_an_evenings_matches(people, matches):
    history = evening(Rotation.IN_TURN, list("ABCDEFGHI"[:people]), matches - 1)
    assert max(partnerships(history).values()) == 1


@pytest.mark.parametrize("people", range(5, 9))
def test_in_turn_nobody_sits_out_twice_running_in_the_first_five(people):
    history = evening(Rotation.IN_TURN, list("ABCDEFGH"[:people]), 4)
    for first, second in pairwise(history):
        assert set(first.waiting).isdisjoint(second.waiting)


def test_a_latecomer_takes_turns_and_does_not_play_on_until_level():
    history = evening(Rotation.IN_TURN, list("ABCDE"), 9)
    later = evening(Rotation.IN_TURN, list("ABCDEF"), 3, history)[-3:]
    assert "F" in later[0].players and sum("F" in each.players for each in later) == 2


def test_the_same_again_fills_a_leavers_chair_but_not_a_bots():
    last = played(["A", "B", "C", None], "ABCE")
    assert next_players(Rotation.SAME, [last], list("ACEF"), SIDES) == ("A", "E", "C", None)


def test_new_partners_go_round_all_three_pairings_of_the_same_four():
    history = evening(Rotation.NEW_PARTNERS, list("ABCDE"), 2)
    assert set(partnerships(history)) == set(map(frozenset, combinations("ABCD", 2)))


def test_three_people_take_turns_to_partner_the_bot():
    history = evening(Rotation.NEW_PARTNERS, list("ABC"), 2, [played(["A", "B", "C", None])])
    assert {pair - {None} for pair in partnerships(history) if None in pair} == {
        frozenset(name) for name in "ABC"
    }


@pytest.mark.parametrize(
    ("present", "winner", "expected"),
    [("ABCDEF", 0, "AECF"), ("ABCDEF", 1, "EBFD"), ("ABCDE", 0, "AECB"), ("BCDEF", 0, "BECF")],
)
def test_losers_sit_out_as_far_as_others_wait(present, winner, expected):
    last = played("ABCD", "ABCDEF", winner)
    assert next_players(Rotation.LOSERS_OUT, [last], list(present), SIDES) == tuple(expected)
