"""What a match leaves to the evening."""

from collections.abc import Iterable, Mapping

from p2p.common import limits
from p2p.common.evening import Attendee, PlayedMatch
from p2p.match.address_book import AddressBook
from p2p.peer.lobby_plan import LobbyPlan
from p2p.store.log import Log
from protocol import Terms


def note_match(attendee: Attendee, log: Log, waiting: Iterable[str]) -> None:
    """Again whenever the log grows. Whoever was waiting as it began or ended stays on record."""
    terms, checkpoint, series = log.terms, log.checkpoint, log.charters[0].match
    earlier = next((each.waiting for each in attendee.evening.matches if each.series == series), ())
    attendee.evening = attendee.evening.with_match(
        PlayedMatch(
            series,
            terms.match,
            checkpoint.size,
            checkpoint.checksum,
            tuple(name if seat in terms.people else None for seat, name in enumerate(terms.names)),
            log.position.state.winner,
            tuple(dict.fromkeys((*earlier, *attendee.waiting, *waiting)))[: limits.WATCHERS],
        )
    )


def note_laptops(attendee: Attendee, terms: Terms, book: AddressBook) -> None:
    """A player may have moved, or have come in since the lobby."""
    for seat in terms.people:
        if terms.members[seat].carrier is None:
            name, at = terms.names[seat], book.addresses_of(seat)
            attendee.evening = attendee.evening.with_machine(name, at, terms.names)


def next_lobby(
    terms: Terms, own: int | None, levels: Mapping[int, str], spare_level: str
) -> LobbyPlan:
    seats = range(len(terms.members))
    bots = {seat: levels.get(seat, spare_level) for seat in seats if seat not in terms.people}
    people = {seat: terms.names[seat] for seat in terms.people}
    return LobbyPlan(terms.rules, terms.options, own, bots, people)
