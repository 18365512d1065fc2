"""What a proposed change of seats means: who sits where, and whose consent it needs."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from p2p.common import limits
from p2p.common.evening import Name, Nonce
from p2p.common.updates import Latecomer
from p2p.peer.drafting import Plan, bot_name, distinct_name
from protocol import MAX_NAME, Hash, Signature, Size, Small, Terms, is_plain, tagged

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
    carrier: Name | None = None


@tagged("offer")
class Offer:
    """A proposed continuation. It is repeated until it is settled, so a lost one does no harm."""

    id: Nonce
    changes: tuple[Change, ...]
    undecided: tuple[Small, ...]
    draft: bytes | None
    leaver: Small | None = None


@tagged("answer")
class Answer:
    """A yes."""

    id: Nonce
    keys: tuple[Hash, ...]
    recent: Annotated[tuple[Hash, ...], Size(limits.BATCH)]
    """Our last few hashes, newest last, so that the proposer can cite one that we all have."""
    signatures: tuple[Signature, ...] = ()
    endorsement: Signature | None = None


@tagged("withdrawn")
class Withdrawn:
    """A no from a voter, which the proposer then repeats to everyone."""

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
    MOVED_ON = "moved-on"


_REASONS = {
    Reason.DECLINED: "{} said no.",
    Reason.AWAY: "{} is out of reach.",
    Reason.BACK: "{} is back.",
    Reason.LATE: "{} did not answer in time.",
    Reason.OVER: "The match is over.",
    Reason.MOVED_ON: "The match moved on before all had signed.",
}


@dataclass(frozen=True)
class Proposal:
    terms: Terms
    """Of the match to be continued."""
    proposer: int
    changes: tuple[Change, ...]
    leaver: int | None = None
    """Whose side the hand in play is scored against. With none it is dealt again."""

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
                change = Change(seat, distinct_name(wish.name, taken), None, wish.key, wish.carrier)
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
    def replaces_only_bots(self) -> bool:
        """Then nobody is held up by finishing the hand first."""
        return not set(self.changed) & set(self.terms.people)

    @property
    def is_coherent(self) -> bool:
        changed, seats = self.changed, range(len(self.terms.members))
        if not changed or changed != [s for s in seats if s in changed and s != self.proposer]:
            return False
        plan, voters = self.plan, self.voters
        words = (word for c in self.changes for word in (c.name, c.bot, c.carrier))
        return (
            all((change.bot is None) != (change.key is None) for change in self.changes)
            and self.leaver in (None, *(seat for seat in changed if seat in self.terms.people))
            and not any(change.bot and change.carrier for change in self.changes)
            and all(is_plain(word, MAX_NAME) for word in words if word is not None)
            and all(runner is None or runner in self.staying for runner in plan.runners)
            and len(set(plan.names)) == len(seats)
            and len(set(voters.values())) == len(voters)
        )

    @property
    def plan(self) -> Plan:
        names, runners = list(self.terms.names), [member.runner for member in self.terms.members]
        carriers = [member.carrier for member in self.terms.members]
        for change in self.changes:
            names[change.seat], carriers[change.seat] = change.name, change.carrier
            runners[change.seat] = self.proposer if change.bot else None
        rules, options = self.terms.rules, self.terms.options
        return Plan(rules, tuple(names), tuple(runners), tuple(carriers), options)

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

    def explain(self, withdrawn: Withdrawn, own_seat: int | None) -> str:
        reason = Reason(withdrawn.why) if withdrawn.why in tuple(Reason) else Reason.DECLINED
        names = self.terms.names if reason is Reason.BACK else self.plan.names
        seat = withdrawn.seat if withdrawn.seat < len(names) else self.proposer
        is_our_no = reason is Reason.DECLINED and seat == own_seat
        return _REASONS[reason].format("You" if is_our_no else names[seat])
