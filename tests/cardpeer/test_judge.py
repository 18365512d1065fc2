import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from click.testing import CliRunner

import bots
from cardpeer.commands.audit import audit
from cardpeer.commands.judge import judge

RANKS = ["A", "K", "Q", "J", "10", "9", "8", "7", "6", "5"]
AUCTION = ["bid 7NT", "pass", "pass", "pass", "discard JK 4D 4H"]
SEVEN_TRICKS = [f"play {rank}{suit}" for rank in RANKS[:7] for suit in "HSCD"]
HAND = {
    "game": "500",
    "dealer": 3,
    "dealt": [[rank + suit for rank in RANKS] for suit in "HSCD"],
    "moves": [],
}


def line(**fields):
    return json.dumps(HAND | fields) + "\n"


def run(text, *arguments):
    result = CliRunner().invoke(judge, arguments, input=text, catch_exceptions=False)
    return [json.loads(answer) for answer in result.stdout.splitlines()], result


def answer(text, *arguments):
    (only,), result = run(text, *arguments)
    assert result.exit_code == ("error" in only)
    return only


def test_in_mid_hand_it_gives_the_turn_the_legal_moves_and_the_tricks():
    assert answer(line(moves=AUCTION + SEVEN_TRICKS[:25])) == {
        "turn": 1,
        "legal": ["play 8S", "play 7S", "play 6S", "play 5S"],
        "may": ["concede"],
        "tricks": [0] * 6,
    }


@pytest.mark.parametrize(
    ("moves", "may"),
    [
        ([], []),
        (AUCTION[:4], ["concede"]),
        (AUCTION, ["concede"]),  # For all that the table knows, the joker could take a trick.
        ([*AUCTION[:4], "discard 5H 4D 4H"], ["claim", "concede"]),
    ],
)
def test_it_says_whether_the_seat_on_turn_may_claim_or_concede(moves, may):
    assert answer(line(moves=moves))["may"] == may


@pytest.mark.parametrize(
    ("moves", "totals"),
    [(["claim"], [220, 0]), (["concede"], [-220, 0]), (["play 10H", "Concede"], [220, 0])],
)
def test_a_hand_may_end_early_and_then_has_only_the_tricks_played(moves, totals):
    start = [*AUCTION[:4], "discard 5H 4D 4H", *SEVEN_TRICKS[:8]]
    over = {"turn": None, "legal": [], "tricks": [0, 0], "totals": totals, "winner": None}
    assert answer(line(moves=start + moves), "--hint", "steady") == over
    assert answer(line(moves=[*start, *moves, "claim"]))["error"] == "The hand is over."


def test_a_claim_that_is_not_certain_is_an_error():
    error = "Those cards are not certain to win every trick."
    assert answer(line(moves=[*AUCTION, "claim"])) == {"error": error, "move": 5}


def test_every_discard_is_listed():
    legal = answer(line(moves=AUCTION[:4]))["legal"]
    assert len(set(legal)) == 286
    assert "discard 4D 4H JK" in legal


@pytest.mark.parametrize(
    ("fields", "totals", "winner"),
    [
        ({}, [220, 0], None),
        ({"before": [300, -40]}, [520, -40], 0),
        ({"rules": {"hands": 3}, "scored": 2, "before": [0, 300]}, [220, 300], 1),
    ],
)
def test_at_the_end_it_gives_the_totals_and_the_winner(fields, totals, winner):
    ruling = answer(line(moves=AUCTION + SEVEN_TRICKS, **fields), "--hint", "easy")
    assert ruling == {
        "turn": None,
        "legal": [],
        "tricks": [0] * 7,
        "totals": totals,
        "winner": winner,
    }


def test_rules_may_be_a_preset():
    assert "bid misere" in answer(line(rules="australian", moves=["bid 7S"]))["legal"]


@pytest.mark.parametrize(
    ("moves", "index", "reason"),
    [
        (["bid 7H", "bid 6H"], 1, "Bid more than 7H"),
        (["fold"], 0, "not a move"),
        ([None], 0, "not a move"),
        ([*AUCTION, "play AS"], 5, "do not hold AS"),
        (["pass"] * 5, 4, "The hand is over"),
    ],
)
def test_a_bad_move_is_given_by_its_index(moves, index, reason):
    ruling = answer(line(moves=moves))
    assert ruling.keys() == {"error", "move"}
    assert ruling["move"] == index
    assert reason in ruling["error"]


BAD_LINES = [
    ("\n", "line is blank"),
    (" \t\r\n", "is blank"),
    ("{\n", "stops too soon"),
    ('{"game": "500",}\n', "not JSON from column"),
    ('{"game": "500", "hands": []}\n', "a whole match"),
    ("[]\n", "JSON object"),
    (line(dealt=None), "no dealt"),
    (line(dealt=HAND["dealt"][:3]), "4 hands of 10"),
    (line(dealt=[HAND["dealt"][0]] * 4), "more than once"),
    (line(dealt=["AS"] * 4), "must be a list"),
    (line(kitty=["JK", "4D", "4S"]), "no 4S"),
    (line(kitty=[["JK"]]), "not a card"),
    (line(game="600"), "no game"),
    (line(rules="kitty"), "belongs to 200"),
    (line(rules={"slm": "on"}), "Did you mean slam"),
    (line(rules=["slam"]), "preset's name or an object"),
    (line(dealer=4), "from 0 to 3"),
    (line(dealer=True), "from 0 to 3"),
    (line(dealer=1.5), "from 0 to 3"),
    (line(scored=-1), "whole number"),
    (line(before=[0]), "two teams"),
    (line(before=[0, float("nan")]), "whole number"),
    (line(moves="pass"), "must be a list"),
    (line(Dealer=1), "more than once"),
    (line().replace('"dealer": 3', '"dealer": ' + "9" * 5000), "from 0 to 3"),
    ("[" * 50_000 + "\n", "at most 16 deep"),
    (" " * 70_000 + line(), "at most 65536 characters"),
]


@pytest.mark.parametrize(("bad", "reason"), BAD_LINES, ids=[reason for _, reason in BAD_LINES])
def test_a_bad_line_is_an_error_and_the_next_is_still_answered(bad, reason):
    (first, second), result = run(bad + line())
    assert reason in first["error"]
    assert (first["move"], second["turn"]) == (None, 0)
    assert result.exit_code == 1
    assert "Line 1 has an error" in result.stderr


SAVED = {
    "byte-order mark": line().encode("utf-8-sig"),
    "powershell": line().replace("\n", "\r\n").encode("utf-16"),
    "no last line ending": line().strip(),
    "capitals": line().upper(),
    "numbers with points": line(game=500.0, dealer=3.0, rules={"target": 500.0, "deck": 43.0}),
    "numbers in quotes": line(dealer="3", before=["0", "0"]),
    "nulls": line(rules=None, before=None, kitty=None),
    "null options": line(rules={"target": None}),
    "unknown fields": line(totals=[1, 2], note='"\\' + "[" * 50),
}


@pytest.mark.parametrize("how", SAVED)
def test_input_as_people_save_it_reads_like_clean_input(how):
    assert answer(SAVED[how]) == answer(line())


def test_a_file_is_read_and_an_unreadable_one_is_wrong_usage(tmp_path):
    path = tmp_path / "hands.jsonl"
    for unreadable in (path, tmp_path, Path("/proc/self/mem")):  # The last opens, and then fails.
        result = run("", str(unreadable))[1]
        assert result.exit_code == 2 and f"Cannot read {unreadable}: " in result.stderr
    path.write_text(line(), encoding="utf-8")
    assert answer("", str(path))["turn"] == 0


@pytest.mark.parametrize("level", bots.LEVELS)
def test_a_seeded_hint_is_legal_and_depends_on_the_view_alone(level):
    hearts, spades, clubs, diamonds = HAND["dealt"]
    moves = AUCTION + SEVEN_TRICKS[:1]
    deals = [[hearts, spades, clubs, diamonds], [hearts, spades, diamonds, clubs]]
    text = "".join(line(dealt=dealt, moves=moves) for dealt in deals)
    (first, second), _ = run(text, "--hint", level, "--seed", "7")
    assert first == second
    assert first["hint"] in first["legal"]


def test_each_line_is_answered_before_the_next_is_written():
    command = [sys.executable, "-m", "cardpeer", "judge"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, **pipes) as process, ThreadPoolExecutor(1) as reader:
        try:
            for turn in range(2):
                process.stdin.write(line(moves=["pass"] * turn).encode())
                process.stdin.flush()
                assert json.loads(reader.submit(process.stdout.readline).result(60))["turn"] == turn
            process.stdin.close()
            assert process.wait(60) == 0
        finally:
            process.kill()


def test_it_rules_on_a_hand_that_all_four_pass():
    rules, passes = {"all-pass": "no-trump", "target": 100}, ["pass"] * 4
    ruling = answer(line(rules=rules, moves=passes), "--hint", "steady")
    assert (ruling["turn"], len(ruling["legal"]), ruling["may"]) == (0, 10, ["concede"])
    assert ruling["hint"] in ruling["legal"]
    tricks = [f"play {rank}{suit}" for rank in RANKS for suit in "HSCD"]
    ruling = answer(line(rules=rules, moves=passes + tricks))
    assert (ruling["tricks"], ruling["totals"], ruling["winner"]) == ([0] * 10, [100, 0], 0)


@pytest.mark.parametrize(
    ("key", "meant"),
    [("rule", "rules"), ("Preset", "rules"), ("befor", "before"), ("kity", "kitty")],
)
def test_a_near_miss_is_ignored_with_one_warning_that_names_it(key, meant):
    answers, result = run(line() + line(**{key: "american"}) * 2)
    assert result.exit_code == 0 and answers == [answers[0]] * 3
    assert result.stderr == f"Line 2: '{key.lower()}' is ignored. Did you mean '{meant}'?\n"


def test_other_keys_and_all_that_the_audit_writes_pass_in_silence():
    transcript = Path(__file__).parents[1] / "vectors" / "format-2" / "500.cardpeer"
    hand = json.loads(CliRunner().invoke(audit, [str(transcript), "--json"]).stdout)["hands"][0]
    _, result = run(json.dumps(hand | {"id": 7, "comment": "", "source": "", "note": ""}))
    assert (result.exit_code, result.stderr) == (0, "")
