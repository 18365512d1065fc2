import html
import json
import os
import re
import shutil
import subprocess
import sys
from functools import cache

import pytest

from cardpeer.reports.audit_html import report_html
from engine import Pass
from protocol import audit
from tests.support import transcripts as made
from tests.support.requirements import unavailable
from tests.support.stand_in import STAND_IN

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
FLAGS = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--allow-file-access-from-files",
    *(["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []),
]
# The page allows no script, so another page holds it in frames and reports what is drawn there.
HOLDER = """<!doctype html><meta charset="utf-8">
<iframe src="page.html" width="320"></iframe><iframe src="page.html" width="1280"></iframe>
<script>onload = () => document.body.textContent = JSON.stringify(
  [...document.querySelectorAll("iframe")].map(({contentWindow: w, contentDocument: d}) => ({
    text: d.body.innerText,
    scripts: d.scripts.length,
    fetched: w.performance.getEntriesByType("resource").length,
    overflow: d.documentElement.scrollWidth - d.documentElement.clientWidth,
    chart: d.querySelector(".chart").getBoundingClientRect().width,
    cards: d.querySelectorAll(".tricks .card").length,
    won: d.querySelectorAll(".tricks .won").length,
    columns: w.getComputedStyle(d.querySelector(".pair")).gridTemplateColumns.split(" ").length,
  })))</script>"""


@cache
def awkward_report():
    return audit(made.awkward(), STAND_IN)


def text_of(page):
    return html.unescape(re.sub(r"<style>.*</style>|<[^>]*>|\ufe0e", "", page, flags=re.S))


def drawn_in_chromium(page, tmp_path):
    """What a phone shows, and what a desktop does."""
    if CHROMIUM is None:
        unavailable("Chromium is not installed")
    (tmp_path / "page.html").write_text(page, encoding="utf-8")
    (tmp_path / "holder.html").write_text(HOLDER, encoding="utf-8")
    profile, holder = f"--user-data-dir={tmp_path / 'profile'}", (tmp_path / "holder.html").as_uri()
    command = [CHROMIUM, *FLAGS, profile, "--dump-dom", holder]
    dom = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=120).stdout
    return json.loads(html.unescape(re.search("<body>(.*)</body>", dom, re.S)[1]))


@pytest.mark.long
def test_chromium_draws_the_page_at_phone_and_desktop_widths(tmp_path):
    report = awkward_report()
    phone, desktop = drawn_in_chromium(
        report_html(report).replace("<details", "<details open"), tmp_path
    )
    hands = [record.state.hand for record in report.hands]
    for drawn in (phone, desktop):
        assert all(name in drawn["text"] for name in made.AWKWARD_NAMES)
        assert (drawn["scripts"], drawn["fetched"], drawn["overflow"]) == (0, 0, 0)
        assert drawn["cards"] == sum(len(hand.played) for hand in hands)
        assert drawn["won"] == sum(len(hand.tricks) for hand in hands)
        assert drawn["chart"] > 250
    assert (phone["columns"], desktop["columns"]) == (1, 2)


def test_the_page_refers_to_nothing_outside_itself_and_names_stay_text():
    page = report_html(awkward_report())
    assert not re.search(r'<script|src=|url\(|@import|//|href="[^#]', page)
    assert "&lt;script&gt;alert(1)" in page and "default-src 'none'" in page
    assert set(re.findall('href="#(.*?)"', page)) == set(re.findall(' id="(.*?)"', page))


def test_the_diagram_holds_each_seat_s_cards_and_the_chart_each_total():
    report = audit(made.whole("200").transcript(), STAND_IN)
    page = report_html(report)
    holdings = re.findall(r'<div class="holding seat\d">.*?</div>\s*</div>', page, flags=re.S)
    dealt = [cards for hand in report.hands for cards in hand.face_up.dealt]
    for holding, cards in zip(holdings, dealt, strict=True):
        suits = re.split("[♠♣♦♥]", text_of(holding))[1:]
        drawn = {r + s for s, ranks in zip("SCDH", suits, strict=True) for r in ranks.split()}
        assert {card for card in drawn if "—" not in card} == set(map(str, cards))
    for side, points in enumerate(re.findall('<polyline points="(.*?)"', page)):
        heights = [-float(point.split(",")[1]) for point in points.split()]
        totals = [0, *(hand.state.totals[side] for hand in report.hands)]
        assert [h for _, h in sorted(zip(totals, heights, strict=True))] == sorted(heights)


def test_every_kind_of_verdict_and_of_hand_makes_a_page():
    def open_misere_after_a_hand_thrown_in(view, rng):
        return made.open_misere(view, rng) if view.state.number > 1 else Pass()

    misere = made.new_match(preset="australian")
    misere.choose = open_misere_after_a_hand_thrown_in
    data = misere.play().transcript()
    for file, told in (
        (data, ("thrown in", "open misère", "sat out")),
        (data[:-1], ("damaged", "never opened")),
        (made.cheated().transcript(), ("cheated", "In hand 2, trick 3")),
        (made.forked()[0], ("unfinished", "shuffle was next")),
        (b"", ("an empty file",)),
    ):
        text = text_of(report_html(audit(file, STAND_IN)))
        assert [words for words in told if words not in text] == []


def test_jinja_is_not_loaded_until_a_page_is_written():
    script = "import sys, cardpeer.commands.audit; sys.exit('jinja2' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], timeout=60).returncode == 0


def test_a_fork_between_copies_is_on_the_page():
    reports = [audit(data, STAND_IN) for data in made.forked()[:2]]
    assert "signed both sides" in report_html(reports[0], reports)


def test_the_story_comes_before_the_proof_and_any_fault_before_both():
    def told(data):
        return text_of(report_html(audit(data, STAND_IN))).partition("How it went")[::2]

    top, rest = told(made.whole().transcript())
    assert " in 2 hands." in top and "signature" not in top
    order = [rest.index(words) for words in ("the match,", "The deal", "signature", "Fingerprint")]
    assert order == sorted(order)
    for data, words in (
        (made.cheated().transcript(), "In hand 2, trick 3"),
        (made.caught_and_continued().transcript(), "Di (seat 3) signed a malformed share"),
        (made.whole().transcript()[:-9], "The file is damaged"),
    ):
        top, rest = told(data)
        assert rest and words in top and "Every move checked" not in top
