"""The seats that this peer runs under one charter, and what its player sees of the match."""

from collections.abc import Sequence
from dataclasses import replace

from engine import Discard, Moved, View
from p2p.common.updates import HandOpened, Happened, Started, Update
from p2p.store.seat_file import SignedCharter
from protocol import Begun, Entropy, Happening, Opened, Position, Seat


class LocalSeats:
    def __init__(self, signed: SignedCharter | None, entropy: Entropy) -> None:
        secrets = signed.secrets if signed else ()
        self.own = signed.seat if signed else None
        """None if we only watch."""
        self.signer = signed.signer if signed else None
        self.seats = {secret.seat: Seat(secret.seat, secret.seed, entropy) for secret in secrets}
        self.levels = {secret.seat: secret.bot for secret in secrets if secret.bot}

    def updates(
        self, position: Position, happenings: Sequence[Happening], is_replayed: bool
    ) -> list[Update]:
        if not happenings:
            return []
        own = self.own
        view = View(position.state, None) if own is None else self.seats[own].view(position)
        updates: list[Update] = []
        for happening in happenings:
            match happening:
                case Begun(terms, fingerprint):
                    updates.append(Started(terms, fingerprint, view))
                case Opened():
                    updates.append(HandOpened(happening.hand, is_replayed))
                case Moved(mover, Discard()) if mover == own:
                    named = replace(happening, move=Discard(view.discarded))
                    updates.append(Happened(named, view, is_replayed))
                case _:
                    updates.append(Happened(happening, view, is_replayed))
        return updates
