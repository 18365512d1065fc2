"""Whether an entry's proofs hold. Each check raises `Violation`, saying what the seat did."""

from collections.abc import Sequence
from functools import lru_cache

from engine import Card, Claim, ClaimRest, Concede, EngineError, IllegalMove, Move, parse_move
from protocol.codec import points_in
from protocol.elgamal import Cipher, card_point
from protocol.errors import Unsound, Violation
from protocol.payloads import (
    CHOSEN,
    PAYLOADS,
    Commit,
    Concession,
    Exposure,
    Kind,
    Opening,
    Payload,
    ProvedClaim,
    ProvedMove,
    Reveal,
    Secret,
    TakeBack,
)
from protocol.position import Position
from protocol.proofs import key, lacks, opening, shares, shuffle
from protocol.proofs.linear import Context
from protocol.proofs.shares import Shares
from protocol.proofs.shuffle import Shuffle
from protocol.records import Body
from protocol.vouchers import Vouched

_parse_move = lru_cache(parse_move)
"""Every hand plays the same few dozen cards."""


def read_payload(position: Position, body: Body) -> Payload:
    """The payload of an entry, if it is the entry that is due."""
    due = position.due
    if due is None:
        raise Violation("signed an entry after the match was over")
    if body.seat != due.seat:
        raise Violation("signed an entry out of turn")
    if not position.allows(body.kind):
        raise Violation(f"signed another kind of entry where their {due.kind} was due")
    if body.index != position.index + 1:
        raise Violation("signed an entry under the wrong number")
    kind = Kind(body.kind)
    if body.by_bot and kind not in (*CHOSEN, Kind.CLAIM):
        raise Violation(f"marked their {kind} entry as a bot's move")
    try:
        payload: Payload = PAYLOADS[kind].decode(body.payload)
    except Unsound as error:
        raise Violation(f"signed a malformed {kind} entry") from error
    return payload


def check_payload(position: Position, payload: Payload) -> None:
    context, dealing, group = position.context, position.dealing, position.group
    seat = context.seat
    if not all(group.each(group.is_element, list(points_in(payload)))):
        raise Violation(f"signed a {context.kind} entry with a point that is not in the group")
    match payload:
        case Commit():
            pass
        case Reveal():
            _check_reveal(position, seat, payload)
        case Shuffle() if context.kind == Kind.SHUFFLE:
            if not shuffle.verify(context, position.joint_key, position.to_shuffle, payload):
                raise Violation("shuffled without proving that the deck stayed the same")
        case Shuffle():
            if not shuffle.verify(context, dealing.keys[seat], dealing.piles[seat].held, payload):
                raise Violation("laid cards away without proving that the hand stayed the same")
        case Shares():
            if not shares.verify(context, dealing.keys[seat], position.to_share(seat), payload):
                raise Violation("gave a false share of the cards being handed out")
        case ProvedMove():
            _check_move(position, seat, payload)
        case Exposure(openings):
            if not _are_of_all(openings, dealing.piles[seat].held):
                raise Violation("did not show every card of a hand that must go face up")
            _check_openings(position, context, dealing.piles[seat].held, openings)
        case ProvedClaim():
            _check_claim(position, seat, payload)
        case Concession(vouchers):
            _allow(position, Concede())
            if not _have_vouched(position, Kind.CONCEDE, seat, vouchers):
                raise Violation("conceded without their partner's consent")
        case TakeBack(asker, vouchers):
            if position.undo_for(asker) is None:
                raise Violation("took back a move that cannot be taken back")
            if not _have_vouched(position, Kind.TAKE_BACK, asker, vouchers):
                raise Violation("took back a move without everyone's consent")
        case Secret(x):
            if group.mul(x, group.generator) != dealing.keys[seat]:
                raise Violation("opened the hand with a false key")


def read_move(position: Position, text: str) -> tuple[Move, Claim]:
    try:
        move = _parse_move(text)
    except EngineError as error:
        raise Violation("signed something that is not a move") from error
    if isinstance(move, ClaimRest | Concede):  # Each has a kind of entry, and checks, of its own.
        raise Violation("signed something that is not a move")
    if str(move) != text:
        raise Violation("signed a move that is not in standard notation")
    return move, _allow(position, move)


def read_claim(position: Position, claim: ProvedClaim) -> ClaimRest:
    groups = (claim.held, claim.hidden)
    return ClaimRest(*(frozenset(read_card(position, o.card) for o in each) for each in groups))


def _allow(position: Position, move: Move) -> Claim:
    try:
        return position.state.claim(move)
    except IllegalMove as error:
        raise Violation(f"made a move that the rules do not allow ({move})") from error


def read_card(position: Position, name: str) -> Card:
    card = next((card for card in position.terms.rules.cards if str(card) == name), None)
    if card is None:
        raise Violation("showed a card that is not in the deck")
    return card


def _check_reveal(position: Position, seat: int, reveal: Reveal) -> None:
    match, hand = position.terms.match, position.state.number
    committed = Commit(position.dealing.commitments[seat])
    if Commit.to(match, hand, seat, reveal.key, reveal.coin) != committed:
        raise Violation("revealed a key or coin other than the one they had committed to")
    if not key.verify(position.context, reveal.key, reveal.proof):
        raise Violation("revealed a key without proving that it is their own")


def _check_move(position: Position, seat: int, proved: ProvedMove) -> None:
    move, claim = read_move(position, proved.move)
    if [o.card for o in proved.openings] != [str(card) for card in claim.shows]:
        raise Violation(f"did not show exactly the cards that their move needs ({move})")
    _check_openings(position, position.context, position.dealing.piles[seat].held, proved.openings)

    unseen, denied = position.to_deny(seat, claim, (o.slot for o in proved.openings))
    if not (unseen and denied):
        if proved.lacks is not None:
            raise Violation(f"added a proof that their move does not call for ({move})")
    elif proved.lacks is None or not lacks.verify(
        position.context, position.dealing.keys[seat], unseen, denied, proved.lacks
    ):
        duties = " or ".join(denial.duty for denial in claim.denials)
        raise Violation(f"made a move ({move}) without proving that they could not {duties}")


def _check_claim(position: Position, seat: int, claim: ProvedClaim) -> None:
    pile, context = position.dealing.piles[seat], position.context_for(Kind.CLAIM)
    if not _are_of_all(claim.held, pile.held):
        raise Violation("claimed the rest without showing every card that they hold")
    if claim.hidden and not _are_of_all(claim.hidden, pile.hidden):
        raise Violation("claimed the rest without showing every card that they laid away")
    _check_openings(position, context, pile.held, claim.held)
    _check_openings(position, context, pile.hidden, claim.hidden)
    _allow(position, read_claim(position, claim))


def _have_vouched(position: Position, kind: Kind, seat: int, vouchers: Sequence[bytes]) -> bool:
    seats, vouched = position.vouching(kind), Vouched(kind.value, position.head, seat)
    return len(vouchers) == len(seats) and all(
        vouched.is_signed_by(position.terms, *pair) for pair in zip(seats, vouchers, strict=True)
    )


def _are_of_all(openings: Sequence[Opening], ciphers: Sequence[Cipher]) -> bool:
    return [each.slot for each in openings] == list(range(len(ciphers)))


def _check_openings(
    position: Position, context: Context, held: Sequence[Cipher], openings: Sequence[Opening]
) -> None:
    own_key = position.dealing.keys[context.seat]
    for shown in openings:
        card = read_card(position, shown.card)
        m = card_point(position.group, card)
        if shown.slot >= len(held) or not opening.verify(
            context, own_key, held[shown.slot], m, shown.proof
        ):
            raise Violation(f"showed the {card} without proving that they hold it")
