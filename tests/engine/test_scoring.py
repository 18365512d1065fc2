import pytest

from tests.engine.positions import contract, table, taking_points, taking_tricks


def score_200(house, before, bid, taken, contested=False, scored=0):
    state = contract(f"200 {house}", bid, contested=contested, totals=before, scored=scored)
    end = taking_points(state, taken)
    return end.totals, end.winner


def score_500(house, before, bid, tricks, scored=0):
    state = contract(f"500 {house}", bid, totals=before, scored=scored)
    end = taking_tricks(state, ("0" * tricks).rjust(10, "1"))
    return end.totals, end.winner


@pytest.mark.parametrize(
    ("house", "before", "bid", "taken", "contested", "totals", "winner"),
    [
        ("", (0, 0), 60, 75, False, (75, 25), None),
        ("", (0, 0), 60, 55, False, (-55, 45), None),
        ("", (100, 40), 60, 70, False, (170, 40), None),
        ("", (100, 40), 60, 70, True, (170, 70), None),
        ("", (95, 140), 60, 70, False, (165, 170), None),
        ("", (150, 190), 55, 55, True, (205, 235), 0),
        ("", (100, 190), 100, 0, False, (100, 190), None),
        ("traditional", (120, 100), 75, 75, True, (195, 125), None),
        ("traditional", (120, 100), 75, 75, False, (195, 100), None),
        ("traditional", (120, 100), 75, 70, True, (45, 130), None),
        ("traditional", (120, 100), 75, 70, False, (45, 100), None),
    ],
)
def test_the_worked_examples_of_200(house, before, bid, taken, contested, totals, winner):
    assert score_200(house, before, bid, taken, contested) == (totals, winner)


@pytest.mark.parametrize(("costs", "total"), [("taken", -55), ("bid", -80)])
def test_set_costs(costs, total):
    assert score_200(f"set-costs={costs}", (0, 0), 80, 55) == ((total, 45), None)


@pytest.mark.parametrize(
    ("whose", "gains"), [("bidders", [0, 30]), ("defenders", [30, 0]), ("off", [30, 30])]
)
def test_must_bid_at_100_whatever_the_target(whose, gains):
    house = f"must-bid-at-100={whose} target=1000"
    befores = [(100, 95), (95, 100)]
    assert [score_200(house, before, 60, 70)[0][1] - before[1] for before in befores] == gains


@pytest.mark.parametrize(
    ("lose", "other", "winner"),
    [("always", -55, 1), ("if-other-not-negative", -55, None), ("if-other-not-negative", -50, 1)],
)
def test_lose(lose, other, winner):
    assert score_200(f"lose={lose}", (-150, other), 60, 50) == ((-200, other + 50), winner)


def test_a_spared_team_loses_once_the_other_climbs_to_zero():
    assert score_200("traditional", (-70, -260), 60, 70) == ((0, -230), 0)


def test_points_in_the_discard_count_for_the_defenders():
    end = taking_points(contract("200 kitty", "80"), 75, discarded="AH 10H 5H 6H")
    assert end.totals == (-80, 25)
    assert "The discard held 25 points" in end.hand.outcome.story[1]


def test_defenders_who_reach_200_alone_win():
    assert score_200("", (0, 170), 60, 70) == ((70, 200), 1)


@pytest.mark.parametrize(
    ("bid", "tricks", "total"),
    [("6S", 6, 40), ("6S", 5, -40), ("7H", 10, 200), ("8NT", 7, -320), ("9C", 9, 360)],
)
def test_a_bid_of_500_is_added_or_subtracted_and_nothing_else_scores(bid, tricks, total):
    assert score_500("", (0, 0), bid, tricks) == ((total, 0), None)
    assert score_500("play-out=on", (0, 0), bid, tricks) == ((total, 0), None)


@pytest.mark.parametrize(
    ("before", "tricks", "winner"), [(300, 7, 0), (290, 7, None), (-300, 6, 1), (-290, 6, None)]
)
def test_500_is_won_at_500_and_lost_at_minus_500(before, tricks, winner):
    assert score_500("", (before, 0), "7H", tricks)[1] == winner


def test_defenders_score():
    assert score_500("defenders-score=on", (0, 0), "7H", 7)[0] == (200, 30)
    assert score_500("defenders-score=on", (0, 0), "7H", 4)[0] == (-200, 60)


@pytest.mark.parametrize(
    ("bid", "tricks", "total"), [("6S", 10, 250), ("8S", 10, 250), ("8C", 10, 260), ("6S", 9, 40)]
)
def test_slam(bid, tricks, total):
    assert score_500("slam=on", (0, 0), bid, tricks)[0] == (total, 0)


@pytest.mark.parametrize(("bid", "value"), [("misere", 250), ("open-misere", 500)])
def test_misere_is_made_by_losing_every_trick_and_defenders_get_nothing(bid, value):
    assert score_500("australian", (0, 0), bid, 0)[0] == (value, 0)
    assert score_500("australian", (0, 0), bid, 1)[0] == (-value, 0)


@pytest.mark.parametrize(
    ("before", "tricks", "by_total", "by_bid"),
    [((0, 480), 7, 1, None), ((300, 490), 7, 0, 0), ((0, 480), 5, 1, None), ((-300, 0), 5, 1, 1)],
)
def test_win(before, tricks, by_total, by_bid):
    assert score_500("defenders-score=on", before, "7H", tricks)[1] == by_total
    assert score_500("defenders-score=on win=by-bid", before, "7H", tricks)[1] == by_bid


def test_under_by_bid_failed_bidders_past_the_target_do_not_win():
    assert score_500("win=by-bid", (600, 0), "6S", 5) == ((560, 0), None)


def test_target():
    assert score_500("target=200", (0, 0), "7H", 7)[1] == 0
    assert score_500("target=200", (0, 0), "7H", 6)[1] == 1
    assert score_200("target=300", (150, 0), 60, 70) == ((220, 0), None)


@pytest.mark.parametrize(
    ("hands", "scored", "other", "winner"),
    [
        (0, 99, 0, None),
        (3, 1, 0, None),
        (3, 2, 0, 0),
        (3, 2, 60, 1),
        (3, 2, 40, None),
        (3, 5, 0, 0),
    ],
)
def test_after_the_last_hand_the_first_unequal_total_wins(hands, scored, other, winner):
    assert score_500(f"hands={hands}", (0, other), "6S", 6, scored)[1] == winner


def test_the_target_decides_before_the_limit_on_hands():
    assert score_200("hands=1", (150, 190), 55, 55, contested=True) == ((205, 235), 0)


def test_a_thrown_in_hand_does_not_count_towards_the_limit():
    state = table("500 hands=1", "pass, pass, pass, pass", totals=(40, 0))
    assert (state.scored, state.winner) == (0, None)
