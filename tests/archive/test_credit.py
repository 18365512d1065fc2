"""Whose record a contract or a match goes to, where a bot helped or someone left."""

from itertools import count

import pytest

from archive import Home, partnership_tallies, player_tallies, standings
from engine import Concede, Pass, Phase, parse_move
from protocol import CHOSEN
from tests.archive.test_history import history_of, keep
from tests.support import transcripts as made
from tests.support.eventful import at_choice, decided_by_forfeit, eventful


def records(tmp_path, match):
    """By name: matches won and played, contracts made and declared. As the cache gives them."""
    home = Home.at(tmp_path)
    keep(home, m=match.transcript())
    fresh, kept = history_of(home).matches, history_of(home).matches
    assert fresh == kept
    tallies = (*player_tallies(kept), *partnership_tallies(kept))
    return {each.name: (each.won, each.matches, each.made, each.contracts) for each in tallies}


def helped(by_bot, is_made):
    """The first to call bids, discards and leads, with a bot for some of the three.

    Then a defender concedes. Or the declarer does instead of leading, and that is never a bot.
    """
    match = made.new_match(hands=1).play(at_choice(1))
    declarer, numbers = match.position.due.seat, count()
    match.step(parse_move("bid 7H"), by_bot=next(numbers) in by_bot)
    while match.position.state.hand.phase is Phase.AUCTION:
        match.step(Pass())
    match.play(at_choice(1)).step(by_bot=next(numbers) in by_bot)
    if is_made:
        match.step(by_bot=next(numbers) in by_bot)
    return match.step(Concede()).play(), declarer


@pytest.mark.parametrize(
    ("by_bot", "is_made", "record"),
    [
        ((), True, (1, 1, 1, 1)),
        ((2,), True, (1, 1, 0, 0)),
        ((1, 2), True, (0, 0, 0, 0)),
        ((1,), False, (0, 1, 0, 1)),
        ((0,), False, (0, 1, 0, 0)),
    ],
)
def test_a_bots_moves_earn_nothing_and_are_no_escape_from_ones_own_bid(
    tmp_path, by_bot, is_made, record
):
    match, declarer = helped(by_bot, is_made)
    found, partner = records(tmp_path, match), made.NAMES[(declarer + 2) % 4]
    pair = " & ".join(sorted((made.NAMES[declarer], partner)))
    assert found[made.NAMES[declarer]] == found[pair] == record
    assert found[partner] == (is_made, 1, 0, 0)


def test_a_forfeited_contract_counts_under_the_names_of_its_hand(tmp_path):
    found = records(tmp_path, eventful())
    assert found["Cy"] == found["Ann & Cy"] == (0, 1, 0, 1)
    assert found["Robin (bot)"] == (1, 1, 0, 0)


def test_a_match_that_a_forfeit_decided_is_lost_by_the_leaver_and_not_by_the_bot(tmp_path):
    found = records(tmp_path, decided_by_forfeit())
    assert found["Bo"] == found["Bo & Di"] == (0, 1, 0, 1)
    assert found["Ann & Cy"] == (1, 1, 0, 0) and "Robin (bot)" not in found


def results(tmp_path, *matches):
    """By name: matches won and played, points, and matches left."""
    home = Home.at(tmp_path)
    keep(home, **{f"m{n}": match.transcript() for n, match in enumerate(matches)})
    past = history_of(home).matches
    assert past == history_of(home).matches
    tallies = (*player_tallies(past), *partnership_tallies(past))
    found = {each.name: (each.won, each.matches, each.points, each.left) for each in tallies}
    assert all(found[s.label] == (s.won, s.matches, s.points, s.left) for s in standings(past))
    return found


def won_by(match, *sides):
    """In each of the next hands that side bids 6S, and the other concedes."""
    for side in sides:
        number = match.play(at_choice_in_auction).position.state.number
        while (hand := match.position.state.hand).phase is Phase.AUCTION:
            bids = match.position.due.seat % 2 == side and hand.auction.standing is None
            match.step(parse_move("bid 6S") if bids else Pass())
        match.play(lambda position, side=side: match.may(Concede) and position.due.seat % 2 != side)
        match.step(Concede()).play(lambda position, n=number: position.state.number > n)
    return match


def at_choice_in_auction(position):
    return position.state.hand.phase is Phase.AUCTION and position.due.kind in CHOSEN


def replaced(match, seat, name):
    names = list(match.position.terms.names)
    names[seat] = name
    return match.play(at_choice_in_auction).go_on(names, [n for n in range(4) if n != seat])


WORTH = 40
"""Of each hand in `won_by`."""


@pytest.mark.parametrize(
    ("before", "after", "points"),
    [((1,), (1, 1), 0), ((0,), (1, 1), -WORTH), ((1,), (0, 0), -WORTH), ((0,), (0,), -2 * WORTH)],
)
def test_whoever_leaves_has_lost_and_keeps_no_lead(tmp_path, before, after, points):
    match = won_by(made.new_match(hands=len(before + after)), *before)
    found = results(tmp_path, won_by(replaced(match, 3, "Eve"), *after))
    assert found["Di"] == found["Bo & Di"] == (0, 1, points, 1)
    ours, theirs = match.position.state.totals[::-1]
    assert found["Bo"] == (ours > theirs, 1, ours - theirs, 0)
    gained = WORTH * (after.count(1) - after.count(0))
    assert found["Eve"] == found["Bo & Eve"] == (ours > theirs, 1, gained, 0)


def test_leaving_counts_though_the_others_never_finish(tmp_path):
    found = results(tmp_path, replaced(won_by(made.new_match(), 0), 3, "Eve"))
    assert (found["Di"], found["Bo"], found["Eve"]) == ((0, 1, -WORTH, 1), (0,) * 4, (0,) * 4)


def test_a_forfeit_that_decides_the_match_is_leaving(tmp_path):
    match = decided_by_forfeit()
    found, (ours, theirs) = results(tmp_path, match), match.position.state.totals
    assert (found["Bo"], found["Ann"]) == ((0, 1, theirs - ours, 1), (1, 1, ours - theirs, 0))


@pytest.mark.parametrize("last", [0, 1])
def test_a_latecomer_for_the_last_hand_neither_wins_nor_loses(tmp_path, last):
    match = won_by(replaced(won_by(made.new_match(hands=3), 0, 1), 3, "Eve"), last)
    found = results(tmp_path, match)
    assert found["Eve"] == found["Bo & Eve"] == (0, 0, 0, 0) and found["Bo"][:2] == (last, 1)


def test_new_keys_for_the_same_seat_are_not_leaving(tmp_path):
    match = won_by(replaced(won_by(made.new_match(), 1), 3, "DI"), 1)
    assert results(tmp_path, match)["Di"] == (1, 1, 2 * WORTH, 0)


def test_crossing_to_the_winning_side_is_still_one_match_left(tmp_path):
    match = replaced(replaced(won_by(made.new_match(), 0), 3, "Eve"), 2, "Di")
    assert results(tmp_path, won_by(match, 0))["Di"] == (0, 1, -2 * WORTH, 1)


def test_handing_a_lost_match_to_a_bot_does_not_erase_it(tmp_path):
    match = made.new_match(hands=1)
    for _ in range(500):
        if due := match.position.due:
            match.step(by_bot=due.kind in CHOSEN)
    found, state = results(tmp_path, match), match.position.state
    assert found[made.NAMES[state.winner]] == (0, 0, 0, 0)
    assert found[made.NAMES[1 - state.winner]] == (0, 1, min(state.totals) - max(state.totals), 0)


def test_going_on_alone_from_a_lost_match_earns_nothing_and_makes_no_leavers(tmp_path):
    lost = won_by(made.new_match(hands=1), 0)
    alone = made.new_match(hands=1).play(at_choice_in_auction)
    won_by(alone.go_on(("X", "Y", "Z", "Di"), (3,), (3, 3, 3, None)), 1)
    found = results(tmp_path, lost, alone)
    assert (found["Ann"], found["Di"]) == ((1, 1, WORTH, 0), (0, 1, -WORTH, 0))


def test_a_hand_that_all_passed_can_win_a_match_and_is_nobodys_contract(tmp_path):
    found = records(tmp_path, made.all_passed().step(Concede()).play())
    assert set(found.values()) == {(1, 1, 0, 0), (0, 1, 0, 0)}
