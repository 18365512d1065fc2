"""Whose record a contract or a match goes to, where a bot helped or someone left."""

from itertools import count

import pytest

from archive import Home, partnership_tallies, player_tallies
from engine import Concede, Pass, Phase, parse_move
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
    assert found["Cy"] == found["Ann & Cy"] == (0, 0, 0, 1)
    assert found["Robin (bot)"] == (1, 1, 0, 0)


def test_a_match_that_a_forfeit_decided_is_lost_by_the_leaver_and_not_by_the_bot(tmp_path):
    found = records(tmp_path, decided_by_forfeit())
    assert found["Bo"] == found["Bo & Di"] == (0, 1, 0, 1)
    assert found["Ann & Cy"] == (1, 1, 0, 0) and "Robin (bot)" not in found
