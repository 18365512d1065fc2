"""Fuzz targets for the log. They use the stand-in group, so that time goes on parsing."""

from contextlib import suppress
from dataclasses import replace

from protocol import (
    TERMS,
    VERSION,
    Charter,
    Cheating,
    Evidence,
    Kind,
    Purpose,
    Referee,
    Unsound,
    Verdict,
    audit,
    write_transcript,
)
from tests.protocol.scripted_hands import SCRIPTS, scripted_hand
from tests.support.cheats import signed, twins
from tests.support.match import NAMES, Match
from tests.support.stand_in import STAND_IN
from tests.support.transcripts import evidence_of

CHEAT = 2


def _stopped(version, by_twins):
    match = Match(group=STAND_IN, version=version).play(lambda position: position.index == CHEAT)
    seat, position = match.seats[CHEAT], match.position
    entries = twins(seat, position) if by_twins else [signed(seat, position, b"junk")]
    match.referee.weigh(evidence_of(*entries))
    return match


class Transcripts:
    """Any bytes get a report, which blames no honest seat and calls no altered file valid."""

    def __init__(self):
        self.whole = write_transcript(scripted_hand()[-1].referee().records)
        moment = scripted_hand()[CHEAT]
        start, pair = moment.referee().records, twins(moment.seat, moment.position)
        junk = signed(moment.seat, moment.position, b"junk")
        continued = Match(group=STAND_IN).play(lambda position: position.index == 2)
        continued.referee.accept(continued.new_charter(NAMES, (0, 1), (None, None, None, 0)))
        continued.step()
        carrying = [_stopped(version, by_twins) for version, by_twins in ((1, True), (2, False))]
        for match in carrying:
            match.go_on(NAMES, (0, 1), (None, None, 0, None)).step()
        self.seeds = [
            write_transcript(start[:1]),
            write_transcript([*start, Evidence((junk,))]),
            write_transcript([*start, pair[0], evidence_of(*pair)]),
            write_transcript(scripted_hand()[9].referee().records),
            continued.transcript(),
            *(match.transcript() for match in carrying),
            self.whole,
        ]

    def check(self, data):
        report = audit(data, STAND_IN)
        assert report.verdict is not Verdict.VALID or data == self.whole
        for fault in (report.fault, *(step.fault for step in report.continuations)):
            assert fault is None or fault.seat in (None, CHEAT)
        return report.verdict not in (Verdict.DAMAGED, Verdict.NEWER)


class Signed:
    """What a signature keeps from the other target: anything at all, signed by the right seats.

    The first byte picks a moment, and the rest is the payload that is due; or it picks a charter.
    """

    CHARTER, CONTINUATION = 254, 255

    def __init__(self):
        self.moments = [moment for name in SCRIPTS for moment in scripted_hand(name)[:-1]]
        self.seeds = [bytes([n]) + m.entry.content.payload for n, m in enumerate(self.moments)]
        self.match = _stopped(1, by_twins=True)
        self.match.version, self.fault = VERSION, self.match.referee.fault
        self.old_seats, first = self.match.seats, self.match.position.terms
        plain = self.match.new_charter(NAMES, (0, 1), (None, None, None, 0)).terms
        carried = (replace(plain.members[0], carrier="Laptop"), *plain.members[1:])
        naming = replace(plain, continues=replace(plain.continues, hand="none", cheat=CHEAT))
        self.signers = {s.signer.key: s.signer for s in (*self.old_seats, *self.match.seats)}
        self.seeds += [
            bytes([self.CHARTER]) + TERMS.encode(first),
            bytes([self.CHARTER]) + TERMS.encode(replace(plain, members=carried, continues=None)),
            *(bytes([self.CONTINUATION]) + TERMS.encode(terms) for terms in (plain, naming)),
        ]

    def check(self, data):
        if not data:
            return False
        if data[0] in (self.CHARTER, self.CONTINUATION):
            with suppress(Unsound):
                self._charter(data[1:], data[0] == self.CONTINUATION)
                return True
            return False
        moment = self.moments[data[0] % len(self.moments)]
        referee = moment.referee()
        try:
            referee.accept(signed(moment.seat, moment.position, data[1:]))
        except Cheating as caught:
            assert caught.fault.seat == moment.seat.number and caught.fault.reason.isprintable()
            return False
        # Only where there is nothing to prove can a fuzzer find a second sound payload.
        is_free = moment.position.due.kind is Kind.COMMIT or data.endswith(b"\x90\xc0")
        assert is_free or data[1:] == moment.entry.content.payload
        return True

    def _charter(self, body, continues):
        terms = TERMS.decode(body)
        signers = [self.signers[m.key] for m in terms.members if m.key in self.signers]
        cited = terms.continues.endorsers if terms.continues else ()
        endorsers = [self.old_seats[seat % 4].signer for seat in cited]
        charter = Charter(
            body,
            tuple(signer.sign(Purpose.CHARTER, terms.match) for signer in signers),
            tuple(signer.sign(Purpose.ENDORSEMENT, terms.match) for signer in endorsers),
            self.fault.evidence if terms.continues and terms.continues.cheat is not None else None,
        )
        if continues:
            for fault in self.match.referee.branch(charter).earlier_faults.values():
                assert fault.seat == terms.continues.cheat == CHEAT and CHEAT not in cited
        else:
            Referee(STAND_IN).accept(charter)
