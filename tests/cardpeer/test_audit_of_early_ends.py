"""What the audit says of claims, concessions, take-backs, bots' moves and forfeits."""

import json
from functools import cache
from pathlib import Path

import pytest

from cardpeer.reports.audit_html import report_html
from cardpeer.reports.audit_json import report_json
from cardpeer.reports.audit_text import report_text
from engine import Concede
from protocol import audit, explain
from tests.cardpeer.test_judge import run as judge
from tests.cardpeer.test_page import text_of
from tests.support import transcripts as made
from tests.support.eventful import decided_by_forfeit, eventful
from tests.support.stand_in import STAND_IN


@cache
def report_of(match):
    return audit(match.transcript(), STAND_IN)


def as_json(match):
    return json.loads(json.dumps(report_json(Path("m"), report_of(match))))


def as_text(match):
    return " ".join(" ".join(report_text([Path("m")], [report_of(match)], [], 0)).split())


def as_page(match):
    """With suits as the text writes them."""
    words = text_of(report_html(report_of(match))).translate(str.maketrans("♠♣♦♥", "SCDH"))
    return " ".join(words.split())


def test_json_lists_what_was_taken_back_made_by_a_bot_and_forfeited():
    line = as_json(eventful())
    first, *others = hands = line["hands"]
    assert line["table"] == {"hints": "off", "take-backs": "ask", "clock": 30}
    assert first["taken_back"] == [
        {"seat": 2, "after": 2, "moves": ["bid 9S"]},
        {"seat": 0, "after": 0, "moves": ["bid 8H", "pass", "pass"]},
        {"seat": 3, "after": 8, "moves": ["play 7D"]},
    ]
    assert [first["moves"][place] for place in (0, *first["by_bot"], -1)] == [
        "bid 6H",
        "play 7D",
        "play 9S",
        "concede",
    ]
    assert all(hand["taken_back"] == hand["by_bot"] == [] for hand in others)
    assert [hand["forfeited"] for hand in hands] == [None, None, 2, None, None]
    assert [hand["void"] for hand in hands] == [False, False, False, True, False]
    assert (hands[2]["dealt"], hands[2]["totals"]) == (None, hands[3]["before"])


def test_judge_agrees_with_every_hand_that_was_opened():
    opened = [hand for hand in as_json(eventful())["hands"] if hand["dealt"]]
    assert [hand["moves"][-1] for hand in opened[:2]] == ["concede", "claim"]
    answers, _ = judge("".join(json.dumps(hand) + "\n" for hand in opened))
    assert [answer["totals"] for answer in answers] == [hand["totals"] for hand in opened]


@pytest.mark.parametrize("reading", [as_text, as_page])
def test_the_text_and_the_page_say_it_in_plain_words(reading):
    told = reading(eventful())
    for words in (
        "Table no hints; 30 seconds for a move",
        "made, 10 tricks, conceded",
        "made, 6 tricks, claimed",
        "set, Cy left",
        "Ann took back a bid of 8H, which also undid a pass by Bo and a pass by Cy.",
        "A bot made 1 of Ann's 4 moves: the 9S.",
        "Bo conceded with 9 tricks to go, and Di agreed.",
        "Cy claimed the last 2 tricks, showing AS QS.",
        "Cy left in hand 3 and forfeited it, on the word of their partner, Ann.",
        "Di was declarer at 6H, and that side had 1 of 1 trick. Di was replaced.",
    ):
        assert words in told
    assert "Table" not in reading(made.whole())


@pytest.mark.parametrize("reading", [as_text, as_page])
def test_a_match_that_a_forfeit_decided_is_told_under_the_names_that_played_it(reading):
    told = reading(decided_by_forfeit())
    for words in (
        "Ann and Cy won, 90 to -65.",
        "Bo left and forfeited hand 1, which decided the match.",
        "Ann and Cy against Bo and Di",
        "on their own signed farewell",
        "that side had 2 of 2 tricks (10 points)",
        "Only to record the result, this continues",
        "Fingerprint none: the last charter ends",
    ):
        assert words in told
    assert "Robin &" not in told and "proves no fault" not in told


def test_a_deciding_forfeit_stands_before_every_seat_has_signed_under_its_charter():
    report = audit(made.without_last(decided_by_forfeit().transcript(), 2), STAND_IN)
    assert explain(report).startswith(
        "Ann and Cy won, 90 to -65, but not every seat has signed under the last charter"
    )


def test_a_forfeit_by_a_defender_tells_the_points_that_were_really_taken():
    match = made.new_match("200", hands=1).play(made.in_trick(1, 3)).forfeit(0).play()
    assert "2 of 2 tricks (10 points)" in as_text(match) and "made, Ann left" in as_text(match)


def test_a_conceded_misere_has_no_count_of_tricks():
    match = made.new_match(preset="australian", choose=made.open_misere).play(made.in_trick(1, 1))
    assert "open-misere set, conceded" in as_text(match.step(Concede()))


def ends_of_an_all_pass_hand():
    conceded, left = made.all_passed().step().step(Concede()), made.all_passed().step()
    return made.all_passed().play(), conceded.play(), left.forfeit(1).play()


def test_a_hand_that_all_passed_is_told_with_no_declarer_however_it_ends():
    for match in ends_of_an_all_pass_hand():
        assert "all passed" in as_text(match)
        page = as_page(match)
        assert "played at no-trump for 10 a trick" in page and "Seats 0" not in page
        assert "Ann and Cy took" in page or "Ann and Cy end with" in page
    cut_short = made.all_passed().play(made.in_trick(1, 3))
    assert "All had passed, and the tricks stood at" in as_text(cut_short)


def test_judge_agrees_with_the_audit_of_a_hand_that_all_passed():
    for match in ends_of_an_all_pass_hand()[:2]:
        hand = as_json(match)["hands"][0]
        (ruling,), _ = judge(json.dumps(hand))
        assert ruling["totals"] == hand["totals"] and sum(hand["totals"]) == 100
