"""What was taken back, played by a bot, claimed or conceded in a hand, in sentences."""

from collections.abc import Iterator, Sequence

from engine import ClaimRest, Text, counted, move_named, partner_of
from protocol import HandRecord


def notes_on(record: HandRecord) -> list[str]:
    return [*_take_backs(record), *_moves_by_bots(record), *_early_end(record)]


def _take_backs(record: HandRecord) -> Iterator[str]:
    names = record.terms.names
    for taken_back in record.taken_back:
        (asker, move), *since = taken_back.moves
        others = [Text(move_named(move), f" by {names[seat]}") for seat, move in since]
        also = Text(", which also undid ", _listed(others)) if others else ""
        yield Text(f"{names[asker]} took back ", move_named(move), also, ".")


def _moves_by_bots(record: HandRecord) -> Iterator[str]:
    seats = record.state.hand.who_made(record.moves)
    for seat in record.terms.people:
        name, own = record.terms.names[seat], seats.count(seat)
        moves = [move_named(record.moves[n]) for n in sorted(record.by_bot) if seats[n] == seat]
        if len(moves) == own > 0:
            yield f"A bot made every move of {name}'s."
        elif moves:
            yield Text(f"A bot made {len(moves)} of {name}'s {own} moves: ", _listed(moves), ".")


def _early_end(record: HandRecord) -> Iterator[str]:
    hand, names = record.state.hand, record.terms.names
    if hand.early_end is None or record.forfeited is not None:
        return
    seat, to_come = hand.early_end.seat, record.state.rules.hand_size - len(hand.tricks)
    if isinstance(claim := record.moves[-1], ClaimRest):
        which = f"{'the last' if hand.tricks else 'all'} {to_come} tricks"
        shown = Text.of_cards(claim.cards)
        if claim.discarded:
            shown = Text(shown, " and the discard, ", Text.of_cards(claim.discarded))
        yield Text(f"{names[seat]} claimed {which}, showing ", shown, ".")
    else:
        is_declarer = hand.contract is not None and seat == hand.contract.declarer
        agreed = "" if is_declarer else f", and {names[partner_of(seat)]} agreed"
        yield f"{names[seat]} conceded with {counted(to_come, 'trick')} to go{agreed}."


def _listed(texts: Sequence[str]) -> str:
    """As `engine.listed`, but cards and bids stay values."""
    *most, last = texts
    return Text(Text(", ").join(most), " and ", last) if most else last
