"""What a replay says of a frame, face up or from one seat."""

from client.reading import Reading
from client.replay import Frame
from client.wording.cards import as_held, call_name
from client.wording.narration import move_made
from client.wording.results import ALL_PASSED, THROWN_IN
from client.wording.voice import Voice
from engine import ClaimRest, Discard, Pass, Phase, Text, move_named
from protocol import HandRecord

UNOPENED = "This hand was never opened, so only what the whole table saw is known."


def stage_of(frame: Frame) -> str:
    if frame.trick_number:
        return f"trick {frame.trick_number}"
    if frame.state.hand.phase is Phase.DEAL:
        return "deal"
    return "before the lead" if frame.state.hand.is_played else "auction"


def last_move(frame: Frame, voice: Voice) -> str:
    """What has just happened. Whoever listens from another seat is not told a discard."""
    hand, seat, move = frame.state.hand, frame.seat, frame.move
    if hand.phase is Phase.DEAL:
        return "The cards were being shared out, so a player may have seen theirs."
    if seat is None:
        return f"{voice.does(hand.dealer, 'deal')}."
    if frame.taken_back:
        return Text(
            f"{voice.does(seat, 'take')} back ", move_named(frame.taken_back.moves[0][1]), "."
        )
    if move is None:
        return f"{voice.does(seat, 'leave')}, and the hand is forfeited."
    if isinstance(move, Discard) and voice.seat not in (None, seat):
        move = Discard()
    told = move_made(seat, move, hand, voice)
    if isinstance(move, ClaimRest):
        return Text(told, ", showing ", Text(" ").join(as_held(move.cards, hand.ranking)))
    if frame.trick and hand.trick is None:
        return Text(told, f" – trick to {voice.whom(frame.trick.winner)}.")
    if hand.contract and hand.phase is Phase.DISCARD:
        return Text(told, f" – {voice.does(hand.contract.declarer, 'take')} the kitty.")
    if hand.is_all_pass and isinstance(move, Pass):
        return Text(told, " – all four have, so the hand is played at no-trump.")
    return told


def note_on(frame: Frame, voice: Voice) -> str:
    """What else there is to know of a frame's move or take-back. Mostly nothing."""
    if frame.taken_back:
        since = [
            Text(move_named(move), f" by {voice.whom(s)}") for s, move in frame.taken_back.moves
        ]
        also = Text(" Also undone: ", Text(", ").join(since[1:]), ".") if since[1:] else ""
        return Text("Everyone agreed.", also)
    if frame.by_bot and frame.seat is not None:
        return f"A bot made this move for {voice.whom(frame.seat)}."
    return "This move was later taken back." if frame.is_undone else ""


def ending(reading: Reading, voice: Voice) -> str:
    """For the last frame of the hand on show. The last hand of all ends on the verdict."""
    record = reading.replay.record
    told = [voice.scoring(record.state)] if record.is_decided else []
    if record.is_void:
        told.append("The seats changed here, so this hand is void and is dealt again.")
    if record is reading.replay.hands[-1]:
        told.append(reading.explanation)
    return Text(" ").join(told)


def outline(record: HandRecord) -> str:
    """One line for a list of hands."""
    hand, voice = record.state.hand, Voice(record.terms.names)
    if record.is_decided:
        how = f" ({hand.early_end.manner.name.lower()})" if hand.early_end else ""
        return Text(voice.result(record.state), how) if hand.is_played else THROWN_IN
    fate = "void" if record.is_void else "unfinished"
    if hand.contract is None:
        return f"{ALL_PASSED} ({fate})" if hand.is_all_pass else fate
    return Text.of(
        "{} in {} ({})", voice.who(hand.contract.declarer), call_name(hand.contract.bid), fate
    )


def caption(frame: Frame, voice: Voice) -> tuple[str, ...]:
    hand = frame.state.hand
    if hand.phase is Phase.OVER:
        return (hand.early_end.manner.name.capitalize() if hand.early_end else "Thrown in",)
    calls = [Text(voice.who(seat), ": ", call_name(call)) for seat, call in hand.auction.calls]
    return (f"Hand {frame.state.number}", *calls[-2:])
