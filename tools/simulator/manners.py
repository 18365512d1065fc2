"""People who claim, concede, take back and walk out, and what must hold when they do."""

import p2p
from client import actions
from engine import ClaimRest, Concede, Moved, partner_of
from protocol import Kind, TableOptions


class Manners:
    def __init__(self, simulation):
        self._simulation, self._rng = simulation, simulation.rng
        self.options = TableOptions(clock=self._rng.choice([0, 0, 10]))
        self._yeses = set()
        """Each person's name with what they asked for, or were shown and agreed to."""
        self._farewells = set()

    def choose(self, view, move):
        """For a bot as well as a person, but only people concede."""
        return ClaimRest() if not view.objection(ClaimRest()) and self._rng.random() < 0.7 else move

    def react(self, person, update):
        rng, is_stormy = self._rng, self._simulation.is_stormy
        match update:
            case p2p.YourTurn(view) if rng.random() < 0.05 and not view.objection(Concede()):
                person.soon(0.2, lambda: person.table.play(view, Concede()))
            case p2p.Awaiting(undoable=move) if move and is_stormy and rng.random() < 0.05:
                person.soon(0.3, person.table.ask_to_take_back)
            case p2p.Requested(seat=seat) if seat == person.state.seat:
                self._note_yes(person, update)
            case p2p.Requested(asks_us=True):
                person.soon(2, lambda: self._answer(person))
            case p2p.Presence(away) if away and is_stormy:
                person.soon(6, lambda: self._propose_forfeit(person))
            case p2p.Proposed(leaver=leaver, asks_us=False) if leaver is not None:
                self._yeses.add((person.name, person.state.terms.match, "forfeit", leaver))

    def walk_out(self, person):
        if person.seat is None or not person.is_honest:
            return
        self._simulation.count("farewells")
        if self._rng.random() < 0.3:
            person.take_way_out(actions.AbandonMatch)
        else:
            self.note_farewell(person)
            person.table.say_farewell()
            person.quit()

    def note_farewell(self, person):
        """By name, since the seat may go over to another match before it signs."""
        self._farewells.add(person.name)

    def _answer(self, person):
        if (request := person.state.request) and request.asks_us:
            if yes := self._rng.random() < 0.85:
                self._note_yes(person, request)
            person.table.answer_request(request.id, yes)

    def _note_yes(self, person, request):
        state = person.state
        what = request.moves[0] if request.moves else request.seat
        self._yeses.add(
            (person.name, state.terms.match, state.view.state.number, request.kind, what)
        )

    def _propose_forfeit(self, person):
        offers = (a for a in actions.open_now(person.state) if isinstance(a, actions.ProposeSeats))
        offer = next((each for each in offers if each.leaver is not None), None)
        if offer and self._simulation.is_stormy:
            person.propose(dict.fromkeys(offer.bots, "modest"), offer.leaver)

    def check(self, person, update):
        """Nothing is undone or given away over an honest person's head."""
        state, fail = person.state, self._simulation.fail
        if state.seat is None:
            return
        match update:
            case p2p.TookBack(undone, view):
                yes = (
                    person.name,
                    state.terms.match,
                    view.state.number,
                    Kind.TAKE_BACK,
                    undone.moves[0],
                )
                if yes not in self._yeses:
                    fail(f"a move was taken back without {person.name}'s yes")
            case p2p.Happened(Moved(seat, Concede()), view) if partner_of(seat) == state.seat:
                yes = (person.name, state.terms.match, view.state.number, Kind.CONCEDE, seat)
                contract = view.state.hand.contract
                if not (contract and contract.declarer == seat) and yes not in self._yeses:
                    fail(f"{person.name}'s partner conceded without their yes")
            case p2p.Chartered(terms, seat) if (
                cited := terms.continues
            ) and seat in cited.endorsers:
                yes = (person.name, cited.match, "forfeit", cited.leaver)
                if cited.leaver is not None and yes not in self._yeses:
                    fail(f"a hand was forfeited without {person.name}'s yes")

    def check_ending(self, report):
        count = self._simulation.count
        for hand in report.hands:
            for _ in hand.taken_back:
                count("take-backs")
            if end := hand.state.hand.early_end:
                count(f"hands {end.manner.name.lower()}")
        for step in report.continuations:
            cited = step.after.continues
            if cited.leaver is not None and partner_of(cited.leaver) not in cited.endorsers:
                has_said = step.before.names[cited.leaver].startswith(tuple(self._farewells))
                assert has_said, "a forfeit was put on someone who was only cut off"
