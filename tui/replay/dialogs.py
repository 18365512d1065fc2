"""What can be looked up during a replay."""

from collections.abc import Callable, Iterable
from functools import partial

from archive import local_time
from engine import describe
from protocol import Report, explain
from tui.replay import telling
from tui.replay.reel import Place, Reel
from tui.screens.dialog import Dialog, muted, paragraphs
from tui.widgets.menu import Item

_KEYS = """\
← →        a move              v  all face up, or one seat's view
↑ ↓        a trick             r  review on or off
pgup pgdn  a hand              n  the next move that review marks
home end   first, last move    c  copy the hand out, for judge
g          go to any hand"""


def about(report: Report) -> Dialog:
    started = local_time(report.charters[0].started)
    facts = f"{describe(report.charters[-1].rules).title} · {started:%Y-%m-%d %H:%M}"
    if report.fingerprint:
        facts += f"\nFingerprint: {' '.join(report.fingerprint)}"
    body = paragraphs(explain(report), muted(facts), _KEYS)
    return Dialog(f"This transcript: {report.verdict}", body)


def hands(reel: Reel, marks: Iterable[Place], go: Callable[[Place], None]) -> Dialog:
    items, marked = [], [place.hand for place in marks]
    for n, record in enumerate(reel.hands):
        totals = " to ".join(map(str, record.state.totals)) if record.is_decided else ""
        note = f"{totals:<14}{'!' * marked.count(n)}"
        label = f"{record.number:>3}  {telling.outline(record)}"
        items.append(Item(label, partial(go, Place(n, 0)), note=note))
    return Dialog("Go to a hand", items=items, cursor=reel.at.hand)
