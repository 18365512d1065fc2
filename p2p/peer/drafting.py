"""Drawing up a charter, the same way for a first match and for a continuation.

Each person makes fresh keys for the seats on their machine. The host or proposer gathers those into
terms. Each person checks the terms against what they agreed to, syncs their secrets, and signs.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from engine import Rules
from p2p.common.updates import LobbyChanged
from p2p.peer.setup import World
from p2p.store.seat_file import SeatSecret, SignedCharter
from protocol import (
    MAX_NAME,
    SEED_SIZE,
    TERMS,
    VERSION,
    Citation,
    Member,
    Purpose,
    Signer,
    TableOptions,
    Terms,
    Unsound,
    WrittenRules,
    made_plain,
    written_options,
)

BOT_NAMES = ("Bot Alfa", "Bot Bravo", "Bot Charlie", "Bot Delta")


@dataclass(frozen=True, slots=True)
class Plan:
    """A charter, as far as people agree to it before there are any keys."""

    rules: Rules
    names: tuple[str, ...]
    runners: tuple[int | None, ...]
    carriers: tuple[str | None, ...]
    options: TableOptions

    @classmethod
    def of(cls, lobby: LobbyChanged) -> "Plan":
        """Raises `Unsound` unless every chair is filled."""
        chairs = [chair for chair in lobby.chairs if chair]
        if len(chairs) < len(lobby.chairs) or lobby.runner is None:
            raise Unsound("a charter with a seat still empty")
        runners = tuple(lobby.runner if chair.bot else None for chair in chairs)
        names, carriers = tuple(c.name for c in chairs), tuple(c.carrier for c in chairs)
        return cls(lobby.rules, names, runners, carriers, lobby.options)

    def seats_of(self, person: int) -> list[int]:
        """Their own first, then their bots'."""
        return [person, *(seat for seat, runner in enumerate(self.runners) if runner == person)]

    def terms(self, world: World, keys: Mapping[int, bytes], cited: Citation | None) -> Terms:
        in_order = (keys[seat] for seat in sorted(keys))
        members = map(Member, self.names, in_order, self.runners, self.carriers)
        rules, table = WrittenRules.of(self.rules), written_options(self.options)
        started = int(world.date())
        return Terms(VERSION, world.group.name, rules, started, tuple(members), cited, table)


class NewKeys:
    """Fresh secrets for one person's seats, good for signing one charter."""

    def __init__(self, world: World, plan: Plan, person: int, levels: Mapping[int, str]) -> None:
        self._world = world
        self._plan = plan
        seats = plan.seats_of(person)
        self._secrets = tuple(SeatSecret(s, world.entropy(SEED_SIZE), levels.get(s)) for s in seats)
        self._signers = {secret.seat: Signer(secret.seed) for secret in self._secrets}
        self.keys = {seat: signer.key for seat, signer in self._signers.items()}

    @classmethod
    def in_lobby(cls, world: World, lobby: LobbyChanged, person: int) -> "NewKeys":
        levels = {seat: chair.bot for seat, chair in enumerate(lobby.chairs) if chair and chair.bot}
        return cls(world, Plan.of(lobby), person, levels)

    def checked(self, terms: Terms) -> SignedCharter:
        """Raises `Unsound` unless these terms are the plan, with our keys in our seats."""
        terms.check(self._world.group)
        keys = {seat: member.key for seat, member in enumerate(terms.members)} | self.keys
        agreed = self._plan.terms(self._world, keys, terms.continues)
        if terms != replace(agreed, started=terms.started):
            raise Unsound("a charter other than the one agreed")
        return SignedCharter(TERMS.encode(terms), self._secrets)

    def sign(self, terms: Terms) -> dict[int, bytes]:
        return {s: signer.sign(Purpose.CHARTER, terms.match) for s, signer in self._signers.items()}


def distinct_name(wanted: str, taken: Collection[str]) -> str:
    """Two players called Sam become Sam and Sam 2."""
    wanted = made_plain(wanted, MAX_NAME) or "Player"
    numbered = (f"{wanted[: MAX_NAME - 3].rstrip()} {n}" for n in range(2, 99))
    return _first_free((wanted, *numbered), taken)


def bot_name(taken: Collection[str]) -> str:
    return _first_free((*BOT_NAMES, distinct_name("Bot", taken)), taken)


def _first_free(names: Sequence[str], taken: Collection[str]) -> str:
    folded = {name.casefold() for name in taken}
    return next(name for name in names if name.casefold() not in folded)
