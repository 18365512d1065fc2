from itertools import permutations

import pytest

from archive import Home, Standing, Tally, partnership_tallies, standings
from archive.players import Player
from archive.summaries import ScoredContract
from engine import GAMES, choose_rules
from tests.archive.test_credit import WORTH, won_by
from tests.archive.test_history import history_of, keep
from tests.support import transcripts as made


@pytest.mark.parametrize("game", GAMES)
def test_the_best_bid_reads_as_its_name_and_keeps_its_value(game):
    ann = Player("Ann", is_bot=False)
    for bid in choose_rules(game, list(GAMES[game].presets)[-1]).ladder:
        best = Tally(game, (ann,), best=ScoredContract("", ann, (ann,), bid.name, 0, True)).cells[
            -1
        ]
        assert (best, best.parts) == (bid.name, (bid,))


def past(folder, *files):
    keep(home := Home.at(folder), **{f"m{n}": data for n, data in enumerate(files)})
    return history_of(home).matches


def test_spellings_are_one_player_and_the_order_of_matches_changes_nothing(tmp_path):
    tables = ["zoë Bo STRASSE Di", "ZOË di Straße bo", "Zoe\u0308 Zoe Bo Di"]
    played = (won_by(made.new_match(hands=1, names=each.split()), 0) for each in tables)
    matches = past(tmp_path, *(match.transcript() for match in played))
    assert {standings(order) for order in permutations(matches)} == {
        (
            Standing("Zoë", False, 3, 3, 3 * WORTH, 0),
            Standing("Straße", False, 2, 2, 2 * WORTH, 0),
            Standing("Bo", False, 3, 1, -WORTH, 0),
            Standing("Zoe", False, 1, 0, -WORTH, 0),
            Standing("Di", False, 3, 0, -3 * WORTH, 0),
        )
    }
    pairs = {tally.name: tally.matches for tally in partnership_tallies(matches)}
    assert (pairs["Straße & Zoë"], pairs["Bo & Di"]) == (2, 2)


def test_standings_add_up_the_games_and_put_bots_last(tmp_path):
    matches = (made.whole("200"), made.continued()[1])
    rows = standings(past(tmp_path, *(match.transcript() for match in matches)))
    [ann] = (row for row in rows if row.name == "Ann")
    totals = [match.position.state.totals for match in matches]
    assert (ann.matches, ann.points) == (2, sum(ours - theirs for ours, theirs in totals))
    assert [row.is_bot for row in rows] == [False] * 4 + [True]


def test_of_copies_that_fork_the_same_one_counts_whatever_they_are_called(tmp_path):
    one, other, *_ = made.forked()
    [first], [second] = past(tmp_path / "a", one, other), past(tmp_path / "b", other, one)
    assert first.summary == second.summary
