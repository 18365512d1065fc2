"""The chain, the evidence, and the promise that an honest seat is never blamed."""

import random
from contextlib import suppress
from dataclasses import replace
from itertools import product

import msgpack
import pytest

from engine import Dealt, IllegalMove, Scored, choose_rules, clockwise_from, parse_move
from protocol import (
    Begun,
    Cheating,
    Detached,
    Entry,
    Evidence,
    Kind,
    Opened,
    Referee,
    Seat,
    Trust,
    Unsound,
    Verdict,
)
from protocol.effects import advance
from protocol.payloads import Commit, Secret
from protocol.second_check import check_opened
from tests.protocol.scripted_hands import first, in_both_groups, scripted_hand
from tests.support.cheats import CHEATS, CheatingSeat, signed, twins
from tests.support.match import Match
from tests.support.stand_in import STAND_IN

TWICE = "signed two different entries for one place in the log"


def fault_of(referee, entry):
    with pytest.raises(Cheating) as caught:
        referee.accept(entry)
    return caught.value.fault


# Honest play


@pytest.mark.parametrize("game", ["200", "500"])
def test_an_honest_match_ends_and_any_referee_computes_the_same_result(game):
    match = Match(choose_rules(game, options=[("hands", 3)]), group=STAND_IN).play()
    other = Referee(STAND_IN)
    assert [h for record in match.referee.records for h in other.accept(record)] == match.happenings
    assert other.position == match.position and other.position.state.winner is not None

    marks = [type(h) for h in match.happenings if isinstance(h, Begun | Dealt | Scored | Opened)]
    assert marks == [Begun, *[Dealt, Scored, Opened] * match.position.state.number]
    assert match.happenings[-1].hand.state == match.position.state


def test_entries_come_in_the_order_of_the_specification():
    dues = [tuple(moment.position.due) for moment in scripted_hand()[:-1]]
    state = scripted_hand()[-1].position.state
    declarer, seats = state.hand.contract.declarer, range(4)
    assert dues[:24] == [
        *product(seats, ["commit"]),
        *product(seats, ["reveal"]),
        *product(clockwise_from(state.hand.dealer), ["shuffle"]),
        *product(seats, ["share"]),
        *product(clockwise_from(declarer), ["move"]),
        *((seat, "share") for seat in seats if seat != declarer),
        (declarer, "hide"),
    ]
    assert dues[-4:] == list(product(seats, ["open"])) and scripted_hand()[-1].position.due is None


def test_a_restarted_seat_finds_its_cards_and_keeps_its_commitment():
    match = Match(choose_rules("500", options=[("hands", 2)]), group=STAND_IN)
    while match.position.due:
        views = [seat.view(match.position) for seat in match.seats]
        match.seats = [Seat(s.number, s._seed, match.rng.randbytes) for s in match.seats]
        assert [seat.view(match.position) for seat in match.seats] == views
        match.step()


def test_a_seat_signs_nothing_illegal_and_nothing_out_of_turn():
    for kind, text in [
        (Kind.MOVE, "play AD"),
        (Kind.HIDE, "discard AS KS QS"),
        (Kind.HIDE, "pass"),
    ]:
        moment = first(kind)
        with pytest.raises(IllegalMove):
            moment.seat.entry(moment.position, parse_move(text))
    for moment in (scripted_hand()[0], scripted_hand()[-1]):
        with pytest.raises(RuntimeError, match="No entry is due"):
            moment.seats[1].entry(moment.position)


# Out of turn, and twice in one turn


def test_no_seat_may_sign_when_another_is_due():
    for moment in scripted_hand("open-misere")[:-1]:
        for seat in (seat for seat in moment.seats if seat is not moment.seat):
            entry = signed(seat, moment.position, moment.entry.content.payload)
            for referee in (moment.referee(), scripted_hand("open-misere")[-1].referee()):
                fault = fault_of(referee, entry)
                assert (fault.entry, fault.seat) == (moment.position.index + 1, seat.number)
                assert fault.reason == "signed an entry out of turn"


def test_the_kind_of_an_entry_must_be_the_one_that_is_due():
    moment = first(Kind.MOVE)
    for kind in ("", "hide", "open", "MOVE", "move "):
        body = replace(moment.entry.content, kind=kind)
        fault = fault_of(moment.referee(), moment.seat.sign(moment.position, body))
        assert fault.reason == "signed another kind of entry where their move was due"


def test_the_number_of_an_entry_must_be_the_next():
    moment = scripted_hand()[5]
    for index in (0, 5, 7):
        entry = signed(moment.seat, moment.position, moment.entry.content.payload, index=index)
        assert fault_of(moment.referee(), entry).entry == 6


@in_both_groups
def test_two_entries_sent_to_different_peers_convict_their_signer_at_both(group):
    moment = scripted_hand("hearts", group)[2]
    pair = twins(moment.seat, moment.position)
    faults = []
    for mine, theirs in (pair, pair[::-1]):
        referee = moment.referee()
        referee.accept(mine)
        referee.accept(moment.seats[3].entry(referee.position))
        faults.append(fault_of(referee, theirs))
    fault = faults[0]
    assert faults[1] == fault and (fault.entry, fault.seat, fault.reason) == (3, 2, TWICE)
    for witness in (scripted_hand("hearts", group)[0], moment, scripted_hand("hearts", group)[-1]):
        assert witness.referee().weigh(fault.evidence) == fault
        assert witness.referee().weigh(Evidence(fault.evidence.entries[::-1])) == fault
    assert moment.audit_with(pair[1], fault.evidence).fault.seat == 2


def test_a_seat_that_signs_twice_does_not_choose_the_number_of_its_fault():
    moment = scripted_hand()[2]
    second = signed(moment.seat, moment.position, Commit(bytes(32)), index=0)
    assert fault_of(scripted_hand()[9].referee(), second).entry == 3


# The end of a match


def test_a_loser_who_withholds_the_key_loses_all_the_same():
    for moment in scripted_hand()[-5:-1]:
        report = moment.audit_with()
        assert report.verdict is Verdict.UNFINISHED
        assert report.winner == scripted_hand()[-1].position.state.winner is not None
        assert report.due == (moment.seat.number, Kind.OPEN)


def test_an_entry_after_the_end_is_a_fault_that_leaves_the_winner():
    end = scripted_hand()[-1]
    fault = fault_of(end.referee(), signed(end.seats[1], end.position, b"", kind=Kind.COMMIT))
    assert (fault.seat, fault.reason) == (1, "signed an entry after the match was over")
    assert end.audit_with(fault.evidence).winner == end.position.state.winner is not None


def test_evidence_is_judged_afresh_proofs_and_all():
    moment = first(Kind.OPEN)
    false_key = signed(moment.seat, moment.position, Secret(1))
    with pytest.raises(Cheating, match=r"^seat 0 opened the hand with a false key$") as caught:
        moment.referee().accept(false_key)
    assert moment.referee().weigh(Evidence((false_key,))) == caught.value.fault


def test_after_a_fault_the_referee_takes_nothing_more():
    moment = scripted_hand()[3]
    referee, junk = moment.referee(), signed(moment.seat, moment.position, b"junk")
    fault = fault_of(referee, junk)
    with pytest.raises(Unsound, match="after the evidence"):
        referee.accept(moment.entry)
    with pytest.raises(Unsound, match="no match to stop"):
        referee.weigh(Evidence((signed(moment.seats[0], moment.position, b"junk"),)))
    assert referee.fault == fault


@pytest.mark.parametrize("seat", range(4))
def test_any_one_coin_can_make_any_seat_the_first_dealer_and_changes_the_fingerprint(seat):
    match = Match(group=STAND_IN).play(lambda position: position.due == (3, Kind.REVEAL))
    position, begun = match.position, []
    last = match.seats[3].payload(position)
    assert position.fingerprint == () and not position.has_dealer
    for toss in range(40):
        coins = [*position.dealing.coins, last.coin]
        coins[seat] = bytes([toss]) * 32
        before = replace(position, dealing=replace(position.dealing, coins=tuple(coins[:3])))
        begun += advance(before, replace(last, coin=coins[3]), position.head, False)[1]
    assert {each.state.hand.dealer for each in begun} == {0, 1, 2, 3}
    assert len({each.fingerprint for each in begun}) == 40


# The second check


def play_on_trust(match, entry):
    """As if a proof had been forged: take one entry unchecked, and go on to the hand's last key."""
    match.referee.accept(entry, Trust.PROOFS)
    match.play(lambda position: position.due == (3, Kind.OPEN))
    with pytest.raises(Unsound, match="contradicts its proofs"):
        match.step()
    assert match.referee.fault is None


def test_opening_the_hand_catches_a_false_key_that_slipped_through():
    match = Match(group=STAND_IN).play(lambda position: position.due.kind is Kind.OPEN)
    play_on_trust(match, signed(match.seats[0], match.position, Secret(1)))


def test_opening_the_hand_catches_a_score_that_the_cards_do_not_give():
    match = Match(group=STAND_IN).play(lambda position: position.due == (3, Kind.OPEN))
    (opened,) = match.referee.accept(match.next_entry())
    position = opened._position
    assert Opened(position).hand.state == position.state
    with pytest.raises(Unsound, match="contradicts its proofs"):
        check_opened([Opened(replace(position, state=replace(position.state, totals=(1, 2))))])


def test_opening_the_hand_catches_a_revoke_that_slipped_through():
    match = Match(group=STAND_IN)
    while True:
        seat = CheatingSeat.instead_of(match.seats[match.position.due.seat], CHEATS["revoke"])
        if revoke := seat.attempt(match.position):
            return play_on_trust(match, revoke)
        match.step()


def test_an_entry_taken_as_proved_still_needs_its_signature_and_its_place():
    moment = scripted_hand()[9]
    with pytest.raises(Unsound, match="signature"):
        moment.referee().accept(replace(moment.entry, signature=bytes(64)), Trust.PROOFS)
    with pytest.raises(Detached):
        moment.referee().accept(scripted_hand()[10].entry, Trust.PROOFS)


def test_an_entry_known_to_be_unchanged_still_needs_its_place():
    moment = scripted_hand()[9]
    referee = moment.referee()
    with pytest.raises(Detached):
        referee.accept(scripted_hand()[10].entry, Trust.BYTES)
    referee.accept(replace(moment.entry, signature=bytes(64)), Trust.BYTES)
    assert referee.position == scripted_hand()[10].referee().position


# Nobody can frame an honest seat


def test_no_honest_entry_is_evidence_wherever_it_is_shown():
    moments = scripted_hand()
    for moment in [*moments[:-1:4], moments[-1]]:
        referee = moment.referee()
        for other in moments[:-1]:
            with pytest.raises(Unsound):
                referee.weigh(Evidence((other.entry,)))
            if other is not moment:
                with pytest.raises(Unsound):
                    referee.accept(other.entry)
        assert referee.fault is None and referee.position == moment.position


def test_no_pair_of_honest_entries_is_evidence():
    referee = scripted_hand()[-1].referee()
    elsewhere = [moment.entry for moment in scripted_hand("open-misere")[:4]]
    for pair in product([moment.entry for moment in scripted_hand()[:20]] + elsewhere, repeat=2):
        with pytest.raises(Unsound):
            referee.weigh(Evidence(pair))


def test_a_cheat_cannot_pair_its_own_entry_with_an_honest_one():
    moment = scripted_hand()[1]
    cheat, position = moment.seats[2], moment.position
    for forged in (signed(cheat, position, b"junk"), signed(cheat, position, b"junk", seat=1)):
        for pair in ((moment.entry, forged), (forged, moment.entry)):
            with pytest.raises(Unsound):
                moment.referee().weigh(Evidence(pair))


def test_honest_seats_that_follow_two_sides_of_a_fork_are_not_blamed():
    moment = scripted_hand()[1]
    answers = []
    for entry in twins(moment.seat, moment.position):
        referee = moment.referee()
        referee.accept(entry)
        answers.append(moment.seats[2].entry(referee.position))
    with pytest.raises(Unsound, match="proves nothing"):
        referee.weigh(Evidence(tuple(answers)))
    with pytest.raises(Detached):
        referee.accept(answers[0])


def test_an_entry_altered_after_signing_blames_nobody():
    moment = scripted_hand()[4]
    referee, whole = moment.referee(), moment.entry.body + moment.entry.signature
    for i in range(len(whole)):
        altered = whole[:i] + bytes([whole[i] ^ 1]) + whole[i + 1 :]
        with pytest.raises(Unsound):
            referee.accept(Entry(altered[:-64], altered[-64:]))
    with pytest.raises(Unsound, match="signature"):
        referee.accept(signed(moment.seat, moment.position, b"", seat=4))
    assert referee.fault is None


def test_an_entry_signed_for_another_match_with_the_same_key_blames_nobody():
    moment = scripted_hand()[0]
    elsewhere = replace(moment.position, terms=replace(moment.position.terms, started=1))
    with pytest.raises(Unsound, match="signature"):
        moment.referee().accept(signed(moment.seat, elsewhere, b"junk"))


def test_nothing_is_taken_before_a_charter():
    pair = twins(scripted_hand()[0].seat, scripted_hand()[0].position)
    with pytest.raises(Detached):
        Referee(STAND_IN).accept(pair[0])
    with pytest.raises(Unsound, match="no match to stop"):
        Referee(STAND_IN).weigh(Evidence(pair))


def garbled(raw, rng):
    """The same msgpack value with one part of it dropped, doubled, moved or replaced."""
    if isinstance(raw, list) and raw and rng.random() < 0.75:
        i = rng.randrange(len(raw))
        return [*raw[:i], garbled(raw[i], rng), *raw[i + 1 :]]
    junk = [None, True, -1, 255, "", "JK", "play JK S", "joker H", bytes(32), [], [raw]]
    if isinstance(raw, list):
        junk += [raw[1:], raw * 2, raw[::-1]] * 3
    return rng.choice(junk)


def test_whatever_a_seat_signs_is_accepted_or_convicts_that_seat_alone():
    rng, convictions = random.Random(1), 0
    for moment in scripted_hand("open-misere")[:-1]:
        raw = msgpack.unpackb(moment.entry.content.payload)
        for _ in range(20):
            referee, payload = moment.referee(), msgpack.packb(garbled(raw, rng))
            with suppress(Cheating):
                referee.accept(signed(moment.seat, moment.position, payload))
                assert payload == moment.entry.content.payload or referee.position.index <= 4
            if referee.fault:
                assert referee.fault.seat == moment.seat.number
                convictions += 1
    assert convictions > 500
