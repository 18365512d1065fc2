"""What the protocol does and does not promise, in a player's words."""

from engine import listed
from protocol import Terms

READ_ALOUD = "Read these aloud: everyone at your table has the same words."
PROMISED = (
    "Your cards stay hidden in play, even from the other three together.",
    "All four shuffle, so one honest player makes the deal random.",
    "An illegal card or a revoke is refused the moment it is played.",
    "Your machine keeps its own score. Cheating leaves signed proof.",
)
_NOT_PROMISED = (
    "Players can still talk, signal, or look at your screen.",
    "A machine that has been broken into gives its cards away.",
    "Someone can walk away from bad cards, though the record shows it.",
)


def not_promised(terms: Terms) -> tuple[str, ...]:
    runners = sorted({m.runner for m in terms.members if m.runner is not None})
    if not runners:
        return _NOT_PROMISED
    who = listed(terms.names[seat] for seat in runners)
    return (*_NOT_PROMISED, f"A bot's cards are known to the machine that runs it: {who}'s.")


def standing(was_caught: bool) -> str:
    return "Cheating was caught" if was_caught else "Every proof so far holds"


def verdict(is_opened: bool) -> str:
    """What an audit will say of a decided match."""
    if is_opened:
        return "valid: every signature, proof and rule held. The transcript:"
    return "unfinished: the result stands, but a key was not opened. The transcript:"
