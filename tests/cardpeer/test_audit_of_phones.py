"""What the audit says of seats that a laptop carried."""

import os
import re
from dataclasses import replace

import pytest

from protocol import TERMS, Kind, write_transcript
from tests.cardpeer.auditing import lines, page_text, prose, run_audit as run_audit
from tests.protocol.cheating_seat import signed
from tests.support import transcripts as made
from tests.support.match import Match
from tests.support.stand_in import STAND_IN


class CarriedMatch(Match):
    """Each new charter names the `carriers` of the moment."""

    def __init__(self, carriers, runners=(None,) * 4):
        self.carriers, self.runners = carriers, runners
        super().__init__(group=STAND_IN, names=made.NAMES)

    def new_charter(self, names, endorsers=(), runners=None, fault=None):
        old = self.seats
        charter = super().new_charter(names, endorsers, runners or self.runners, fault)
        terms = TERMS.decode(charter.body)
        members = (replace(m, carrier=c) for m, c in zip(terms.members, self.carriers, strict=True))
        terms = replace(terms, members=tuple(members))
        return made.charter_of(terms, self.seats, [old[n] for n in endorsers], charter.evidence)

    def sign_junk(self, seat):
        self.play(lambda position: position.due.seat == seat)
        return made.catch(self, signed(self.seats[seat], self.position, b"junk"))


NOBODY = (None,) * 4
ON_SAMS_LAPTOP = "signed on Sam's laptop, which by the charter held that seat's keys."


@pytest.mark.parametrize(
    ("carriers", "runners", "explanations"),
    [
        (
            ("Sam", "Sam", None, None),
            NOBODY,
            ["Ann and Bo played on phones. Sam's laptop held their keys, and so knew their cards."],
        ),
        (
            ("Cy", "<b>&", None, None),
            (None, None, None, 2),
            [
                "Ann played on a phone. Cy's laptop held that seat's keys, and so knew its cards. "
                "It also ran Di, and knew that bot's cards. "
                "Cy also played, and so could have seen those cards.",
                "Bo played on a phone. <b>&'s laptop held that seat's keys, and so knew its cards.",
            ],
        ),
        (
            ("Ann", "Ann", "Cy", None),
            NOBODY,
            [
                "Ann and Bo played on phones. Ann's laptop held their keys, and so knew their "
                "cards. Ann also played, and so could have seen the others' cards.",
                "Cy played on a phone. Cy's laptop held that seat's keys, and so knew its cards.",
            ],
        ),
        (
            ("Di", None, None, None),
            (None, None, 0, 0),
            [
                "Ann played on a phone. Di's laptop held that seat's keys, and so knew its cards. "
                "It also ran Cy and Di, and knew those bots' cards."
            ],
        ),
        (
            (None, None, None, "Sam"),
            (None, None, None, 0),
            ["Sam's laptop ran Di, and knew that bot's cards."],
        ),
    ],
)
def test_it_says_whose_laptop_knew_whose_cards(run, tmp_path, carriers, runners, explanations):
    result = run("--html", "out.html", m=CarriedMatch(carriers, runners).transcript())
    for text in (prose(result), page_text(tmp_path)):
        assert f"Phones {' '.join(explanations)} Checked" in text
        assert "the signers' own statement" in text
    [line] = lines(run("--json", "m"))
    assert [laptop["explanation"] for laptop in line["laptops"]] == explanations


def test_a_table_with_no_phones_hears_nothing_of_them(run):
    assert "phone" not in prose(run(m=made.continued()[1].transcript())).lower()
    assert lines(run("--json", "m"))[0]["laptops"] == []


def test_each_charter_has_its_own_laptops(run, tmp_path):
    match = CarriedMatch(("Sam", None, None, None)).go_on(made.NAMES, (0, 1, 2, 3))
    match.carriers = ("Bo", None, None, None)
    match.go_on((*made.NAMES[:3], "Robin"), (0, 1, 2), (None, None, None, 0))
    third = match.position.terms.match.hex()
    match.carriers = NOBODY
    result = run("--html", "out.html", m=match.go_on(made.NAMES, (0, 1, 2)).transcript())
    for text in (prose(result), page_text(tmp_path)):
        assert "At first: Ann played on a phone. Sam's laptop" in text
        assert re.findall(r"As continued from hand 1: (.*?)\.", text) == [
            "Ann played on a phone",
            "Nobody played on a phone",
        ]
        assert "Robin (a bot run on Bo's laptop) in place of Di" in text
        assert "the signers' own statement" in text
    first, _, last = lines(run("--json", "m"))[0]["laptops"]
    assert (first["carrier"], first["played"], first["seats"]) == ("Sam", False, [0])
    assert last == last | {"match": third, "hand": 1, "played": True, "names": ["Ann", "Robin"]}


@pytest.mark.parametrize(
    ("seat", "who"), [(0, "Ann (seat 0)"), (3, "Di (seat 3, a bot run on Sam's laptop)")]
)
def test_a_carried_seat_s_cheating_is_placed_on_its_laptop(run, tmp_path, seat, who):
    match = CarriedMatch(("Sam", None, None, None), (None, None, None, 0)).sign_junk(seat)
    result = run("--html", "out.html", m=match.transcript())
    for text in (prose(result), page_text(tmp_path)):
        assert who in text and f"It was {ON_SAMS_LAPTOP}" in text
        assert "Bots Di, run on Sam's laptop" in text and "run by" not in text
    assert f"{made.NAMES[seat]}'s seat, on Sam's laptop, cheated" in result.stderr
    assert lines(run("--json", "m"))[0]["fault"]["carrier"] == "Sam"

    match.carriers = NOBODY
    result = run(m=match.go_on(("Eve", "Bo", "Cy", "Flo"), (1, 2)).transcript())
    assert f"That entry was {ON_SAMS_LAPTOP}" in prose(result)
    assert lines(run("--json", "m"))[0]["caught"][0]["carrier"] == "Sam"


def test_a_fork_is_placed_on_the_laptop_of_the_charter_that_it_was_signed_under(run, tmp_path):
    match = CarriedMatch(("Pat",) * 4)
    match.carriers = ("Sam",) * 4
    match.go_on(made.NAMES, (0,)).play(lambda position: position.due.kind is Kind.SHUFFLE)
    rival = write_transcript([*match.referee.records, match.next_entry()])
    match.step()
    match.carriers = ("Lee",) * 4
    result = run("--html", "out.html", a=match.go_on(made.NAMES, (0,)).transcript(), b=rival)
    for text in (prose(result), page_text(tmp_path), result.stderr):
        assert f"Both were {ON_SAMS_LAPTOP}" in text


def test_with_no_path_one_of_a_laptop_s_five_copies_is_audited(run, tmp_path):
    folder = tmp_path / "home" / "transcripts"
    folder.mkdir(parents=True)
    data = made.whole(hands=1).transcript()
    for keeper in ("seat0", "seat1", "seat2", "seat3", "watch-0a1b2c"):
        path = folder / f"{keeper}.cardpeer"
        path.write_bytes(made.without_last(data, 1) if keeper == "seat0" else data)
        os.utime(path, (1, 1))
    assert [line["verdict"] for line in lines(run("--json"))] == ["valid"]
