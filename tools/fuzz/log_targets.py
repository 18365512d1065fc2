"""Fuzz targets for the log. They use the stand-in group, so that time goes on parsing."""

from contextlib import suppress

from protocol import (
    TERMS,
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
        self.seeds = [
            write_transcript(start[:1]),
            write_transcript([*start, Evidence((junk,))]),
            write_transcript([*start, pair[0], evidence_of(*pair)]),
            write_transcript(scripted_hand()[9].referee().records),
            continued.transcript(),
            self.whole,
        ]

    def check(self, data):
        report = audit(data, STAND_IN)
        assert report.verdict is not Verdict.VALID or data == self.whole
        assert report.fault is None or report.fault.seat in (None, CHEAT)
        return report.verdict not in (Verdict.DAMAGED, Verdict.NEWER)


class Signed:
    """What a signature keeps from the other target: anything at all, signed by the right seats.

    The first byte picks a moment, and the rest is the payload that is due; or it picks a charter.
    """

    CHARTER, CONTINUATION = 254, 255

    def __init__(self):
        self.moments = [moment for name in SCRIPTS for moment in scripted_hand(name)[:-1]]
        self.seeds = [bytes([n]) + m.entry.content.payload for n, m in enumerate(self.moments)]
        self.match = Match(group=STAND_IN)
        self.old_seats, first = self.match.seats, self.match.position.terms
        self.continuation = self.match.new_charter(NAMES, (0, 1), (None, None, None, 0))
        self.signers = {s.signer.key: s.signer for s in (*self.old_seats, *self.match.seats)}
        self.seeds += [
            bytes([self.CHARTER]) + TERMS.encode(first),
            bytes([self.CONTINUATION]) + self.continuation.body,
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
        )
        if continues:
            self.match.referee.branch(charter)
        else:
            Referee(STAND_IN).accept(charter)
