"""Re-entry, the free joker, the all-pass hand, the rank of misère, the cap, and 200's bids."""

import pytest

from engine import AllPassed, Misere, Moved, Pass, Phase, apply, forfeit
from tests.engine.positions import (
    after,
    contract,
    legal,
    objection,
    rules,
    table,
    taking_tricks,
    view,
)

RE_ENTRY, FREE, ALL_PASS = "500 auction=re-entry", "500 american", "500 all-pass=no-trump"
PASSES = "pass, pass, pass, pass"
EVERY_SUIT_LED = "AS, 5S, 6S, 7S, AC, 5C, 6C, 7C, AD, 5D, 6D, 7D, AH, 5H, 6H, 7H"


@pytest.mark.parametrize(
    ("house", "calls", "turn", "declarer"),
    [
        (RE_ENTRY, "pass, pass, pass, bid 6S", 0, None),
        (RE_ENTRY, "pass, bid 6S, pass, pass", 0, None),
        (RE_ENTRY, "pass, bid 6S, pass, pass, bid 7S", 1, None),
        (RE_ENTRY, "pass, bid 6S, pass, pass, pass", 1, 1),
        (RE_ENTRY, "pass, bid 6S, pass, pass, bid 7S, pass, pass, pass", 0, 0),
        (RE_ENTRY, "pass, bid 10NT", 1, 1),
        (RE_ENTRY, PASSES, None, None),
        ("200 auction=one-round", "bid 50, bid 55, bid 60", 3, None),
        ("200 auction=one-round", "bid 50, bid 55, pass, pass", 1, 1),
        ("200 auction=one-round", "bid 100", 0, 0),
        ("200 auction=one-round", PASSES, None, None),
    ],
)
def test_who_is_next_and_when_the_auction_ends(house, calls, turn, declarer):
    state = table(house, calls)
    assert (state.turn, state.hand.contract and state.hand.declarer) == (turn, declarer)


def test_the_least_bid_starts_the_ladder_and_binds_a_dealer_who_must_bid():
    state = table("200 least-bid=75 dealer-must-bid=on auction=one-round", "pass, pass, pass")
    assert legal(state) == "bid 75, bid 80, bid 85, bid 90, bid 95, bid 100"
    assert "bids go 75, 80" in objection(state, "", "bid 70")


@pytest.mark.parametrize(
    ("worth", "around"),
    [("250", "7NT 8S"), ("250-above-8S", "8S 8C"), ("230", "7NT 8S"), ("210", "7H 7NT")],
)
def test_the_rank_of_misere(worth, around):
    ladder = rules(f"500 australian misere-worth={worth}").ladder
    at = ladder.index(Misere())
    assert f"{ladder[at - 1].name} {ladder[at + 1].name}" == around
    assert rules(f"500 misere-worth={worth}").ladder == rules("500").ladder


def test_misere_above_eight_spades_still_needs_a_standing_seven():
    state = table("500 australian misere-worth=250-above-8S", "bid 8S")
    assert "only over a bid of seven" in objection(state, "", "bid misere")


def test_a_free_joker_leads_any_trick_naming_any_suit():
    state = contract(FREE, "7NT", EVERY_SUIT_LED)
    assert legal(state, "JK KS") == "KS, JK S, JK C, JK D, JK H"
    assert "names a suit: play JK S or" in objection(state, "JK KS", "play JK")
    assert legal(after(state, "JK S"), "QS QH") == "QS"
    assert legal(contract(f"{FREE} joker=names-suit", "7NT", EVERY_SUIT_LED), "JK KS") == "KS"


@pytest.mark.parametrize(("joker", "plays"), [("leads-freely", "9H, JK"), ("names-suit", "JK")])
def test_a_free_joker_is_never_forced_at_misere(joker, plays):
    state = contract(f"500 australian joker={joker}", "misere", "5S")
    assert legal(state, "JK 9H") == plays
    assert legal(state, "JK 9S") == "9S"


def test_after_four_passes_the_dealers_left_leads_at_no_trump_and_names_no_joker():
    state, events = apply(table(f"{FREE} all-pass=no-trump", "pass, pass, pass"), Pass())
    assert events == (Moved(3, Pass()), AllPassed(0))
    assert (state.hand.phase, state.turn, state.hand.contract) == (Phase.PLAY, 0, None)
    assert legal(state, "JK JS") == "JS, JK S, JK C, JK D, JK H"
    assert objection(state, "JK JS", "joker S")


def test_all_ten_tricks_of_an_all_pass_hand_are_played_and_it_counts_as_scored():
    state = taking_tricks(table(f"{ALL_PASS} hands=1", PASSES), "111111111")
    assert state.turn is not None
    end = taking_tricks(state, "0")
    assert (end.totals, end.scored, end.winner, end.hand.outcome.made) == ((10, 90), 1, 1, False)


def test_an_inkle_is_still_thrown_in():
    state = table(f"{ALL_PASS} six=inkle", "bid 6S, pass, pass, pass")
    assert (state.turn, state.scored, state.hand.is_played) == (None, 0, False)


def test_an_all_pass_hand_can_be_claimed_conceded_or_forfeited():
    state = after(table(ALL_PASS, PASSES), "AS, 5S, 6S, 7S")
    claim = view(state, "JK AC KC QC AD KD QD AH KH").may[0]
    ends = {
        "Seats 0 and 2 claimed the rest.": (apply(state, claim)[0], (100, 0)),
        "Seats 0 and 2 conceded.": (after(state, "concede"), (10, 90)),
        "Seats 1 and 3 lost a player, which counts as conceding.": (forfeit(state, 3), (100, 0)),
    }
    for told, (end, totals) in ends.items():
        assert (end.totals, end.hand.outcome.story[1]) == (totals, told)
    assert forfeit(table(ALL_PASS, "pass, pass, pass"), 3) is None


def test_a_failed_bid_that_is_paid_to_the_defenders_is_told_so():
    end = taking_tricks(contract("500 australian set=to-defenders", "7H"), "1111000000")
    assert end.hand.outcome.story[1:] == (
        "They lose nothing, but the defenders add 200, the value of the bid.",
        "The defenders also add 10 a trick: 40.",
    )
    assert contract("500 australian set=to-defenders", "misere", "concede").totals == (0, 250)


def test_the_cap_is_told_only_where_it_bites():
    def told(theirs):
        state = contract("500 defence-cap=on", "7H", totals=(0, theirs))
        return taking_tricks(state, "1110000000").hand.outcome.story[-1]

    why = "as tricks cannot lift a team above 490."
    assert told(460) == "The defenders add 10 a trick: 30."
    assert told(480) == f"For 3 tricks the defenders add only 10, {why}"
    assert told(490) == f"For 3 tricks the defenders add nothing, {why}"
    conceded = table(f"{ALL_PASS} defence-cap=on", f"{PASSES}, concede", totals=(0, 450))
    assert conceded.hand.outcome.story[-1].endswith(f"10 tricks but add only 40, {why}")
