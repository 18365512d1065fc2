"""A hand with no declarer and an auction with re-entry, from the signed log to the audit."""

import pytest

from engine import ClaimRest, Concede, IllegalMove, Pass, Phase, choose_rules, describe, parse_move
from protocol import Kind, Verdict, audit
from tests.support import transcripts as made
from tests.support.match import Match
from tests.support.stand_in import STAND_IN


def in_auction(**options):
    rules = choose_rules("500", options=[("hands", 1), *options.items()])
    match = Match(rules, group=STAND_IN, seed=1)
    return match.play(lambda position: position.state.hand.phase is Phase.AUCTION)


def calls(match, written):
    for move in written.split(", "):
        match.step(parse_move(move))
    return match


def first_hand(match):
    report = audit(match.play().transcript(), STAND_IN)
    assert report.verdict is Verdict.VALID
    return report.hands[0]


def test_an_all_pass_hand_is_played_and_opened_with_the_kitty_left_alone():
    record = first_hand(made.all_passed())
    assert (len(record.state.hand.tricks), sum(record.state.totals)) == (10, 100)
    assert (len(record.face_up.kitty), record.face_up.discarded) == (3, frozenset())


def test_with_no_declarer_every_concession_needs_the_partners_word():
    match = made.all_passed()
    seat = match.position.due.seat
    with pytest.raises(IllegalMove, match="without their partner's consent"):
        match.seats[seat].concede(match.position, [])
    assert first_hand(match.step(Concede())).state.totals[1 - seat % 2] == 100


def comes_to_a_claim(match):
    return match.play(lambda position: match.may(ClaimRest) or position.state.scored).may(ClaimRest)


def test_an_all_pass_hand_can_be_claimed():
    matches = (made.all_passed(seed) for seed in range(40))
    match = next(filter(comes_to_a_claim, matches))
    record = first_hand(match.step(ClaimRest()))
    assert record.state.hand.is_all_pass and sum(record.state.totals) == 100


def test_leaving_an_all_pass_hand_forfeits_it_but_a_farewell_from_its_auction_does_not():
    match = in_auction(all_pass="no-trump").step(Pass())
    leaver = match.position.state.hand.first_leader
    stayers, early = [s for s in range(4) if s % 2 != leaver % 2], match.farewell(leaver)
    calls(match, "pass, pass, pass")
    assert not match.referee.has_left(leaver, early)
    assert match.referee.has_left(leaver, match.farewell(leaver))
    record = first_hand(match.forfeit(leaver, stayers))
    assert (record.forfeited, record.state.totals[1 - leaver % 2]) == (leaver, 100)


def test_taking_back_the_fourth_pass_opens_the_auction_again():
    match = made.all_passed()
    dealer = match.position.state.hand.dealer
    match.step().take_back(dealer)
    assert not match.position.state.hand.is_played and match.position.due.seat == dealer
    assert first_hand(calls(match, "bid 7H")).state.hand.declarer == dealer


def test_taking_back_a_re_entry_leaves_the_seat_free_to_call():
    match = in_auction(auction="re-entry")
    first = match.position.due.seat
    calls(match, "pass, bid 6S, pass, pass, bid 7S, pass").take_back(first)
    assert match.position.due == (first, Kind.MOVE)
    assert first_hand(calls(match, "bid 7H, pass, pass, pass")).state.hand.declarer == first


def test_a_released_match_under_american_keeps_its_joker_and_is_named_for_it():
    old = choose_rules("500", "american", [("joker", "names-suit")])
    match = Match(old, group=STAND_IN, version=1)
    assert [setting.key for setting in match.position.terms.written_rules.settings][-1] == "deck"
    report = audit(match.play(lambda position: position.state.number > 1).transcript(), STAND_IN)
    assert (report.fault, report.terms.rules) == (None, old)
    assert describe(old).title == "500, american rules with limits on leading the joker"
