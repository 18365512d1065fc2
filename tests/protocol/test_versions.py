"""Formats grow: what was written stays sound, and what is unknown says to upgrade."""

from dataclasses import dataclass, replace

import msgpack
import pytest

from engine import REVISION, choose_rules
from engine.games import GAMES
from engine.options import switch
from protocol import (
    CHOSEN,
    VERSION,
    Charter,
    Cheating,
    Kind,
    NewerFormat,
    Referee,
    Unsound,
    Verdict,
    WrittenRules,
    audit,
    explain,
    write_transcript,
)
from protocol.payloads import INSTEAD
from protocol.terms import Setting
from protocol.transcript import HEADER_SIZE, MAGIC, format_of
from tests.protocol.scripted_hands import REAL, scripted_hand
from tests.support import transcripts as made
from tests.support.stand_in import STAND_IN
from tools.make_vectors import FOLDER


def in_format(number, data):
    return MAGIC + number.to_bytes(2, "big") + data[HEADER_SIZE:]


def add_a_house_rule(monkeypatch):
    for name, game in GAMES.items():

        @dataclass(frozen=True)
        class Grown(game):
            moon: bool = switch(off="There is no moon.", on="The moon is full.")

        monkeypatch.setitem(GAMES, name, Grown)
        assert WrittenRules.of(choose_rules(name, options=[("moon", "on")])).read().moon


def raise_the_revision(monkeypatch):
    monkeypatch.setattr("protocol.terms.REVISION", REVISION + 1)
    assert WrittenRules.of(choose_rules("500")).revision == REVISION + 1


def raise_the_version(monkeypatch):
    later = in_format(VERSION + 1, made.from_later_releases()["version"])
    for module in ("terms", "records", "transcript"):
        monkeypatch.setattr(f"protocol.{module}.VERSION", VERSION + 1)
    assert audit(later, STAND_IN).verdict is Verdict.UNFINISHED


GROWTH = [add_a_house_rule, raise_the_revision, raise_the_version]


@pytest.mark.parametrize("grow", GROWTH)
def test_transcripts_of_both_versions_stay_valid_in_a_later_release(grow, monkeypatch):
    files = [made.whole("200", 1, version=1).transcript(), made.whole(hands=1).transcript()]
    grow(monkeypatch)
    assert [audit(data, STAND_IN).verdict for data in files] == [Verdict.VALID] * 2


def golden_transcripts_stay_valid(names):
    for name in names:
        assert audit((FOLDER / f"{name}.cardpeer").read_bytes(), REAL).verdict is Verdict.VALID


@pytest.mark.parametrize("grow", GROWTH)
def test_a_golden_transcript_in_ed25519_stays_valid_in_a_later_release(grow, monkeypatch):
    grow(monkeypatch)
    golden_transcripts_stay_valid(["format-1/200"])


@pytest.mark.long
@pytest.mark.parametrize("grow", GROWTH)
def test_the_other_golden_transcripts_in_ed25519_stay_valid_too(grow, monkeypatch):
    grow(monkeypatch)
    golden_transcripts_stay_valid(
        [
            "format-1/500",
            "format-1/500-open-misere",
            "format-2/500",
            "format-2/200-cheated-and-continued",
        ]
    )


def test_a_charter_lists_only_the_rules_that_differ_in_the_order_of_the_game():
    assert WrittenRules.of(choose_rules("200")) == WrittenRules("200", 1, ())
    rules = choose_rules("500", options=[("deck", "45"), ("slam", "off"), ("target", "400")])
    assert WrittenRules.of(rules).settings == (Setting("target", "400"), Setting("deck", "45"))


@pytest.mark.parametrize("what", made.UNKNOWN)
def test_a_transcript_with_something_unknown_says_to_upgrade(what):
    report = audit(made.from_later_releases()[what], STAND_IN)
    assert (report.verdict, report.fault.seat, report.terms) == (Verdict.NEWER, None, None)
    assert "upgrade cardpeer" in explain(report) and "damaged" not in explain(report)


@pytest.mark.parametrize(
    ("body", "version"),
    [
        (msgpack.packb([3, "any", "shape"]), 3),
        (msgpack.packb([127] * 15), 127),
        (msgpack.packb([2, "any", "shape"]), 2),
        (msgpack.packb([128]), 0),
        (b"\x91\x80", 0),
        (b"\x81\x03", 0),
        (b"\xa1\x03", 0),
        (b"\x91", 0),
        (b"", 0),
    ],
)
def test_terms_of_any_shape_tell_their_version(body, version):
    charter = Charter(body, ())
    assert charter.version == version
    with pytest.raises(Unsound) as caught:
        Referee(STAND_IN).accept(charter)
    assert isinstance(caught.value, NewerFormat) == (version > VERSION)


def test_a_match_of_version_1_is_continued_in_version_2_and_its_file_follows():
    match = made.new_match("200", 1, version=1).play(made.in_trick(1, 2))
    earlier, data = match.transcript(), match.go_on(made.NAMES, (0, 1)).play().transcript()
    assert (format_of(earlier), format_of(data)) == (1, 2)
    assert data.startswith(in_format(2, earlier))
    report = audit(data, STAND_IN)
    assert (report.verdict, [terms.version for terms in report.charters]) == (Verdict.VALID, [1, 2])
    assert audit(in_format(2, earlier), STAND_IN).verdict is Verdict.UNFINISHED

    report = audit(in_format(1, data), STAND_IN)
    assert (report.verdict, report.fault.offset) == (Verdict.DAMAGED, len(earlier))


def test_an_ended_match_has_only_one_format():
    assert format_of(write_transcript([])) == 1
    stopped = made.new_match(version=1)
    made.catch(stopped, made.signed(stopped.seats[0], stopped.position, b"junk"))
    for match in (made.whole("200", 1, version=1), stopped):
        report = audit(in_format(2, match.transcript()), STAND_IN)
        assert (report.verdict, report.fault.seat) == (Verdict.DAMAGED, None)


# Moves that a bot made for a person


def marked(moment):
    return moment.seat.sign(moment.position, replace(moment.entry.content, by_bot=True))


def test_only_a_choice_may_be_marked_as_a_bots():
    for kind in (kind for kind in Kind if kind not in INSTEAD):  # test_early_ends.py has those.
        moment = next(m for m in scripted_hand("open-misere") if m.position.due.kind is kind)
        referee = moment.referee()
        if kind in CHOSEN:
            referee.accept(marked(moment))
            assert referee.records[-1].content.by_bot
        else:
            with pytest.raises(Cheating, match=f"marked their {kind} entry as a bot's move"):
                referee.accept(marked(moment))


@pytest.mark.parametrize("version", [1, 2])
def test_a_seat_marks_a_bots_move_only_where_the_version_has_the_mark(version):
    moment = next(m for m in scripted_hand("hearts", STAND_IN, version) if m.move)
    entry = moment.seat.entry(moment.position, moment.move, by_bot=True)
    assert len(msgpack.unpackb(entry.body)) == 4 + version
    assert not moment.entry.content.by_bot
    moment.referee().accept(entry)


def test_a_seat_never_marks_an_entry_that_needs_no_choice():
    moment = scripted_hand()[0]
    assert moment.seat.entry(moment.position, by_bot=True) == moment.entry


def test_in_version_1_a_marked_entry_is_malformed_and_blames_nobody():
    moment = next(m for m in scripted_hand("hearts", STAND_IN, 1) if m.move)
    referee = moment.referee()
    with pytest.raises(Unsound, match="malformed entry"):
        referee.accept(marked(moment))
    with pytest.raises(Unsound, match="malformed entry"):
        referee.weigh(made.evidence_of(moment.entry, marked(moment)))
