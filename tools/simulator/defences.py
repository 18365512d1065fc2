"""Each defence, and how to take it out, to show that the simulator would notice."""

from contextlib import ExitStack, contextmanager
from unittest.mock import patch

from engine import Phase
from p2p.common import limits
from p2p.continuation.meaning import Meaning
from p2p.continuation.voter import Voter
from p2p.match import copies, match
from p2p.match.charter_search import CharterSearch
from p2p.match.rivals import Rivals
from p2p.match.roll_call import RollCall
from p2p.peer.peer import Peer
from protocol import Position, Referee, Superseded


async def _nothing(*args):
    pass


def _refuse(referee, entry):
    raise Superseded("stopped")


def _never_cut_off(settle):
    def settle_unaware(roll_call, in_reach):
        roll_call._in_reach &= in_reach
        settle(roll_call, in_reach)

    return settle_unaware


def _deaf_to_own_seat(hear):
    return lambda roll_call, seat, heard: seat == roll_call._seat or hear(roll_call, seat, heard)


def _whenever_signed(is_next):
    def is_next_if_signed(rivals, charter, source):
        cited = charter.terms.continues
        is_signed = cited and rivals._keys.find(charter.terms)
        return (is_signed and cited.match == rivals._log.terms.match) or is_next(
            rivals, charter, source
        )

    return is_next_if_signed


def _only_at_the_same_score(check):
    def check_score(meaning, cited):
        check(meaning, cited)
        referee = meaning._log.referee
        then, now = (
            referee.standing_at(n) for n in (referee.count_at(cited.head), meaning._log.count)
        )
        if then.next_deal != now.next_deal:
            raise Superseded("another score")

    return check_score


def _once_dealt(position):
    return position.state.hand.phase not in (Phase.DEAL, Phase.OVER)


DEFENCES = {
    "sync": ["crash_as_it_sends"],
    "roll-call": ["cut_file", (RollCall, "is_done", True)],
    "noticing-sleep": ["copy_sleeping_seat", (Peer, "count_sleeps", lambda peer: 0)],
    "noticing-cut-off": [
        "copy_cut_off_seat",
        (RollCall, "settle", _never_cut_off(RollCall.settle)),
    ],
    "hiding-unsent-entries": [
        "copy_cut_off_seat",
        (RollCall, "count_sent", lambda roll_call: roll_call._log.count),
    ],
    "standing-down": [
        "copy_running_seat",
        (RollCall, "hear", _deaf_to_own_seat(RollCall.hear)),
        (copies, "make_way", _nothing),
    ],
    "answering-one-copy": ["copy_running_seat", (RollCall, "_is_only_copy", lambda *args: True)],
    "waiting-for-pushed-out": ["copy_seat_twice", (RollCall, "_note_pushed_out", lambda _: None)],
    "passing-left-overs": ["copy_goes_on_alone", (copies, "is_left_over", lambda *args: False)],
    "holding-left-overs": ["copy_meets_a_laggard", (copies, "is_to_be_held", lambda *args: False)],
    "proposals-are-overtaken": [
        "propose_as_they_move",
        (match, "is_overtaken", lambda *args: False),
    ],
    "yes-dies": ["schemes", (Meaning, "change", lambda meaning, away: None)],
    "signature-dies": [
        "schemes",
        (Rivals, "_is_next_for_us", _whenever_signed(Rivals._is_next_for_us)),
    ],
    "forgetting-secrets": ["schemes", (Voter, "_void_signatures", _nothing)],
    "in-play-from-first-share": ["schemes", (Position, "is_in_play", property(_once_dealt))],
    "dropping-continuations": ["replace_a_sleeper", (Rivals, "hear_declined", _nothing)],
    "catching-up-when-stopped": ["forks", (Referee, "catch_up", _refuse)],
    "going-back-to-a-fork": ["forks", (Meaning, "check", _only_at_the_same_score(Meaning.check))],
    "waiting-for-the-host": ["lobby", (limits, "HOST_RETURN", 0)],
    "returning-to-the-lobby": ["lobby", (CharterSearch, "_ask_for_lobby", _nothing)],
}
"""The stress that shows each up soonest, and then what to patch. `sync` is the drive's."""


@contextmanager
def taken_out(name):
    with ExitStack() as stack:
        for change in DEFENCES[name][1:] if name else ():
            stack.enter_context(patch.object(*change))
        yield
