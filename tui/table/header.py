"""The top line: the game, the score, and that every proof so far holds."""

from textual.geometry import Region

from client import Playback, Session, Showing, status
from tui.widgets.canvas import Canvas, Ink, Run, width_of
from tui.widgets.fitting import side_label


def draw_header(session: Session, playback: Playback, canvas: Canvas) -> None:
    """Each target is the key that a click on it stands for."""
    palette, lobby = canvas.look.palette, session.state.lobby
    strong, muted = Ink(palette.text, bold=True), Ink(palette.muted)
    if playback.showing is Showing.LOBBY and lobby:
        canvas.line(1, 0, [(lobby.rules.game, strong), (" · lobby", muted)])
        return
    if playback.view is None or playback.showing in (Showing.LOBBY, Showing.NOTHING):
        canvas.write(1, 0, "cardpeer", strong)
        return
    state = playback.view.state
    target = "" if playback.view.seat is None else f" · to {state.rules.target}"
    if hands_left := status.of_hands_left(state):
        target = f", {hands_left}{target}"
    clock = status.of_clock(session.state)
    last = (f" · {clock}", Ink(palette.accent, bold=True)) if clock else (target, muted)
    left = canvas.line(1, 0, [(state.rules.game, strong), (f" · hand {state.number}", muted), last])

    if session.state.caught:
        verdict = [("✗ cheating ", Ink(palette.bad, bold=True))]
    else:
        verdict = [("✓ fair ", Ink(palette.good)), ("f ", Ink(palette.accent, bold=True))]
    right = canvas.width - width_of(verdict)
    canvas.line(right, 0, verdict)
    canvas.target(Region(right, 0, width_of(verdict), 1), "f")

    score: list[Run] = []
    for side in playback.state.voice.sides:
        label = side_label(playback.state.voice, side, (right - left) // 2 - 10)
        total = (f"{playback.state.totals[side]}  ", Ink(palette.accent, bold=True))
        score += [(f"  {label} ", Ink(palette.text)), total]
    x = min(max((canvas.width - width_of(score)) // 2, left), right - width_of(score))
    canvas.line(x, 0, score)
    canvas.target(Region(x, 0, width_of(score), 1), "s")
