"""What a proposed change of seats means: who sits where, and whose consent it needs."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from p2p.common import limits
from p2p.common.messages import Name, Nonce
from p2p.common.updates import Latecomer
from p2p.peer.drafting import Plan, bot_name, distinct_name
from protocol import MAX_NAME, Hash, Referee, Signature, Size, Small, Terms, is_plain, tagged

LAPSE = 8.0
"""An offer, or an answer to one, that has not been repeated for this long is void."""


@dataclass(frozen=True, slots=True)
class Change:
    seat: Small
    name: Name
    bot: Name | None
    """A level, for a bot that the proposer will run."""
    key: Hash | None
    """Otherwise, the key with which the latecomer signs notes."""


@tagged("offer")
class Offer:
    """A proposed continuation. It is repeated until it is settled, so a lost one does no harm."""

    id: Nonce
    changes: tuple[Change, ...]
    undecided: tuple[Small, ...]
    draft: bytes | None


@tagged("answer")
class Answer:
    id: Nonce
    yes: bool
    keys: tuple[Hash, ...] = ()
    recent: Annotated[tuple[Hash, ...], Size(limits.BATCH)] = ()
    """Our last few hashes, newest last, so that the proposer can cite one that we all have."""
    signatures: tuple[Signature, ...] = ()
    endorsement: Signature | None = None


@tagged("withdrawn")
class Withdrawn:
    id: Nonce
    why: Name
    seat: Small


class Reason(StrEnum):
    """Why a proposal was withdrawn. Each is about one seat."""

    DECLINED = "declined"
    AWAY = "away"
    BACK = "back"
    LATE = "late"
    OVER = "over"

    def sentence(self, name: str) -> str:
        return {
            Reason.DECLINED: f"{name} said no.",
            Reason.AWAY: f"{name} is out of reach.",
            Reason.BACK: f"{name} is back.",
            Reason.LATE: f"{name} did not sign in time.",
            Reason.OVER: "The match is over.",
        }[self]


@dataclass(frozen=True)
class Proposal:
    terms: Terms
    """Of the match to be continued."""
    proposer: int
    changes: tuple[Change, ...]

    @classmethod
    def drawn_up(
        cls,
        terms: Terms,
        proposer: int,
        wishes: Mapping[int, str | Latecomer],
        absent: Collection[int],
        spare_level: str,
    ) -> "Proposal":
        """The wishes, with bots for the absent too, since they cannot sign, and for their bots."""
        level = next((wish for wish in wishes.values() if isinstance(wish, str)), spare_level)
        leaving = {*wishes, *absent}
        seats = [s for s in range(len(terms.members)) if {s, terms.person_for(s)} & leaving]
        is_same_bot = {
            s: s not in terms.people and not isinstance(wishes.get(s), Latecomer) for s in seats
        }
        taken = [name for s, name in enumerate(terms.names) if is_same_bot.get(s, True)]
        changes = []
        for seat in seats:
            wish = wishes.get(seat, level)
            if isinstance(wish, Latecomer):
                change = Change(seat, distinct_name(wish.name, taken), None, wish.key)
            else:
                name = terms.names[seat] if is_same_bot[seat] else bot_name(taken)
                change = Change(seat, name, wish, None)
            changes.append(change)
            taken.append(change.name)
        return cls(terms, proposer, tuple(changes))

    @property
    def changed(self) -> list[int]:
        return [change.seat for change in self.changes]

    @property
    def waits_for_the_hand(self) -> bool:
        """Where only bots give up their seats, nobody is held up by finishing it."""
        return not set(self.changed) & set(self.terms.people)

    @property
    def is_coherent(self) -> bool:
        changed, seats = self.changed, range(len(self.terms.members))
        if not changed or changed != [s for s in seats if s in changed and s != self.proposer]:
            return False
        plan, voters = self.plan, self.voters
        return (
            all((change.bot is None) != (change.key is None) for change in self.changes)
            and all(is_plain(w, MAX_NAME) for c in self.changes for w in (c.name, c.bot or "-"))
            and all(runner is None or runner in self.staying for runner in plan.runners)
            and len(set(plan.names)) == len(seats)
            and len(set(voters.values())) == len(voters)
        )

    @property
    def plan(self) -> Plan:
        names, runners = list(self.terms.names), [member.runner for member in self.terms.members]
        for change in self.changes:
            names[change.seat] = change.name
            runners[change.seat] = self.proposer if change.bot else None
        return Plan(self.terms.rules, tuple(names), tuple(runners))

    @property
    def staying(self) -> tuple[int, ...]:
        """The people who endorse it."""
        return tuple(seat for seat in self.terms.people if seat not in self.changed)

    @property
    def voters(self) -> dict[int, bytes]:
        """Everyone who must agree: by their seat to be, the key that signs their notes now."""
        newcomers = {change.seat: change.key for change in self.changes if change.key}
        return {seat: self.terms.members[seat].key for seat in self.staying} | newcomers

    def seat_of(self, author: bytes) -> int | None:
        return next((seat for seat, key in self.voters.items() if key == author), None)

    def name_of(self, seat: int, reason: Reason) -> str:
        return (self.terms.names if reason is Reason.BACK else self.plan.names)[seat]


def may_go_on_from(referee: Referee, head: bytes) -> bool:
    """Whether a continuation that cites this hash would undo no more than entries in flight.

    Otherwise someone could gather the signatures, play on, and publish them once losing.
    """
    count, end = referee.count_at(head), len(referee.records)
    if count is None or referee.standing_at(count) != referee.standing_at(end):
        return False
    return referee.fault is not None or end - count < len(referee.position.terms.members)
