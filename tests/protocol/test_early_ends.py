"""Honest claims and concessions. The false ones are in the catalogue of cheats."""

import random
from dataclasses import replace

import pytest

from engine import ClaimRest, Concede, IllegalMove, Manner, Phase, Play, choose_rules
from protocol import (
    CHOSEN,
    Cheating,
    Detached,
    Kind,
    Opened,
    Referee,
    Trust,
    Verdict,
    audit,
    forfeit_by,
)
from tests.protocol.scripted_hands import just_before, scripted_hand
from tests.protocol.test_secrecy import daring
from tests.support.match import Match
from tests.support.stand_in import STAND_IN
from tests.support.transcripts import in_trick, new_match, open_misere


def opened_hand(match):
    """The match's one hand as the audit finds it, which must be as the table saw it."""
    report = audit(match.play().transcript(), STAND_IN)
    [record] = report.hands
    assert report.verdict is Verdict.VALID
    assert record.face_up.state == record.state == match.position.state
    assert [h.hand for h in match.happenings if isinstance(h, Opened)] == [record.face_up]
    return record


def taken_up(moment):
    match = Match(moment.position.terms.rules, group=STAND_IN)
    match.referee, match.seats = moment.referee(), moment.seats
    return match


def first_claim(name, version=2):
    moments = (m for m in scripted_hand(name, STAND_IN, version) if m.move)
    return next(m for m in moments if not m.seat.view(m.position).objection(ClaimRest()))


@pytest.mark.parametrize(("name", "totals"), [("hearts", 200), ("claimed", 85)])
def test_a_claim_decides_the_hand_as_playing_on_would_and_it_is_opened(name, totals):
    moment = first_claim(name)
    claimed, played = taken_up(moment).step(ClaimRest()), taken_up(moment).play()
    assert claimed.position.due == (0, Kind.OPEN)
    record, seat = opened_hand(claimed), moment.seat.number
    assert record.moves[-1].cards == moment.seat.view(moment.position).cards
    assert (record.state.hand.early_end.manner, record.forfeited) == (Manner.CLAIMED, None)
    assert record.state.totals == played.position.state.totals
    assert record.state.totals[seat % 2] == totals


@pytest.mark.parametrize("game", ["200", "500"])
@pytest.mark.parametrize("after_declarer", range(4))
@pytest.mark.long
def test_anyone_but_the_declarer_concedes_with_their_partners_voucher(game, after_declarer):
    match = new_match(game, 1, preset="traditional" if game == "200" else "standard")
    match.play(in_trick(1, 2))
    seat = (match.position.state.hand.declarer + after_declarer) % 4
    position = match.play(lambda position: position.due.seat == seat).position
    assert position.vouching(Kind.CONCEDE) == ([(seat + 2) % 4] if after_declarer else [])
    end = opened_hand(match.step(Concede())).state.hand.early_end
    assert (end.manner, end.seat, end.side) == (Manner.CONCEDED, seat, 1 - seat % 2)


@pytest.mark.long
def test_a_declarer_may_concede_instead_of_discarding():
    match = new_match("500", 1).play(lambda position: position.due.kind is Kind.HIDE)
    match.referee.accept(match.seats[match.position.due.seat].entry(match.position, Concede()))
    record = opened_hand(match)
    assert not record.state.hand.outcome.made and not record.face_up.discarded


@pytest.mark.long
def test_defenders_concede_a_misere_that_is_face_up():
    match = new_match("500", 1, preset="australian", choose=open_misere)
    match.play(lambda p: p.state.hand.shown and p.due.seat != p.state.hand.declarer)
    assert opened_hand(match.step(Concede())).state.hand.outcome.made


def test_a_seat_signs_no_claim_or_concession_that_the_rules_or_the_version_forbid():
    on_lead = next(m for m in scripted_hand() if m.position.state.hand.phase is Phase.PLAY)
    bidding, old = next(m for m in scripted_hand() if m.move), first_claim("version-1", 1)
    for moment, move, reason in [
        (on_lead, ClaimRest(), "not certain"),
        (bidding, Concede(), "once trump is settled"),
        (old, ClaimRest(), "allows no claim"),
        (old, Concede(), "allows no concede"),
    ]:
        with pytest.raises(IllegalMove, match=reason):
            moment.seat.entry(moment.position, move)


@pytest.mark.long
def test_a_claim_may_be_marked_as_a_bots_but_not_a_concession_or_a_take_back():
    match = taken_up(just_before(Kind.CLAIM, "claimed")).step(ClaimRest(), by_bot=True)
    record = opened_hand(match)
    assert record.by_bot == {len(record.moves) - 1}
    for kind, name in [(Kind.CONCEDE, "conceded"), (Kind.TAKE_BACK, "claimed")]:
        moment = just_before(kind, name)
        marked = moment.seat.sign(moment.position, replace(moment.entry.content, by_bot=True))
        with pytest.raises(Cheating, match=f"marked their {kind} entry as a bot's move"):
            moment.referee().accept(marked)


@pytest.mark.long
def test_the_audit_counts_the_openings_and_vouchers_in_them():
    def added(kind, name):
        moment = just_before(kind, name)
        old, new = moment.audit_with().checked, moment.audit_with(moment.entry).checked
        return [getattr(new, n) - getattr(old, n) for n in ("signatures", "moves", "openings")]

    assert added(Kind.CLAIM, "claimed") == [1, 1, 8 + 4]
    assert added(Kind.CONCEDE, "conceded") == [2, 1, 0]
    assert added(Kind.TAKE_BACK, "claimed") == [4, 0, 0]


@pytest.mark.parametrize("trust", Trust)
@pytest.mark.parametrize("name", ["claimed", "conceded"])
def test_a_resumed_referee_passes_through_the_same_positions(name, trust):
    moments, referee = scripted_hand(name), Referee(STAND_IN)
    for record, moment in zip(moments[-1].records, moments, strict=True):
        referee.accept(record, trust)
        assert referee.position == moment.position


def remembering(results):
    def once(entry, judge):
        if entry not in results:
            results[entry] = judge()
        return results[entry]

    return once


def test_referees_that_share_their_judging_check_each_entry_once(monkeypatch):
    moments, once = scripted_hand("claimed"), remembering({})
    one, other = Referee(STAND_IN), Referee(STAND_IN)
    told = [one.accept(record, once=once) for record in moments[-1].records]
    monkeypatch.setattr("protocol.referee.check_payload", None)
    assert [other.accept(record, once=once) for record in moments[-1].records] == told
    assert (other.position, other.records) == (moments[-1].position, one.records)


def test_what_another_referee_judged_counts_only_at_our_own_head():
    moment, results = just_before(Kind.CLAIM, "claimed"), {}
    once, twin = remembering(results), moment.seat.entry(moment.position, Concede())
    moment.referee().accept(twin, once=once)
    ahead = moment.referee()
    behind = [each.referee() for each in scripted_hand("claimed")[16:18]]
    ahead.accept(moment.entry, once=once)
    assert set(results) == {twin, moment.entry}
    with pytest.raises(Cheating, match="two different entries"):
        ahead.accept(twin, once=once)
    assert {referee.position.head < twin.previous for referee in behind} == {False, True}
    for referee in (*behind, Referee(STAND_IN)):
        with pytest.raises(Detached):
            referee.accept(twin, once=once)


def high_cards_first(view, rng):
    """This draws trumps, so that claims come about."""
    plays = [move for move in view.legal_moves if isinstance(move, Play)]
    ranking = view.state.hand.ranking
    if not plays or ranking is None:
        return daring(view, rng)
    return max(plays, key=lambda play: ranking.power(play.card, play.card.suit))


def meddle(match, rng):
    """One step of a table whose people claim, concede, take back and leave at random."""
    position, luck = match.position, rng.random()
    askers = [seat for seat in range(4) if position.undo_for(seat)]
    if askers and luck < 0.15:
        match.take_back(rng.choice(askers))
    elif match.may(ClaimRest):
        match.step(ClaimRest(), by_bot=luck < 0.5)
    elif luck > 0.995 and match.may(Concede):
        match.step(Concede())
    elif 0.5 < luck < 0.505 and len(people := position.terms.people) > 2:
        leaver = rng.choice(people)
        if forfeit_by(position.terms, position.state, leaver, ()):
            match.forfeit(leaver)
    else:
        match.step(by_bot=luck < 0.3 and position.due.kind in CHOSEN)


@pytest.mark.long
def test_matches_with_all_of_these_at_random_are_valid_and_resume():
    presets = [("200", "standard"), ("500", "american"), ("200", "kitty"), ("200", "traditional")]
    manners, taken_back = set(), 0
    for seed, (game, preset) in enumerate(presets * 3):
        rules = choose_rules(game, preset, [("hands", 3)])
        match, rng = (
            Match(rules, group=STAND_IN, seed=seed, choose=high_cards_first),
            random.Random(seed),
        )
        while match.position.due:
            meddle(match, rng)
        report, resumed = audit(match.transcript(), STAND_IN), Referee(STAND_IN)
        for record in match.referee.records:
            resumed.accept(record, Trust.BYTES)
        assert report.verdict is Verdict.VALID and resumed.position == match.position
        assert all(hand.face_up or hand.forfeited is not None for hand in report.hands)
        manners |= {h.state.hand.early_end.manner for h in report.hands if h.state.hand.early_end}
        taken_back += sum(len(hand.taken_back) for hand in report.hands)
    assert manners == set(Manner) and taken_back
