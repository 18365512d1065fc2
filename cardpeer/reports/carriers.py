"""Whose laptop knew whose cards, where people played on phones."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from engine import listed
from protocol import Report, Terms


@dataclass(frozen=True, slots=True)
class CarryingLaptop:
    """One that carried seats under one charter."""

    terms: Terms
    owner: str
    seats: tuple[int, ...]
    """The people that it carried and the bots that it ran."""

    @property
    def owner_played(self) -> bool:
        return any(self.terms.names[seat] == self.owner for seat in self.terms.people)

    @property
    def explanation(self) -> str:
        names, owner = self.terms.names, self.owner
        people = [names[seat] for seat in self.seats if seat in self.terms.people]
        bots = [names[seat] for seat in self.seats if seat not in self.terms.people]
        told = []
        if len(people) == 1:
            told += [
                f"{people[0]} played on a phone.",
                f"{owner}'s laptop held that seat's keys, and so knew its cards.",
            ]
        elif people:
            told += [
                f"{listed(people)} played on phones.",
                f"{owner}'s laptop held their keys, and so knew their cards.",
            ]
        if bots:
            ran = "It also ran" if people else f"{owner}'s laptop ran"
            whose = "that bot's" if len(bots) == 1 else "those bots'"
            told.append(f"{ran} {listed(bots)}, and knew {whose} cards.")
        if self.owner_played and people + bots != [owner]:
            cards = "the others' cards" if owner in people else "those cards"
            told.append(f"{owner} also played, and so could have seen {cards}.")
        return " ".join(told)


def how_run(terms: Terms, bot: int) -> str:
    """Such as "run by Ann", or "run on Sam's laptop" if that carried Ann."""
    carrier = terms.carrier_of(bot)
    return f"run on {carrier}'s laptop" if carrier else f"run by {terms.machine_of(bot)}"


def laptops(terms: Terms) -> list[CarryingLaptop]:
    """In the order of the first seat that each carried."""
    seats = range(len(terms.members))
    carriers = [terms.carrier_of(seat) for seat in seats]
    # A bot that a carrier runs from a seat of their own is on the same laptop.
    holders = [c if s in terms.people else c or terms.machine_of(s) for s, c in enumerate(carriers)]
    return [
        CarryingLaptop(terms, owner, tuple(seat for seat in seats if holders[seat] == owner))
        for owner in dict.fromkeys(filter(None, carriers))
    ]


def any_carried(report: Report) -> bool:
    return any(map(laptops, report.charters))


def first_hands(report: Report) -> Iterator[tuple[Terms, int]]:
    """Each charter, with the number of the first hand under it."""
    yield from ((terms, 1) for terms in report.charters[:1])
    yield from ((step.after, step.hand) for step in report.continuations)


def who_carried(report: Report) -> Iterator[str]:
    """A paragraph for each charter that changed it, or nothing if no seat was ever carried."""
    if not any_carried(report):
        return
    previous = None
    for terms, hand in first_hands(report):
        told = " ".join(laptop.explanation for laptop in laptops(terms))
        told = told or "Nobody played on a phone."
        if not terms.continues:
            yield f"At first: {told}" if report.continuations else told
        elif told != previous:
            yield f"As continued from hand {hand}: {told}"
        previous = told


def signed_where(terms: Terms, seat: int, subject: str) -> str:
    """For a carried seat, a sentence to follow its conviction, with the space. Else empty."""
    carrier = terms.carrier_of(seat)
    if carrier is None:
        return ""
    return f" {subject} signed on {carrier}'s laptop, which by the charter held that seat's keys."


def fork_signed_where(reports: Sequence[Report], copies: tuple[int, int], seat: int) -> str:
    """As `signed_where`, under the charter at which the copies part: it need not be their last."""
    one, other = (reports[n] for n in copies)
    shared = takewhile(lambda pair: pair[0] == pair[1], zip(one.chain, other.chain, strict=False))
    charters = sum(link.seat is None for link, _ in shared)
    return signed_where(one.charters[charters - 1], seat, "Both were")
