"""The night's page, and the story that both pages tell."""

import re
from dataclasses import replace

import pytest

from archive import Home, ScoreLine, Standing, Summary
from cardpeer.reports.audit_html import report_html
from cardpeer.reports.history_html import history_html
from cardpeer.reports.night import night_result, places
from cardpeer.reports.selection import Selection
from cardpeer.reports.turning_points import how_it_went, turning_points
from protocol import audit
from tests.archive.test_credit import at_choice_in_auction, won_by
from tests.archive.test_history import history_of, keep
from tests.cardpeer.test_page import drawn_in_chromium, text_of
from tests.support import transcripts as made
from tests.support.eventful import decided_by_forfeit, eventful
from tests.support.stand_in import STAND_IN


def page_of(folder, **files):
    keep(home := Home.at(folder), **files)
    return history_html(Selection.of(history_of(home), home.transcripts, None))


def prose(page):
    return " ".join(text_of(page.replace("</td>", " </td>")).split())


def summary_of(match):
    return Summary.of(audit(match.transcript(), STAND_IN))


def story(summary):
    return [(p.hand, p.before + p.contract + p.after) for p in turning_points(summary)]


def scripted(winner, *lines):
    sheet = tuple(ScoreLine(n, "", totals, "", *rest) for n, (totals, *rest) in enumerate(lines, 1))
    changes = {"sheet": sheet, "hands": len(sheet), "totals": sheet[-1].totals, "winner": winner}
    return replace(summary_of(made.whole(hands=1)), **changes)


def test_a_comeback_is_told_by_the_hands_on_which_it_turned():
    summary = scripted(
        0,
        ((0, 40), "Bo", "6S", 1, True, "6 tricks", 0.0),
        ((0, 340), "Di", "8H", 1, True, "9 tricks", 0.5),
        ((0, 340),),
        ((250, 340), "Cy", "misere", 0, True, "", 0.3, True),
        ((250, 200), "Bo", "7S", 1, False, "5 tricks", 0.2),
        ((290, 200), "Ann", "6S", 0, True, "7 tricks", 0.0),
        ((510, 200), "Ann", "7NT", 0, True, "7 tricks", 0.3),
    )
    assert how_it_went(summary) == "Ann & Cy came from 340 behind to win in 7 hands."
    assert story(summary) == [
        (2, "Di made 8H with 9 tricks."),
        (4, "Cy made misere."),
        (5, "Bo was set in 7S, taking 5 tricks. That put Ann & Cy ahead, 250 to 200."),
        (7, "Ann made 7NT with 7 tricks. That gave Ann & Cy the match, 510 to 200."),
    ]


def test_other_endings_are_told_as_they_were():
    sunk = scripted(1, ((-520, 0), "Ann", "10NT", 0, False, "9 tricks", 1.0))
    assert how_it_went(sunk) == "Bo & Di won in 1 hand. Ann & Cy went out backwards, at -520."
    held_on = scripted(0, ((490, 0), "Cy", "10H", 0, True), ((510, 40), "Bo", "6S", 1, True))
    assert how_it_went(held_on) == "Ann & Cy were never behind, and won in 2 hands."
    assert story(held_on)[-1] == (2, "Bo made 6S. Even so, Ann & Cy took the match, 510 to 40.")
    no_contract = scripted(None, ((40, 60),))
    assert how_it_went(no_contract) == "It stopped after 1 hand, with Bo & Di ahead."
    assert story(no_contract) == [(1, "All passed, and the hand was played for tricks.")]


def test_everyone_who_left_or_came_is_told_of_in_their_hand():
    assert [
        point for point in story(summary_of(eventful())) if re.search("left|over", point[1])
    ] == [
        (3, "Cy left, and forfeited the hand."),
        (4, "Robin (bot) took over from Cy."),
        (4, "Di left."),
        (4, "Wren (bot) took over from Di."),
    ]
    assert story(summary_of(decided_by_forfeit()))[0] == (1, "Bo left, and forfeited the hand.")


@pytest.mark.parametrize(
    ("rows", "ranks", "result"),
    [
        ([(2, 2, 90), (2, 2, 80), (2, 0, 0)], "1 2 3", "A won the night"),
        ([(2, 1, 90), (1, 1, 90), (2, 1, 0), (0, 0, 0)], "1 1 3 ", "A and B shared the night"),
        ([(3, 1, 90), (3, 2, 10, "bot")], "1 ", "A did best, bots aside"),
        ([(1, 0, -90), (1, 1, 90, "bot")], "1 ", "Only bots won a match"),
    ],
)
def test_who_won_the_night(tmp_path, rows, ranks, result):
    keep(home := Home.at(tmp_path), m=made.whole(hands=1).transcript())
    table = [Standing("ABCD"[n], len(row) > 3, *row[:3], 0) for n, row in enumerate(rows)]
    assert " ".join(places(table)) == ranks
    assert night_result(table, history_of(home).matches) == result


def test_the_page_has_the_standings_then_every_match_then_the_proof(tmp_path):
    one = won_by(made.new_match(hands=1), 0)
    other = won_by(made.new_match(hands=3, names=("Eve", "ann", "Cy", "Bo")), 1, 0, 1)
    page = page_of(tmp_path, one=one.transcript(), other=other.transcript())
    text = prose(page)
    order = [
        text.index(words)
        for words in (
            "Ann won the night 2 wins and +80 points",
            "1 Ann 2 of 2 +80 2 Bo 1 of 2 0 2 Cy 1 of 2 0",
            "Ann & Bo 1 of 1 +40",
            "That gave Ann & Cy the match, 40 to 0.",
            "That gave Ann & Bo the match, 80 to 40.",
            "made, 6 tricks, conceded 40 80",
            "The proof",
            other.position.head.hex(),
        )
    ]
    assert order == sorted(order) and page.count('<svg class="chart"') == 2
    assert 'class="verdict' not in page and str(tmp_path) not in page


def test_cheating_damage_and_newer_files_are_named_above_the_standings(tmp_path):
    cheated, newer = made.caught_and_continued().transcript(), made.from_later_releases()["option"]
    page = page_of(tmp_path, a=cheated, b=made.whole().transcript()[:-9], c=b"", d=newer)
    top = prose(page).partition("Standings")[0]
    for words in (
        "Di (seat 3) signed a malformed share",
        "b.cardpeer. Its sound part counts.",
        "c.cardpeer. Nothing in it counts.",
        "upgrade cardpeer",
    ):
        assert words in top


def test_a_match_with_no_hand_and_an_ending_that_does_not_count_are_marked(tmp_path):
    text = prose(page_of(tmp_path / "a", m=made.forked()[0]))
    assert "No match was finished" in text and "before any hand was scored" in text
    alone = made.new_match(hands=1).play(at_choice_in_auction)
    won_by(alone.go_on(("X", "Y", "Z", "Di"), (3,), (3, 3, 3, None)), 1)
    lost = won_by(made.new_match(hands=1), 0)
    text = prose(page_of(tmp_path / "b", a=lost.transcript(), b=alone.transcript()))
    assert "Ann and Cy shared the night" in text and text.count("went on another way") == 1


@pytest.mark.long
def test_the_page_stands_alone_fits_a_phone_and_keeps_names_as_text(tmp_path):
    page = page_of(tmp_path, a=made.awkward(), b=eventful().transcript(), **{"&lt;" * 20: b""})
    assert not re.search(r'<script|src=|url\(|@import|//|href="[^#]', page)
    assert set(re.findall('href="#(.*?)"', page)) <= set(re.findall(' id="(.*?)"', page))
    phone, desktop = drawn_in_chromium(page.replace("<details", "<details open"), tmp_path)
    for drawn in (phone, desktop):
        assert all(name in drawn["text"] for name in (*made.AWKWARD_NAMES, "&lt;" * 20))
        assert (drawn["scripts"], drawn["fetched"], drawn["overflow"]) == (0, 0, 0)
        assert drawn["chart"] > 240
    assert (phone["columns"], desktop["columns"]) == (1, 2)


@pytest.mark.long
@pytest.mark.parametrize("match", [eventful, decided_by_forfeit, made.caught_and_continued])
def test_a_match_cut_short_anywhere_has_both_pages(tmp_path, match):
    data = match().transcript()
    for end in made.ends_of_items(data)[:0:-7]:
        report = audit(data[:end], STAND_IN)
        told = how_it_went(Summary.of(report))
        assert told in prose(report_html(report)) and told in prose(page_of(tmp_path, m=data[:end]))
