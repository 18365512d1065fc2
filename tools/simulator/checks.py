"""What must hold in every simulation. It reads logs and files, and trusts no part that it tests."""

from collections import defaultdict
from contextlib import suppress
from itertools import count
from typing import NamedTuple

import p2p
from engine import Phase
from p2p.lobby.host import HostLobby
from p2p.store.log import transcript_path
from protocol import Entry, Evidence, Kind, Referee, Trust, Unsound, audit, read_transcript


class BeyondAsking(Exception):
    """An honest seat was blamed in the one way that docs/security.md says is not defended."""


class Yes(NamedTuple):
    match: bytes
    count: int
    hand: int
    is_between_hands: bool


class Checks:
    def __init__(self, simulation):
        self._simulation, self._fail = simulation, simulation.fail
        self._sent, self._noted = {}, set()
        self._stored, self._order = defaultdict(list), count()
        """By an entry's signature: when it was stored, by whom, and whether they had a seat."""
        self._yeses = defaultdict(list)
        self._joined = set()
        self._caught = set()
        """Who was told of cheating in which match."""
        self._lobbies = {}
        self.forgetful = set()
        """Those whose files were cut, restored or copied, and so may not know what they sent."""

    def note_sent(self, sender, entry):
        """For every entry that leaves any machine, whether or not it arrives."""
        if entry.signature in self._noted:
            return
        self._noted.add(entry.signature)
        body = entry.content
        if not sender.is_honest or sender.name in self.forgetful or sender.seat is None:
            return
        with suppress(Unsound):
            if body.seat in sender.stage._recorder.local.seats:
                entry.signed_content(sender.log.terms)
                first, _ = self._sent.setdefault((body.previous, body.seat), (entry, sender.name))
                if first.body != entry.body:
                    self._fail(f"seat {body.seat} signed twice for entry {body.index}")

    def note_stored(self, person, item):
        self._stored[item[-64:]].append((next(self._order), person, person.seat is not None))

    def _was_beyond_asking(self, evidence):
        """Whether a seat that forgot its entry could have had it back from no honest person.

        Then only watchers, a cheat, or others who forgot too had it when the seat signed again.
        """
        twins = sorted(self._stored[entry.signature] for entry in evidence.entries)
        if len(twins) < 2 or not all(twins):
            return False
        (_, signer, _), *holders = twins[0]
        others = [(p, s) for at, p, s in holders if at < twins[1][0][0] and p.name != signer.name]
        sure = [p for p, is_seated in others if is_seated and p.is_honest]
        return signer.name in self.forgetful and others and {p.name for p in sure} <= self.forgetful

    def note_yes(self, person, is_between_hands):
        if log := person.log:
            yes = Yes(log.terms.match, log.count, log.position.state.number, is_between_hands)
            self._yeses[person.name].append(yes)

    def on_update(self, person, update):
        if not person.is_honest:
            return
        if manners := self._simulation.manners:
            manners.check(person, update)
        match update:
            case p2p.Caught(fault):
                terms = person.state.terms
                if not self._simulation.is_cheat(terms.names[terms.person_for(fault.seat)]):
                    blame = f"{person.name} saw {update.name} blamed: {fault.reason}"
                    self._fail(BeyondAsking() if self._was_beyond_asking(fault.evidence) else blame)
                self._caught.add((person.name, terms.match))
            case p2p.Chartered(terms, seat) if (
                terms.continues and seat in terms.continues.endorsers
            ):
                if (person.name, terms.match) not in self._joined:
                    self._joined.add((person.name, terms.match))
                    self._check_going_over(person, terms, seat)
            case p2p.ProposalDropped() if person.name not in self.forgetful:
                self._yeses[person.name].clear()
            case p2p.Proposed(by, asks_us=False) if (
                by == person.state.voice.names[person.state.seat or 0]
            ):
                matches = {yes.match for yes in self._yeses[person.name]}
                if person.state.seat is not None and person.state.terms.match not in matches:
                    self.note_yes(person, update.between_hands)
            case p2p.LobbyChanged():
                self._lobbies[person.machine] = self._open_lobby()
            case p2p.Stopped(reason) if "host closed the table" in reason:
                lobby = self._lobbies.pop(person.machine, None)
                if lobby and lobby is self._open_lobby() and not lobby._peer.is_stopping:
                    self._fail(f"{person.name} gave up on a lobby that is still open")

    def _open_lobby(self):
        stages = (person.stage for person in self._simulation.everyone)
        return next((stage for stage in stages if isinstance(stage, HostLobby)), None)

    def _check_going_over(self, person, terms, seat):
        """No hand is voided, and no entry undone, without this person's fresh yes."""
        if person.name in self.forgetful or person.log is None or person.log.terms != terms:
            return
        cited, earlier = terms.continues, person.log.charters[-2]
        home = person.table._node.peer.setup.home
        items = _items(person.drive.files[transcript_path(home, earlier, f"seat{seat}")])
        if isinstance(items[-1], Evidence):
            if cited.cheat is None:
                self._fail(f"{person.name} went over to a charter that hides the cheat")
            return
        if items[-1].hash != cited.head:
            self._fail(f"{person.name} went over to a charter that an entry had overtaken")
            return
        referee = Referee(self._simulation.group)
        for record in items:
            referee.accept(record, Trust.BYTES)
        state, entries = referee.position.state, [e for e in items if isinstance(e, Entry)]
        is_dealt = state.hand.phase is not Phase.DEAL or (
            entries[-1:] and entries[-1].content.kind == Kind.SHARE
        )
        is_voided = is_dealt and state.hand.phase is not Phase.OVER
        replaced = set(earlier.people) - set(cited.endorsers)

        def covers(yes):
            movers = {earlier.person_for(e.content.seat) for e in items[yes.count :]}
            is_same_hand = yes.hand == state.number and not yes.is_between_hands
            return movers.isdisjoint(replaced) and (is_same_hand or not is_voided)

        if not any(yes.match == cited.match and covers(yes) for yes in self._yeses[person.name]):
            self._fail(f"{person.name} went over to a continuation without a fresh yes")

    def check_calm(self, people):
        """Some while after healing, nobody may still wait for what the software should mend."""
        for person in people:
            log, lobby = person.log, self._open_lobby()
            if person.state.searching and person.stage and lobby and lobby._room.free_seats:
                self._fail(f"{person.name} does not find the way back to the lobby")
            if log and log.is_provisional and person.seat is not None and not log.fault:
                for other in people:
                    endorsers = [log.terms.names[seat] for seat in log.terms.continues.endorsers]
                    is_endorser = (
                        other.name in set(endorsers) - self.forgetful and other.seat is not None
                    )
                    if is_endorser and log.terms not in other.log.charters:
                        self._fail(f"{person.name} stays in a continuation that nobody else is in")

    def check_ending(self, people, copies):
        """Gives the audit of a table's one transcript."""
        assert len(set(copies)) == 1, "the transcripts differ"
        report = audit(copies[0], self._simulation.group)
        assert report.verdict == "valid", report.fault
        for step in report.continuations:
            for person in people:
                endorsers = [step.before.names[seat] for seat in step.after.continues.endorsers]
                was_told = (person.name, step.before.match) in self._caught
                if was_told and person.name in set(endorsers) - self.forgetful:
                    assert step.fault, "a cheat has vanished from the transcript"
        if manners := self._simulation.manners:
            manners.check_ending(report)
        hashes = {link.hash for link in report.chain}
        cited = {step.after.continues.head for step in report.continuations}
        for entry, name in self._sent.values():
            if entry.previous in hashes - cited and name not in self.forgetful:
                assert entry.hash in hashes, f"entry {entry.content.index} was lost"
        return report


def _items(data):
    return list(read_transcript(bytes(data)))
