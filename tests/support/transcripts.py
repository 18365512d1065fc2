"""Transcripts that many tests read, each made once."""

from dataclasses import replace
from functools import cache
from itertools import accumulate

from engine import Misere, Pass, Phase, Play, choose_rules
from protocol import (
    ED25519,
    VERSION,
    Cheating,
    Evidence,
    Kind,
    framed,
    read_transcript,
    write_transcript,
)
from protocol.payloads import PAYLOADS, ProvedMove
from protocol.records import Body
from protocol.terms import Setting
from protocol.transcript import MAGIC
from tests.protocol.cheating_seat import signed
from tests.support.match import Match, charter_of, modest
from tests.support.stand_in import STAND_IN

NAMES = ("Ann", "Bo", "Cy", "Di")
AWKWARD_NAMES = ("<script>alert(1)", "[/bad]", "山田太郎", "\"'&[@click=x]")


def new_match(
    game="500", hands=2, *, group=STAND_IN, seed=1, names=NAMES, preset="standard", **more
):
    rules = choose_rules(game, preset, options=[("hands", str(hands))])
    return Match(rules, group=group, seed=seed, names=names, **more)


def all_passed(seed=1):
    """A match of one hand, which all four have passed and nobody has yet led to."""
    rules = choose_rules("500", options=[("hands", 1), ("all-pass", "no-trump")])
    match = Match(rules, group=STAND_IN, seed=seed, names=NAMES)
    match.play(lambda position: position.state.hand.phase is Phase.AUCTION)
    return match.step(Pass()).step(Pass()).step(Pass()).step(Pass())


def in_trick(hand, trick):
    """For `Match.play`: until that trick of that hand is about to be led to."""

    def reached(position):
        state = position.state
        is_play = state.hand.phase is Phase.PLAY
        return is_play and (state.number, len(state.hand.tricks) + 1) == (hand, trick)

    return reached


@cache
def whole(game="500", hands=2, **more):
    """A match played to its end. Do not play on it."""
    return new_match(game, hands, **more).play()


@cache
def real():
    """One hand of 200 in the real group, for the commands, which know no other."""
    return whole("200", 1, group=ED25519, names=AWKWARD_NAMES).transcript()


def play_unproved(match):
    """The entry of the seat on turn, playing one of its cards without showing it."""
    position = match.position
    seat = match.seats[position.due.seat]
    move = next(m for m in seat.view(position).legal_moves if isinstance(m, Play))
    payload = PAYLOADS[Kind.MOVE].encode(ProvedMove(str(move), (), None))
    return seat.sign(
        position, Body(position.index + 1, position.head, seat.number, "move", payload)
    )


def catch(match, entry):
    try:
        match.referee.accept(entry)
    except Cheating:
        return match
    raise AssertionError("the referee let it pass")


@cache
def cheated(**more):
    """Stopped by evidence against the seat that was to lead to trick 3 of hand 2."""
    match = new_match(**more).play(in_trick(2, 3))
    return catch(match, play_unproved(match))


@cache
def continued(**more):
    """The file left behind in trick 3 of hand 2, and the match as Ann's bot ends it for Di."""
    match = new_match(**more).play(in_trick(2, 3))
    earlier = match.transcript()
    names = (*match.position.terms.names[:3], "Robin")
    match.referee.accept(match.new_charter(names, (0, 1, 2), (None, None, None, 0)))
    return earlier, match.play()


@cache
def caught_and_continued():
    """Di signs junk for the last share of the deal, and Ann's bot ends the match in her place."""
    match = new_match("200", 1, version=1).play(lambda position: position.due == (3, Kind.SHARE))
    catch(match, signed(match.seats[3], match.position, b"junk"))
    return match.go_on((*NAMES[:3], "Robin"), (0, 1, 2), (None, None, None, 0)).play()


UNKNOWN = ("option", "value", "table", "version", "format")


@cache
def from_later_releases(group=STAND_IN):
    """Sound transcripts, each with one thing that this release does not know."""
    match = new_match(group=group)
    terms = match.position.terms

    def written(**changes):
        return write_transcript([charter_of(replace(terms, **changes), match.seats)])

    def ruled(*setting):
        return replace(terms.written_rules, settings=(Setting(*setting),))

    return {
        "option": written(written_rules=ruled("moon", "full")),
        "value": written(written_rules=ruled("deck", "63")),
        "table": written(table=(Setting("stakes", "30"),)),
        "version": written(version=VERSION + 1),
        "format": MAGIC + (VERSION + 1).to_bytes(2, "big") + b"whatever it then holds",
    }


def awkward():
    """A continued match among people whose names would break a careless page or screen."""
    return continued(names=AWKWARD_NAMES)[1].transcript()


def open_misere(view, rng):
    """For `Match.choose`. Such a hand has every step: a kitty, a discard, cards put face up."""
    if Pass() not in view.legal_moves:
        return modest(view, rng)
    return Misere(open=True) if Misere(open=True) in view.legal_moves else Pass()


@cache
def forked(**more):
    """Two sound copies that differ in the first shuffle, its seat, and its entry's number."""
    match = new_match(**more).play(lambda position: position.due.kind is Kind.SHUFFLE)
    one, other = (write_transcript([*match.referee.records, match.next_entry()]) for _ in range(2))
    return one, other, match.position.due.seat, match.position.index + 1


def ends_of_items(data):
    """The offsets at which the header and each item end."""
    sizes = (len(framed(item)) for item in read_transcript(data))
    return list(accumulate(sizes, initial=len(write_transcript([]))))


def without_last(data, count):
    return data[: ends_of_items(data)[-1 - count]]


def evidence_of(*entries):
    return Evidence(tuple(sorted(entries, key=lambda entry: entry.body)))


def with_evidence(data, *entries):
    return data + framed(evidence_of(*entries))
