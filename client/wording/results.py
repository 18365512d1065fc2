"""What is said once a hand, or the match, is over."""

from client.wording.tone import Remark, Tone
from client.wording.voice import Voice
from engine import Manner, State, side_of

NOTHING_SCORED = "Nothing is scored yet."
THROWN_IN = "thrown in"
ALL_PASSED = "all passed"
NOT_OPENED = "The cards go face up once every player has opened their key."
OPENING = "Waiting for everyone to open the last hand…"
CHEATED = "cheated, but the result stands. The transcript:"
NEXT_IS_OURS = "It is your turn in the next hand"


def changes(state: State, voice: Voice) -> list[Remark]:
    """What a finished hand did to each total that it moved."""
    outcome = state.hand.outcome
    return [
        Remark(f"{voice.side(side)} {change:+}", Tone.GOOD if change > 0 else Tone.BAD)
        for side in voice.sides
        if outcome and (change := outcome.change[side])
    ]


def what_follows(state: State) -> str:
    return "the next hand" if state.winner is None else "the result"


def banner(winner: int, voice: Voice) -> Remark:
    if voice.seat is None:
        return Remark("Game over")
    return Remark("You win", Tone.GOOD) if side_of(voice.seat) == winner else Remark("They win")


def why_not_opened(state: State) -> str:
    end = state.hand.early_end
    is_forfeit = end is not None and end.manner is Manner.FORFEITED
    return "The cards stay hidden, for the player who left has a key." if is_forfeit else NOT_OPENED
