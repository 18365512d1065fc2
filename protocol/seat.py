"""A seat: the only holder of secrets. It reads its own cards, and writes its own entries."""

from collections.abc import Iterable, Sequence

from engine import Card, ClaimRest, Concede, Discard, IllegalMove, Move, View
from protocol.checks import check_payload
from protocol.elgamal import Cipher, card_point, cards_by_point
from protocol.errors import Violation
from protocol.group import ORDER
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
from protocol.position import Due, Position
from protocol.proofs import key, lacks, opening, shares, shuffle
from protocol.proofs.linear import Context
from protocol.randomness import Entropy, random_permutation
from protocol.records import BODY, Body, Entry
from protocol.signing import Purpose, Signer, derive


class Seat:
    """All that it knows follows from its seed and the log, so a restart loses nothing."""

    def __init__(self, number: int, seed: bytes, entropy: Entropy) -> None:
        self.number = number
        self.signer = Signer(seed)
        self._seed = seed
        self._entropy = entropy
        self._read: tuple[bytes, dict[Cipher, Card]] = (b"", {})

    def view(self, position: Position) -> View:
        pile = position.dealing.piles[self.number]
        groups = (pile.held, pile.given_later, pile.hidden)
        return View(
            position.state, self.number, *(frozenset(self.read(position, g)) for g in groups)
        )

    def read(self, position: Position, ciphers: Sequence[Cipher]) -> list[Card]:
        """Decrypt cards that were given to this seat in the present hand."""
        anchor, read = self._read  # Taken once: another thread may be reading another hand.
        if anchor != position.dealing.anchor:
            read = {}
            self._read = (position.dealing.anchor, read)
        if unread := [cipher for cipher in ciphers if cipher not in read]:
            group, x = position.group, self.secret(position)
            cards = cards_by_point(group, position.terms.rules.cards)
            read.update(group.each(lambda c: (c, cards[c.decrypt(group, x)]), unread))
        return [read[cipher] for cipher in ciphers]

    def secret(self, position: Position) -> int:
        """This hand's x. Opening it afterwards tells nothing of any other hand's."""
        wide = derive(self._seed, 64, "hand-key", position.dealing.anchor)
        return int.from_bytes(wide, "little") % ORDER

    def entry(self, position: Position, move: Move | None = None, *, by_bot: bool = False) -> Entry:
        """The entry that is due from this seat. Raises `IllegalMove` for a move it may not make."""
        if isinstance(move, Concede):
            return self.concede(position, ())
        kind = Kind.CLAIM if isinstance(move, ClaimRest) else self._due(position).kind
        by_bot &= position.terms.version > 1 and self._due(position).kind in CHOSEN
        return self._entry(position, kind, self.payload(position, move), by_bot)

    def concede(self, position: Position, vouchers: Sequence[bytes]) -> Entry:
        """With the vouchers of `Position.vouching`. Raises `IllegalMove`, also for those."""
        self.view(position).check(Concede())
        return self._vouched(position, Kind.CONCEDE, Concession(tuple(vouchers)))

    def take_back(self, position: Position, asker: int, vouchers: Sequence[bytes]) -> Entry:
        """Undo the last move of `asker`, and all since. Otherwise as `concede`."""
        return self._vouched(position, Kind.TAKE_BACK, TakeBack(asker, tuple(vouchers)))

    def _vouched(self, position: Position, kind: Kind, payload: Concession | TakeBack) -> Entry:
        """Vouchers come from others, but a false one would convict the seat that signed for it."""
        self._due(position)
        try:
            check_payload(position, payload)
        except Violation as violation:
            raise IllegalMove(f"That would prove that this seat {violation}.") from violation
        return self._entry(position, kind, payload)

    def _entry(
        self, position: Position, kind: Kind, payload: Payload, by_bot: bool = False
    ) -> Entry:
        self._due(position)
        if not position.allows(kind):
            raise IllegalMove(f"This match allows no {kind}.")
        encoded = PAYLOADS[kind].encode(payload)
        body = Body(position.index + 1, position.head, self.number, kind.value, encoded, by_bot)
        return self.sign(position, body)

    def sign(self, position: Position, body: Body) -> Entry:
        encoded = BODY.encode(body)
        return Entry(encoded, self.signer.sign(Purpose.ENTRY, position.terms.match, encoded))

    def payload(self, position: Position, move: Move | None = None) -> Payload:
        kind, dealing, group = self._due(position).kind, position.dealing, position.group
        context, entropy, x = position.context, self._entropy, self.secret(position)
        if kind in CHOSEN:
            assert move is not None
            self.view(position).check(move)
            if isinstance(move, ClaimRest):
                return self._claim(position)
            return (
                self._hide(position, move)
                if isinstance(move, Discard)
                else self._move(position, move)
            )
        match kind:
            case Kind.COMMIT | Kind.REVEAL:
                own_key = group.mul(x, group.generator)
                coin = derive(self._seed, 32, "hand-coin", dealing.anchor)
                if kind is Kind.REVEAL:
                    return Reveal(own_key, coin, key.prove(context, own_key, x, entropy))
                hand = position.state.number
                return Commit.to(position.terms.match, hand, self.number, own_key, coin)
            case Kind.SHUFFLE:
                deck = position.to_shuffle
                order = random_permutation(entropy, len(deck))
                return shuffle.prove(context, position.joint_key, deck, order, entropy)
            case Kind.SHARE:
                cards = position.to_share(self.number)
                return shares.prove(context, dealing.keys[self.number], cards, x, entropy)
            case Kind.EXPOSE:
                return Exposure(self._openings(position, context, dealing.piles[self.number].held))
        return Secret(x)

    def _due(self, position: Position) -> Due:
        due = position.due
        if due is None or due.seat != self.number:
            raise RuntimeError("No entry is due from this seat.")
        return due

    def _held(self, position: Position) -> list[Card]:
        return self.read(position, position.dealing.piles[self.number].held)

    def _move(self, position: Position, move: Move) -> ProvedMove:
        claim = position.state.claim(move)
        held = position.dealing.piles[self.number].held
        openings = self._openings(position, position.context, held, claim.shows)
        unseen, denied = position.to_deny(self.number, claim, (o.slot for o in openings))
        if not (unseen and denied):
            return ProvedMove(str(move), openings, None)
        own_key, x = position.dealing.keys[self.number], self.secret(position)
        proof = lacks.prove(position.context, own_key, unseen, denied, x, self._entropy)
        return ProvedMove(str(move), openings, proof)

    def _claim(self, position: Position) -> ProvedClaim:
        pile, context = position.dealing.piles[self.number], position.context_for(Kind.CLAIM)
        claim = self.view(position).completed(ClaimRest())
        hidden = pile.hidden if isinstance(claim, ClaimRest) and claim.discarded else ()
        return ProvedClaim(
            *(self._openings(position, context, each) for each in (pile.held, hidden))
        )

    def _hide(self, position: Position, discard: Discard) -> shuffle.Shuffle:
        """Kept cards first and hidden ones last, each in random order."""
        held, dealing = self._held(position), position.dealing
        order = random_permutation(self._entropy, len(held))
        order.sort(key=lambda slot: held[slot] in discard.cards)
        own_key, ciphers = dealing.keys[self.number], dealing.piles[self.number].held
        return shuffle.prove(position.context, own_key, ciphers, order, self._entropy)

    def _openings(
        self,
        position: Position,
        context: Context,
        ciphers: Sequence[Cipher],
        cards: Iterable[Card] | None = None,
    ) -> tuple[Opening, ...]:
        """Of these cards among those ciphers, or else of all."""
        read, x = self.read(position, ciphers), self.secret(position)
        own_key, openings = position.dealing.keys[self.number], []
        for card in read if cards is None else cards:
            slot, m = read.index(card), card_point(position.group, card)
            proof = opening.prove(context, own_key, ciphers[slot], m, x, self._entropy)
            openings.append(Opening(slot, str(card), proof))
        return tuple(openings)
