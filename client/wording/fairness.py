"""What the protocol does and does not promise, in a player's words."""

from collections.abc import Iterable

from engine import listed
from protocol import Terms

READ_ALOUD = "Read these aloud: everyone at your table has the same words."
PROMISED = (
    "Your cards stay hidden in play, even from the other three together.",
    "All four shuffle, so one honest player makes the deal random.",
    "An illegal card or a revoke is refused the moment it is played.",
    "Your machine keeps its own score. Cheating leaves signed proof.",
)
_PROMISED_AMONG_LAPTOPS = (
    "Your cards stay hidden from every machine but the one that holds your seat.",
    "Every seat shuffles, so one honest laptop makes the deal random.",
)
_PROMISED_BY_ONE_LAPTOP = (
    "No phone is sent another player's cards, and the laptop shows none.",
    "An illegal card or a revoke is refused the moment it is played.",
    "Anyone can check the transcript. The deal is as honest as the laptop.",
)
_NOT_PROMISED = (
    "Players can still talk, signal, or look at your screen.",
    "A machine that has been broken into gives its cards away.",
    "Someone can walk away from bad cards, though the record shows it.",
)


def not_promised(terms: Terms) -> tuple[str, ...]:
    lines = [*_NOT_PROMISED, *carried((member.name, member.carrier) for member in terms.members)]
    if any(member.carrier for member in terms.members):
        lines.append("Whoever can read the Wi-Fi's traffic can read a phone's cards.")
    bots = (seat for seat in range(len(terms.members)) if seat not in terms.people)
    if who := listed(dict.fromkeys(terms.machine_of(seat) for seat in bots)):
        lines.append(f"A bot's cards are known to the machine that runs it: {who}'s.")
    return tuple(lines)


def promised(terms: Terms) -> tuple[str, ...]:
    """With phones at the table, it is machines that keep cards from each other."""
    if not any(member.carrier for member in terms.members):
        return PROMISED
    if len({terms.machine_of(seat) for seat in terms.people}) == 1:
        return _PROMISED_BY_ONE_LAPTOP
    return (*_PROMISED_AMONG_LAPTOPS, *PROMISED[2:])


def carried(players: Iterable[tuple[str, str | None]]) -> list[str]:
    """A sentence for each laptop that carries any of these, who are given as name and carrier."""
    names: dict[str, list[str]] = {}
    for name, carrier in players:
        if carrier:
            names.setdefault(carrier, []).append(name)
    return [
        f"{listed(who)} {'plays on a phone' if len(who) == 1 else 'play on phones'}: "
        f"{carrier}'s laptop knows their cards."
        for carrier, who in names.items()
    ]


def trust(carrier: str) -> str:
    """For someone who is about to sit down by phone."""
    return f"{carrier}'s laptop will hold your seat. It knows your cards, and never shows them."


def standing(was_caught: bool) -> str:
    return "Cheating was caught" if was_caught else "Every proof so far holds"


def verdict(is_opened: bool) -> str:
    """What an audit will say of a decided match."""
    if is_opened:
        return "valid: every signature, proof and rule held. The transcript:"
    return "unfinished: the result stands, but a key was not opened. The transcript:"
