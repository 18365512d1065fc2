"""Continuations that score the hand in play as conceded by someone who left."""

from copy import copy
from dataclasses import replace
from functools import cache

import pytest

from engine import Concede, Manner, Phase
from protocol import (
    Cheating,
    Kind,
    Referee,
    SignedFarewell,
    Trust,
    Unsound,
    Verdict,
    Vouched,
    audit,
    find_sequels,
)
from protocol.effects import advance
from protocol.payloads import PAYLOADS, Commit
from tests.protocol.scripted_hands import copied
from tests.protocol.test_charter import citing, refusal
from tests.support.cheats import signed
from tests.support.match import charter_of
from tests.support.stand_in import STAND_IN
from tests.support.transcripts import NAMES, catch, in_trick, new_match

UNSCORED, NOT_ONE = "cannot be scored, or by someone who stays", "exactly one of a farewell"
FALSE_FAREWELL = "farewell does not hold"


def twin_of(match):
    other = copy(match)
    other.referee, other.happenings, other.rng = copied(match.referee), [], copy(match.rng)
    return other


@cache
def _in_play(game, hands, **more):
    return new_match(game, hands, **more).play(in_trick(1, 2))


def in_play(game="500", hands=3, **more):
    """A match of one's own, at the lead to the second trick, and the seat that is to lead."""
    match = twin_of(_in_play(game, hands, **more))
    return match, match.position.due.seat


def opponents(seat):
    return (1, 3) if seat % 2 == 0 else (0, 2)


def all_but(seat):
    return tuple(other for other in range(4) if other != seat)


def forfeiting(match, leaver, endorsers, farewell=None):
    """The charter, with the match left as it was. The leaver's seat goes to a newcomer."""
    names = list(match.position.terms.names)
    names[leaver % 4] = "Robin" if leaver % 4 not in endorsers else names[leaver % 4]
    return twin_of(match).forfeit_charter(leaver, names, endorsers, farewell=farewell)


def refused(match, *how):
    """Why the forfeit is refused, alike on a branch and on the chain, which it must not change."""
    charter, referee, reasons = forfeiting(match, *how), copied(match.referee), set()
    for judge in (referee.branch, referee.accept):
        with pytest.raises(Unsound) as caught:
            judge(charter)
        reasons.add(str(caught.value))
    assert vars(referee) == vars(match.referee)
    [reason] = reasons
    return reason


@pytest.mark.parametrize("game", ["200", "500"])
@pytest.mark.parametrize("endorsers", [opponents, all_but])
@pytest.mark.long
def test_a_forfeit_scores_as_a_concession_and_the_next_hand_is_dealt(game, endorsers):
    match, leaver = in_play(game, preset="traditional" if game == "200" else "standard")
    was, conceded = match.position, twin_of(match).step(Concede()).position.state
    position = match.forfeit(leaver, endorsers(leaver)).position
    assert position.state == conceded.next_deal() and conceded.totals != (0, 0)
    assert (position.forfeit.terms, position.forfeit.seat) == (was.terms, leaver)
    assert position.forfeit.state.hand.early_end.manner is Manner.FORFEITED

    report = audit(match.play(lambda p: p.state.scored == 2).transcript(), STAND_IN)
    hand = report.hands[0]
    assert (report.fault, report.state) == (None, match.position.state)
    assert (hand.forfeited, hand.is_void, hand.face_up) == (leaver, False, None)
    assert (hand.terms, hand.state.totals) == (was.terms, conceded.totals)
    assert hand.moves == tuple(move for _, move in was.dealing.moves)


@pytest.mark.long
def test_a_farewell_is_counted_among_the_signatures():
    match, leaver = in_play()
    before = audit(match.transcript(), STAND_IN).checked.signatures
    after = audit(match.forfeit(leaver, opponents(leaver)).transcript(), STAND_IN)
    assert after.checked.signatures == before + 4 + 2 + 1


def test_a_forfeit_that_decides_the_match_leaves_four_commits_due():
    match, leaver = in_play(hands=1)
    match.forfeit(leaver, opponents(leaver))
    for seat in range(4):
        report = audit(match.transcript(), STAND_IN)
        assert (report.verdict, report.due) == (Verdict.UNFINISHED, (seat, Kind.COMMIT))
        assert report.winner == 1 - leaver % 2
        match.step()
    report = audit(match.transcript(), STAND_IN)
    assert (report.verdict, report.winner, report.fingerprint) == (
        Verdict.VALID,
        1 - leaver % 2,
        (),
    )
    assert [hand.forfeited for hand in report.hands] == [leaver]

    going_on = twin_of(match).new_charter(match.position.terms.names, opponents(leaver))
    assert "already decided" in refusal(match.referee, going_on)
    extra = PAYLOADS[Kind.COMMIT].encode(Commit(bytes(32)))
    with pytest.raises(Cheating, match="after the match was over"):
        match.referee.accept(signed(match.seats[0], match.position, extra, kind=Kind.COMMIT))


@pytest.mark.parametrize("hands", [1, 3])
@pytest.mark.long
def test_a_referee_resumes_across_a_forfeit(hands):
    match, leaver = in_play(hands=hands)
    match.forfeit(leaver, opponents(leaver)).play(lambda position: position.index == 9)
    resumed = Referee(STAND_IN)
    for record in match.referee.records:
        resumed.accept(record, Trust.BYTES)
    assert resumed.position == match.position


@pytest.mark.long
def test_a_hand_of_version_1_can_be_forfeited_in_version_2():
    match, leaver = in_play(hands=1, version=1)
    report = audit(match.forfeit(leaver, opponents(leaver)).play().transcript(), STAND_IN)
    assert (report.verdict, [terms.version for terms in report.charters]) == (Verdict.VALID, [1, 2])


@pytest.mark.long
def test_a_cheat_forfeits_the_hand_if_their_partner_says_so():
    match, cheat = in_play()
    catch(match, signed(match.seats[cheat], match.position, b"junk"))
    report = audit(match.forfeit(cheat).transcript(), STAND_IN)
    assert (report.hands[0].forfeited, report.continuations[0].fault.seat) == (cheat, cheat)


@pytest.mark.long
def test_a_forfeit_from_an_earlier_hash_is_scored_as_the_hand_then_stood(monkeypatch):
    match, leaver = in_play("200")
    charter = forfeiting(match, leaver, all_but(leaver))
    expected, count = match.referee.branch(charter), len(match.referee.records)
    match.play(lambda position: position.state.number == 2)
    replayed = []
    monkeypatch.setattr("protocol.referee.advance", lambda *a: replayed.append(a) or advance(*a))
    other = match.referee.branch(charter)
    assert (other.position, other.records) == (expected.position, expected.records)
    assert len(replayed) == count - 1


# Forfeits that must be refused


def test_a_player_who_was_only_cut_off_forfeits_nothing_to_their_opponents():
    match, away = in_play()
    for endorsers in (opponents(away), opponents(away)[:1]):
        assert NOT_ONE in refused(match, away, endorsers)
    assert NOT_ONE in refusal(match.referee, forfeiting(match, away, endorsers))


def test_a_forfeit_that_the_partner_endorses_carries_no_farewell():
    match, leaver = in_play()
    assert NOT_ONE in refused(match, leaver, all_but(leaver), match.farewell(leaver))


def with_a_bot(runner):
    """In play, with a bot in seat 3."""
    match = new_match().go_on((*NAMES[:3], "Bot"), (0, 1, 2), (None, None, None, runner))
    return match.play(in_trick(1, 1))


def test_an_opponent_who_runs_the_bot_partner_cannot_speak_for_it_and_no_bot_leaves():
    match = with_a_bot(runner=0)
    assert NOT_ONE in refused(match, 1, (0, 2))
    assert "people who keep their seats" in refused(match, 1, (0, 2, 3))
    assert UNSCORED in refused(match, 3, (0, 2), match.farewell(3))
    assert UNSCORED in refused(match, 3, (0, 1, 2))
    assert match.forfeit(1, (0, 2)).position.forfeit.seat == 1


def test_someone_who_stays_or_has_no_seat_forfeits_nothing():
    match, leaver = in_play()
    assert UNSCORED in refused(match, leaver, (0, 1, 2, 3))
    assert UNSCORED in refused(match, leaver, (leaver,), match.farewell(leaver))
    assert UNSCORED in refused(match, 4 + leaver, all_but(leaver))


@pytest.mark.parametrize("phase", [Phase.DEAL, Phase.AUCTION, Phase.OVER])
@pytest.mark.long
def test_there_is_no_forfeit_before_there_is_a_contract_or_once_it_is_scored(phase):
    match = new_match().play(lambda position: position.state.hand.phase is phase)
    assert UNSCORED in refused(match, 3, (0, 1, 2))


def test_there_is_no_forfeit_whose_score_lies_in_the_discard():
    match, _ = in_play("200", preset="kitty")
    declarer = match.position.state.hand.declarer
    defender = (declarer + 1) % 4
    assert UNSCORED in refused(match, defender, all_but(defender))
    assert match.forfeit(declarer).position.forfeit.seat == declarer


@pytest.mark.long
def test_a_leaver_goes_with_a_forfeit_and_a_farewell_with_a_leaver():
    match, leaver = in_play()
    new, stay = twin_of(match), opponents(leaver)
    terms = new.forfeit_charter(leaver, NAMES, stay).terms
    for changes, reason in [
        ({"hand": "void"}, "a leaver with no forfeit"),
        ({"hand": "none"}, "a leaver with no forfeit"),
        ({"leaver": None}, "a forfeit with no leaver"),
        ({"hand": "void", "leaver": None}, "a farewell and no forfeit"),
    ]:
        endorsers, farewell = [match.seats[seat] for seat in stay], match.farewell(leaver)
        charter = charter_of(citing(terms, **changes), new.seats, endorsers, None, farewell)
        assert reason in refusal(match.referee, charter)
    first = replace(match.referee.records[0], farewell=farewell)
    assert "a farewell and no forfeit" in refusal(Referee(STAND_IN), first)


# Farewells


def assert_does_not_hold(match, leaver, farewell):
    assert not match.referee.has_left(leaver, farewell)
    assert FALSE_FAREWELL in refused(match, leaver, opponents(leaver), farewell)


def test_a_farewell_stands_while_others_play_and_until_the_leaver_does():
    match, leader = in_play()
    leaver = (leader + 2) % 4
    farewell = match.farewell(leaver)
    for _ in range(3):
        assert match.referee.has_left(leaver, farewell)
        match.referee.branch(forfeiting(match, leaver, opponents(leaver), farewell))
        match.step()
    assert_does_not_hold(match, leaver, farewell)
    assert_does_not_hold(match.step(), leaver, farewell)
    assert match.referee.has_left(leaver, match.farewell(leaver))


def test_an_entry_takes_back_no_farewell_but_its_own_seats():
    match, _ = in_play()
    for mover in (0, 3):
        match.play(lambda position, mover=mover: position.due.seat == mover)
        farewells = {seat: match.farewell(seat) for seat in range(4)}
        referee = match.step().referee
        assert {s for s, f in farewells.items() if not referee.has_left(s, f)} == {mover}


def test_an_entry_from_the_leavers_bot_takes_their_farewell_back():
    match = with_a_bot(runner=1).play(lambda position: position.due == (3, Kind.MOVE))
    farewell = match.farewell(1)
    assert match.referee.has_left(1, farewell)
    assert_does_not_hold(match.step(), 1, farewell)


def test_vouching_for_a_take_back_takes_a_farewell_back():
    match, leader = in_play()
    leaver = (leader + 3) % 4
    farewell = match.farewell(leaver)
    assert match.step().referee.has_left(leaver, farewell)
    assert_does_not_hold(match.take_back(leader), leaver, farewell)


def test_opponents_who_have_a_farewell_from_the_auction_cannot_bid_what_they_like_and_win_it():
    match = new_match().play(lambda position: position.due.kind is Kind.MOVE)
    leaver = match.position.due.seat
    passing, *_ = match.seats[leaver].view(match.position).legal_moves
    farewell = match.step(passing).farewell(leaver)
    *_, highest = match.seats[match.position.due.seat].view(match.position).legal_moves
    match.step(highest)  # Nothing can top it, so the auction ends.
    assert str(match.position.state.hand.contract.bid) == "bid 10NT"
    assert_does_not_hold(match, leaver, farewell)
    assert match.referee.has_left(leaver, match.farewell(leaver))


def test_a_farewell_is_for_one_seat_match_and_hash_of_the_chain():
    match, leaver = in_play()
    terms, head, other = match.position.terms, match.position.head, opponents(leaver)[0]
    signer, earlier = match.seats[leaver].signer, match.referee.records[-1].previous
    for farewell in [
        match.farewell(other),
        SignedFarewell.of(terms, leaver, head, match.seats[other].signer),
        SignedFarewell.of(terms, other, head, signer),
        SignedFarewell.of(replace(terms, started=0), leaver, head, signer),
        SignedFarewell.of(terms, leaver, bytes(32), signer),
        SignedFarewell(head, SignedFarewell.of(terms, leaver, earlier, signer).voucher),
        SignedFarewell(head, Vouched("concede", head, leaver).sign(terms, signer)),
    ]:
        assert_does_not_hold(match, leaver, farewell)


def test_a_farewell_at_a_hash_of_the_match_before_does_not_hold():
    match, leaver = in_play()
    head, old = match.position.head, match.farewell(leaver)
    terms = match.go_on(NAMES, (0, 1, 2, 3)).position.terms
    anew = SignedFarewell.of(terms, leaver, head, match.seats[leaver].signer)
    assert not match.referee.has_left(leaver, anew)
    assert_does_not_hold(match.play(in_trick(1, 1)), leaver, old)


@pytest.mark.long
def test_only_a_fuller_copy_shows_that_a_forfeit_left_out_the_leavers_return():
    match, leaver = in_play()
    farewell, cut = match.farewell(leaver), twin_of(match).forfeit(leaver, opponents(leaver))
    assert not match.step().referee.has_left(leaver, farewell)
    reports = [audit(each.transcript(), STAND_IN) for each in (match, cut)]
    assert reports[1].hands[0].forfeited == leaver
    assert find_sequels(reports) == [(0, 1, 1)]
