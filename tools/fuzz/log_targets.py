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
    TableOptions,
    Unsound,
    Verdict,
    audit,
    needs_farewell,
    write_transcript,
)
from protocol.payloads import INSTEAD
from tests.protocol.scripted_hands import scripted_hand
from tests.support.cheats import signed, twins
from tests.support.match import NAMES, Match, charter_of
from tests.support.stand_in import STAND_IN
from tests.support.transcripts import evidence_of, in_trick, new_match

CHEAT, LEAVER = 2, 3
ENDING_EARLY = ("claimed", "conceded")


def _stopped(version, by_twins):
    match = Match(group=STAND_IN, version=version).play(lambda position: position.index == CHEAT)
    seat, position = match.seats[CHEAT], match.position
    entries = twins(seat, position) if by_twins else [signed(seat, position, b"junk")]
    match.referee.weigh(evidence_of(*entries))
    return match


def _in_play():
    return new_match("200", 1, names=NAMES, options=TableOptions(hints=False, clock=30)).play(
        in_trick(1, 1)
    )


def _forfeited(endorsers):
    return _in_play().forfeit(LEAVER, endorsers).play()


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
        ended = [write_transcript(scripted_hand(name)[-1].records) for name in ENDING_EARLY]
        forfeits = [_forfeited(endorsers).transcript() for endorsers in ((0, 2), (0, 1, 2))]
        self.valid = {self.whole, *ended, *forfeits}
        self.seeds = [
            write_transcript(start[:1]),
            write_transcript([*start, Evidence((junk,))]),
            write_transcript([*start, pair[0], evidence_of(*pair)]),
            write_transcript(scripted_hand()[9].referee().records),
            continued.transcript(),
            *(match.transcript() for match in carrying),
            self.whole,
            *ended,
            *forfeits,
        ]

    def check(self, data):
        report = audit(data, STAND_IN)
        assert report.verdict is not Verdict.VALID or data in self.valid
        for fault in (report.fault, *(step.fault for step in report.continuations)):
            assert fault is None or fault.seat in (None, CHEAT)
        return report.verdict not in (Verdict.DAMAGED, Verdict.NEWER)


class Signed:
    """What a signature keeps from the other target: anything at all, signed by the right seats.

    The first byte picks a moment, and the rest is the payload of its entry; or it picks a charter.
    """

    FORFEIT, CHARTER, CONTINUATION = 253, 254, 255

    def __init__(self):
        self.moments = [m for name in ("hearts", "open-misere") for m in scripted_hand(name)[:-1]]
        ending = (m for name in ENDING_EARLY for m in scripted_hand(name)[:-1])
        self.moments += [m for m in ending if m.entry.content.kind in INSTEAD]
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
        self.playing = _in_play()
        self.players, self.farewell = self.playing.seats, self.playing.farewell(LEAVER)
        forfeit = self.playing.forfeit_charter(LEAVER, NAMES, (0, 2))
        self.seeds.append(bytes([self.FORFEIT]) + forfeit.body)

    def check(self, data):
        if not data:
            return False
        if data[0] in (self.CHARTER, self.CONTINUATION):
            with suppress(Unsound):
                self._charter(data[1:], data[0] == self.CONTINUATION)
                return True
            return False
        if data[0] == self.FORFEIT:
            with suppress(Unsound):
                self._forfeit(TERMS.decode(data[1:]))
                return True
            return False
        moment = self.moments[data[0] % len(self.moments)]
        referee, kind = moment.referee(), Kind(moment.entry.content.kind)
        try:
            referee.accept(signed(moment.seat, moment.position, data[1:], kind=kind))
        except Cheating as caught:
            assert caught.fault.seat == moment.seat.number and caught.fault.reason.isprintable()
            return False
        # Only where there is nothing to prove can a fuzzer find a second sound payload.
        is_free = kind is Kind.COMMIT or (kind is Kind.MOVE and data.endswith(b"\x90\xc0"))
        assert is_free or data[1:] == moment.entry.content.payload
        return True

    def _forfeit(self, terms):
        """Everyone endorses whatever they are said to, but only one has given a farewell."""
        endorsers, leaver = terms.continues.endorsers if terms.continues else (), terms.leaver
        farewell = (
            self.farewell if leaver is not None and needs_farewell(leaver, endorsers) else None
        )
        old = [self.players[seat % 4] for seat in endorsers]
        charter = charter_of(terms, self.playing.seats, old, None, farewell)
        if forfeit := self.playing.referee.branch(charter).position.forfeit:
            assert forfeit.seat not in endorsers
            assert forfeit.seat == LEAVER or (forfeit.seat + 2) % 4 in endorsers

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
