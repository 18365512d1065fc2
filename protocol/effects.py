"""What a sound entry does to the position. Whether it is sound is decided in `checks`."""

from dataclasses import replace
from typing import Any

from engine import (
    Action,
    Concede,
    Discard,
    Event,
    Exposed,
    Give,
    Given,
    Hide,
    Moved,
    State,
    apply,
)
from protocol.checks import read_card, read_claim, read_move
from protocol.hashing import digest, hash_to_scalar
from protocol.payloads import (
    Commit,
    Concession,
    Exposure,
    Kind,
    Payload,
    ProvedClaim,
    ProvedMove,
    Reveal,
    Secret,
    TakeBack,
)
from protocol.position import Begun, Pile, Position, TakenBack, Undo
from protocol.proofs.shares import Shares
from protocol.proofs.shuffle import Shuffle
from protocol.second_check import Opened
from protocol.words import words_for

FINGERPRINT_WORDS = 4

Happening = Event | Begun | Opened | TakenBack
Result = tuple[Position, tuple[Happening, ...]]


def advance(position: Position, payload: Payload, head: bytes, by_bot: bool) -> Result:
    """The position after the entry that was due, whose hash is `head`."""
    due, dealing = position.due, position.dealing
    assert due is not None
    undos: tuple[Undo, ...] = ()
    if isinstance(payload, ProvedMove):
        undo = Undo(due.seat, head, position.state, dealing.piles, len(dealing.moves))
        undos = (*dealing.undos, undo)
    marked = dealing.by_bot | {len(dealing.moves)} if by_bot else dealing.by_bot
    before, dealing = position, replace(dealing, undos=undos, by_bot=marked)
    position = replace(position, index=position.index + 1, head=head, dealing=dealing)
    match payload:
        case Commit(commitment):
            return _with(position, commitments=(*dealing.commitments, commitment)), ()
        case Reveal():
            return _reveal(position, payload)
        case Shuffle(deck) if due.kind is Kind.SHUFFLE:
            return _with(position, deck=deck, peeled=deck, shuffles=dealing.shuffles + 1), ()
        case Shuffle():
            return _hide(position, due.seat, payload)
        case Shares():
            return _share(position, due.seat, payload)
        case ProvedMove(text, openings):
            move, claim = read_move(position, text)
            pile = dealing.piles[due.seat].without(o.slot for o in openings if claim.spends)
            return _tell_engine(position, move, _piles_with(position, due.seat, pile))
        case Exposure(openings):
            cards = frozenset(read_card(position, o.card) for o in openings)
            return _tell_engine(position, Exposed(cards), dealing.piles)
        case ProvedClaim():
            return _tell_engine(position, read_claim(position, payload), dealing.piles)
        case Concession():
            return _tell_engine(position, Concede(), dealing.piles)
        case TakeBack(seat):
            return _take_back(position, before, seat)
        case Secret(x):
            return _open(_with(position, secrets=(*dealing.secrets, x)))


def _with(position: Position, **changes: Any) -> Position:
    return replace(position, dealing=replace(position.dealing, **changes))


def _piles_with(position: Position, seat: int, pile: Pile) -> tuple[Pile, ...]:
    piles = position.dealing.piles
    return (*piles[:seat], pile, *piles[seat + 1 :])


def _tell_engine(position: Position, action: Action, piles: tuple[Pile, ...]) -> Result:
    """Tell the engine of an action, after which the seats hold these piles."""
    state, events = apply(position.state, action)
    moves = tuple((event.seat, event.move) for event in events if isinstance(event, Moved))
    dealing = replace(position.dealing, piles=piles, moves=position.dealing.moves + moves)
    return replace(position, state=state, dealing=dealing), events


def _take_back(position: Position, before: Position, seat: int) -> Result:
    """The chain goes forward, and the hand goes back."""
    undo, dealing = before.undo_for(seat), before.dealing
    assert undo is not None
    taken_back = TakenBack(undo.after, dealing.moves[undo.after :])
    position = _with(
        position,
        piles=undo.piles,
        moves=dealing.moves[: undo.after],
        by_bot=frozenset(place for place in dealing.by_bot if place < undo.after),
        undos=tuple(each for each in dealing.undos if each.after < undo.after),
        taken_back=(*dealing.taken_back, taken_back),
    )
    # A copy, since a turn is known by its state: what was chosen for the old one is void.
    return replace(position, state=replace(undo.state)), (taken_back,)


def _reveal(position: Position, reveal: Reveal) -> Result:
    terms, dealing = position.terms, position.dealing
    keys, coins = (*dealing.keys, reveal.key), (*dealing.coins, reveal.coin)
    position = _with(position, keys=keys, coins=coins)
    if len(keys) < len(terms.members) or position.fingerprint:
        return position, ()

    if not position.has_dealer:
        dealer = hash_to_scalar("dealer", terms.match, *coins) % len(terms.members)
        state = State.new(terms.rules, dealer)
        position = replace(position, start=state, state=state, has_dealer=True)
    fingerprint = words_for(digest("fingerprint", terms.match, *coins)[:FINGERPRINT_WORDS])
    return replace(position, fingerprint=fingerprint), (Begun(terms, fingerprint, position.state),)


def _share(position: Position, seat: int, shares: Shares) -> Result:
    dealing, step = position.dealing, position.state.step
    assert isinstance(step, Give)
    peeled = list(dealing.peeled)
    for place, share in zip(position.places_to_share(seat), shares.points, strict=True):
        peeled[place] = peeled[place].without(position.group, share)
    position = _with(position, peeled=tuple(peeled), shared=(*dealing.shared, seat))
    if len(position.dealing.shared) < len(position.sharers):
        return position, ()

    piles = []
    for pile, places in zip(dealing.piles, step.positions, strict=True):
        given = tuple(peeled[place] for place in places)
        later = pile.given_later + given if pile.held else ()
        piles.append(Pile(pile.held + given, pile.hidden, later))
    return _tell_engine(_with(position, shared=()), Given(), tuple(piles))


def _hide(position: Position, seat: int, shuffle: Shuffle) -> Result:
    step, pile = position.state.step, position.dealing.piles[seat]
    assert isinstance(step, Hide)
    kept, hidden = shuffle.deck[: -step.count], shuffle.deck[-step.count :]
    piles = _piles_with(position, seat, replace(pile, held=kept, hidden=hidden))
    return _tell_engine(position, Discard(), piles)


def _open(position: Position) -> Result:
    if len(position.dealing.secrets) < len(position.terms.members):
        return position, ()
    opened = (Opened(position),)
    return (position.next_hand() if position.state.winner is None else position), opened
