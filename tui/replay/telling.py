"""What the replay shows and says of a frame, face up or from one seat."""

from engine import SEATS, Discard, Phase, View
from protocol import HandRecord, Report, explain
from tui.replay.reel import Frame
from tui.widgets.scene import Scene
from tui.words import narration
from tui.words.cards import call_name
from tui.words.voice import Voice


def scene_of(record: HandRecord, frame: Frame, seat: int | None) -> Scene:
    """With a seat, only what that seat knew at the time; its cards go on the table at the end."""
    terms, cards = record.terms, frame.face_up
    view = cards.view(seat) if cards and seat is not None else View(frame.state, None)
    laid_out = range(SEATS) if seat is None else [seat] if frame.state == record.state else []
    return Scene(
        view,
        terms.names,
        frame.trick,
        face_up={each: cards.held[each] for each in laid_out} if cards else {},
        tags={bot: "bot" for bot in range(SEATS) if bot not in terms.people},
        caption=_caption(frame, Voice(terms.names, view.seat)),
        bottom=seat,
    )


def stage_of(frame: Frame) -> str:
    if frame.trick_number:
        return f"trick {frame.trick_number}"
    return "auction" if frame.state.hand.contract is None else "before the lead"


def deed(frame: Frame, voice: Voice) -> str:
    """What has just happened. Whoever listens from another seat is not told a discard."""
    hand, seat, move = frame.state.hand, frame.seat, frame.move
    if seat is None or move is None:
        return f"{voice.does(hand.dealer, 'deal')}."
    if isinstance(move, Discard) and voice.seat not in (None, seat):
        move = Discard()
    told = narration.deed(seat, move, hand, voice)
    if frame.trick and hand.trick is None:
        return f"{told} – trick to {voice.whom(frame.trick.winner)}."
    if hand.contract and hand.phase is Phase.DISCARD:
        return f"{told} – {voice.does(hand.contract.declarer, 'take')} the kitty."
    return told


def ending(report: Report, record: HandRecord, voice: Voice) -> str:
    """For a hand's last frame. The last hand of all ends on the verdict."""
    told = [voice.reckoning(record.state)] if record.is_decided else []
    if record.is_void:
        told.append("The seats changed here, so this hand is void and is dealt again.")
    if record is report.hands[-1]:
        told.append(explain(report))
    return " ".join(told)


def outline(record: HandRecord) -> str:
    """One line for a list of hands."""
    hand, voice = record.state.hand, Voice(record.terms.names)
    if record.is_decided:
        return voice.result(record.state) if hand.contract else "thrown in"
    fate = "void" if record.is_void else "unfinished"
    if hand.contract is None:
        return fate
    return f"{voice.who(hand.contract.declarer)} in {call_name(hand.contract.bid)} ({fate})"


def _caption(frame: Frame, voice: Voice) -> tuple[str, ...]:
    hand = frame.state.hand
    if hand.phase is Phase.OVER:
        return ("Thrown in",)
    calls = [f"{voice.who(seat)}: {call_name(call)}" for seat, call in hand.auction.calls]
    return (f"Hand {frame.state.number}", *calls[-2:])
