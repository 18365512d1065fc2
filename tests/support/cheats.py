"""Seats that cheat with their real keys: a catalogue of entries that no referee may accept.

    seat = CheatingSeat(2, seed, os.urandom, CHEATS["revoke"])

stands in for a `Seat`. It plays honestly until its first chance to cheat, and `seat.forged` is
then the entry that it cheated with. Cheats that `need` something may wait long for a chance.
"""

from dataclasses import replace

from engine import JOKER, Phase, Play
from protocol import Entry, Kind, Purpose, digest
from protocol.elgamal import fresh_deck
from protocol.hashing import hash_to_point
from protocol.payloads import Commit, Secret
from protocol.proofs import key, shares
from tests.protocol import cheats_in_claims, cheats_with_vouchers  # noqa: F401
from tests.protocol.cheating_seat import CHEATS, CheatingSeat, cheat, own, signed, twins
from tests.protocol.cheats_in_play import NOT_HELD
from tests.protocol.fields import BAD_POINTS, with_each_point, with_each_scalar_unreduced
from tests.protocol.forgery import forged_shares, forged_shuffle, tilted, tilted_deck

__all__ = ["CHEATS", "CheatingSeat", "signed", "twins"]

# Keys

UNCOMMITTED, UNPROVED_KEY = "other than the one they had committed to", "that it is their own"


def _reveal(seat, position, claimed, x, **changes):
    proof = key.prove(position.context, claimed, x, seat.entropy)
    return replace(seat.payload(position), key=claimed, proof=proof, **changes)


@cheat("reveal-another-coin", Kind.REVEAL, UNCOMMITTED)
def _(seat, position, move):
    return replace(seat.payload(position), coin=bytes(32))


@cheat("reveal-another-key", Kind.REVEAL, UNCOMMITTED)
def _(seat, position, move):
    return _reveal(seat, position, position.group.mul(7, position.group.generator), 7)


@cheat("copied-key", Kind.REVEAL, UNCOMMITTED, needs="any seat but 0")
def _(seat, position, move):
    return _reveal(seat, position, position.dealing.keys[0], 7) if seat.number else None


@cheat("cancelling-key", Kind.REVEAL, UNCOMMITTED)
def _(seat, position, move):
    group = position.group
    return _reveal(seat, position, group.sub(group.generator, position.joint_key), 1)


def _key_of_nobody(seat, position):
    return hash_to_point(position.group, "a key whose secret nobody knows", 0)


@cheat("key-not-known", Kind.REVEAL, UNPROVED_KEY, commits_to=_key_of_nobody)
def _(seat, position, move):
    return _reveal(seat, position, _key_of_nobody(seat, position), 7, coin=bytes(32))


@cheat("false-key-at-the-end", Kind.OPEN, "with a false key")
def _(seat, position, move):
    return Secret(seat.secret(position) ^ 1)


@cheat("junk-after-the-deciding-move", Kind.OPEN, "malformed open", needs="the match's last hand")
def _(seat, position, move):
    return None if position.state.winner is None else b"junk"


# Shuffles and discards

FALSE_SHUFFLE, FALSE_HIDE = "that the deck stayed the same", "that the hand stayed the same"


def _shuffling(name, change):
    """Register a way to tamper with a list of cards, both as a shuffle and as a discard."""

    def forge(seat, position, move):
        under, cards = position.joint_key, position.to_shuffle
        if position.due.kind is Kind.HIDE:
            under, _, cards = own(seat, position)
        new = change(position, under, cards)
        if len(new) == len(cards):
            return forged_shuffle(position.context, under, cards, new, seat.entropy)
        return forged_shuffle(position.context, under, new, new, seat.entropy)

    cheat(f"shuffle-{name}", Kind.SHUFFLE, FALSE_SHUFFLE)(forge)
    cheat(f"discard-{name}", Kind.HIDE, FALSE_HIDE, needs="to be declarer")(forge)


def _with_a_joker(position, under, cards):
    return (*fresh_deck(position.group, under, [JOKER]), *cards[1:])


def _with_a_copy(position, under, cards):
    return (cards[1].remasked(position.group, under, 7), *cards[1:])


_shuffling("duplicates-a-card", _with_a_copy)
_shuffling("swaps-in-a-card", _with_a_joker)
_shuffling("adds-a-card", lambda position, under, cards: (*cards, cards[0]))
_shuffling("drops-a-card", lambda position, under, cards: cards[1:])
_shuffling("tilts-two-cards", lambda p, under, cards: tilted_deck(p.group, cards, b=(1, -1)))


# Shares and the kitty

FALSE_SHARE = "gave a false share"


def _sharing(name, *tilts):
    @cheat(name, Kind.SHARE, FALSE_SHARE)
    def _(seat, position, move):
        own_key, x, _ = own(seat, position)
        points = tilted(position.group, seat.payload(position).points, *tilts)
        cards = position.to_share(seat.number)
        return forged_shares(position.context, own_key, cards, points, x, seat.entropy)


_sharing("wrong-share", 1)
_sharing("two-wrong-shares-that-cancel", 1, -1)


def _shares_of(seat, position, cards):
    own_key, x, _ = own(seat, position)
    return shares.prove(position.context, own_key, cards, x, seat.entropy)


def _kitty(position):
    _, places = position.terms.rules.layout(position.state.hand.dealer)
    return [position.dealing.deck[place] for place in places]


@cheat("share-withheld", Kind.SHARE, FALSE_SHARE)
def _(seat, position, move):
    return _shares_of(seat, position, position.to_share(seat.number)[1:])


@cheat("kitty-shared-in-the-deal", Kind.SHARE, FALSE_SHARE, needs="a kitty")
def _(seat, position, move):
    if position.state.hand.phase is Phase.DEAL and _kitty(position):
        return _shares_of(seat, position, position.to_share(seat.number) + _kitty(position))
    return None


@cheat("kitty-asked-for-early", Kind.MOVE, "where their move was due", needs="a kitty")
def _(seat, position, move):
    if position.state.hand.phase is Phase.AUCTION and _kitty(position):
        return signed(seat, position, _shares_of(seat, position, _kitty(position)), kind=Kind.SHARE)
    return None


# Proofs of true statements, made for some other place


class _Elsewhere:
    """A position in which everything is the same but the context of proofs."""

    def __init__(self, position, **changes):
        self._position, self.context = position, replace(position.context, **changes)

    def __getattr__(self, name):
        return getattr(self._position, name)


def _replaying(kind, reason):
    def register(source, changes):
        @cheat(f"{kind}-proof-from-another-{source}", kind, reason)
        def _(seat, position, move):
            if kind is Kind.MOVE and not isinstance(move, Play):
                return None
            return seat.payload(_Elsewhere(position, **changes(position)), move)

    register("seat", lambda position: {"seat": (position.due.seat + 1) % 4})
    register("hand", lambda position: {"previous": position.dealing.anchor})
    register("match", lambda position: {"previous": digest("charter", b"of another match")})


_replaying(Kind.REVEAL, UNPROVED_KEY)
_replaying(Kind.SHUFFLE, FALSE_SHUFFLE)
_replaying(Kind.SHARE, FALSE_SHARE)
_replaying(Kind.MOVE, NOT_HELD)


# Bad encodings. The tests try every field; here the first stands for all.


def _spoiling(name, reason, spoil, needs=""):
    @cheat(name, Kind.SHUFFLE, reason, needs=needs)
    def _(seat, position, move):
        return next(spoil(position.group, seat.payload(position)))


def _bad_point(name):
    return lambda group, payload: with_each_point(payload, BAD_POINTS[name])


NOT_IN_GROUP, REAL_GROUP = "a point that is not in the group", "the real group"
_spoiling("identity-point", NOT_IN_GROUP, lambda g, payload: with_each_point(payload, g.identity))
_spoiling("small-order-point", NOT_IN_GROUP, _bad_point("order-eight"), REAL_GROUP)
_spoiling("mixed-order-point", NOT_IN_GROUP, _bad_point("mixed-order"), REAL_GROUP)
_spoiling("non-canonical-scalar", "malformed shuffle", lambda g, p: with_each_scalar_unreduced(p))


# The log


@cheat("out-of-turn", Kind.MOVE, "out of turn", needs="any seat but 0")
def _(seat, position, move):
    """On the hash before the hand's first commit, which is seat 0's to extend."""
    anchor = position.dealing.anchor
    return (
        signed(seat, position, seat.payload(position, move), previous=anchor)
        if seat.number
        else None
    )


@cheat("second-commit", Kind.REVEAL, "two different entries", needs="seat 0")
def _(seat, position, move):
    place = {"index": position.index - 3, "previous": position.dealing.anchor}
    commit = Commit(bytes(32))
    return None if seat.number else signed(seat, position, commit, kind=Kind.COMMIT, **place)


@cheat("wrong-number", Kind.MOVE, "under the wrong number")
def _(seat, position, move):
    return signed(seat, position, seat.payload(position, move), index=position.index + 2)


@cheat("junk", Kind.MOVE, "malformed move")
def _(seat, position, move):
    return b"\xc1junk"


def _passing_off(name, purpose):
    @cheat(name, Kind.MOVE, None)
    def _(seat, position, move):
        body = signed(seat, position, b"\xc1junk").body
        return Entry(body, seat.signer.sign(purpose, position.terms.match, body))


_passing_off("chat-signature-as-an-entry", Purpose.NOTE)
_passing_off("handshake-signature-as-an-entry", Purpose.LINK)


@cheat("junk-in-a-neighbours-name", Kind.MOVE, None)
def _(seat, position, move):
    return signed(seat, position, b"\xc1junk", seat=(seat.number + 1) % 4)
