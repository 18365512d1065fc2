"""The seats that this peer runs under one charter, and what its player sees of the match."""

from collections.abc import Sequence

from engine import Discard, Moved, Scored, View
from p2p.common.updates import Forfeited, HandOpened, Happened, Started, TookBack, Update
from p2p.store.seat_file import SignedCharter
from protocol import Begun, Entropy, Happening, Opened, Position, Seat, TakenBack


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
        own, dealing = self.own, position.dealing
        view = View(position.state, None) if own is None else self.seats[own].view(position)
        by_bot = len(dealing.moves) - 1 in dealing.by_bot
        updates: list[Update] = []
        for happening in happenings:
            match happening:
                case Begun(terms, fingerprint):
                    updates.append(Started(terms, fingerprint, view))
                case Opened():
                    updates.append(HandOpened(happening.hand, is_replayed))
                case TakenBack():
                    updates.append(TookBack(happening, view, is_replayed))
                case Moved(mover, move):
                    is_our_discard = isinstance(move, Discard) and mover == own
                    named = Moved(mover, Discard(view.discarded)) if is_our_discard else happening
                    updates.append(Happened(named, view, is_replayed, by_bot))
                case _:
                    updates.append(Happened(happening, view, is_replayed))
        return updates

    def about_forfeit(self, position: Position, is_replayed: bool) -> list[Update]:
        """For the position just after a charter. The cards of that hand went with its keys."""
        if (forfeit := position.forfeit) is None:
            return []
        state = forfeit.state
        scored = Scored(state.number, state.totals, state.winner)
        return [Forfeited(forfeit.seat), Happened(scored, View(state, self.own), is_replayed)]
