import asyncio
import json
import os
import re
import select
import shlex
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner

from archive import in_processes
from cardpeer.arena.figures import ratio_interval, student, wilson
from cardpeer.arena.players import ArenaError, parse_entrant
from cardpeer.arena.program import Program, kill_all
from cardpeer.commands.arena import arena
from tests.support.processes import COMMAND, PATIENCE, environment

DOCS = Path(__file__).parents[2] / "docs" / "bots.md"


def run(*arguments):
    return CliRunner().invoke(arena, ["--jobs", "1", *arguments], catch_exceptions=False)


def figures(*arguments):
    result = run("--json", "--seed", "1", *arguments)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


@pytest.fixture
def program(tmp_path):
    def player(source):
        path = tmp_path / "my bot.py"
        path.write_text(source, encoding="utf-8")
        return "cmd:" + shlex.join([Path(sys.executable).as_posix(), "-S", path.as_posix()])

    return player


def test_a_player_against_itself_comes_out_exactly_level_because_the_deals_are_duplicated():
    found = figures("500", "steady", "steady", "--matches", "6")
    assert (found["wins"], found["points_per_hand"]) == ([3, 3], 0)
    assert found["points_per_hand_interval"] == [0, 0]


def test_the_better_player_wins_from_either_place_and_the_figures_add_up():
    first = figures("200", "steady", "random", "--matches", "10")
    second = figures("200", "random", "steady", "--matches", "10")
    assert first["win_rate_interval"][0] > 0.5 > second["win_rate_interval"][1]
    assert first["points_per_hand"] == -second["points_per_hand"] > 0
    assert first["wins"] == second["wins"][::-1] and sum(first["wins"]) == 10
    assert first["thrown_in"] + sum(first["contracts"]) == first["hands"]


@pytest.mark.parametrize("game", ["200", "500"])
def test_steady_outscores_easy(game):
    assert figures(game, "steady", "easy", "--matches", "20")["win_rate_interval"][0] > 0.5


@pytest.mark.long
def test_a_seed_gives_the_same_figures_on_any_number_of_processes():
    arguments = ("200", "strong@0.005", "easy", "--matches", "3", "--rule", "hands=1")
    assert figures(*arguments, "--jobs", "2") == figures(*arguments)
    assert figures(*arguments)["matches"] == 3


def test_the_text_gives_both_intervals_and_the_seed_that_repeats_it():
    arguments = ("easy", "steady", "--matches", "4", "--rules", "kitty")
    text = run(*arguments).stdout
    assert "easy against steady at 200, kitty rules" in text
    assert text.count("95% interval") == 2
    assert run(*arguments, "--seed", re.search(r"seed (\d+)", text)[1]).stdout == text


def test_timings_are_reported_only_when_asked_for():
    arguments = ("200", "easy", "steady", "--matches", "1")
    assert "timings" not in figures(*arguments)
    for times in figures(*arguments, "--timings")["timings"]:
        assert times["decisions"] > 0 and times["p95_ms"] <= times["max_ms"]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("", "Name two players"),
        ("200 easy", "Name two players"),
        ("200 easy cmd:python bot.py", "in quotes"),
        ("300 easy easy", "no game '300'"),
        ("easy master", "no player 'master'"),
        ("easy@2 easy", "Only strong takes an effort"),
        ("strong@0 easy", "above 0"),
        ("strong@nan easy", "above 0"),
        ("cmd: easy", "Name a program"),
        ("cmd:'open easy", "inside a quotation"),
        ("cmd:no-such-program easy", "Cannot find a program"),
        ("easy easy --matches 0", "--matches"),
        ("200 easy easy --rule slam=on", "belongs to 500"),
    ],
)
def test_wrong_usage_is_explained(arguments, complaint):
    result = run(*arguments.split())
    assert result.exit_code == 2 and complaint in result.stderr


# Intervals


def test_the_intervals_match_published_values():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)
    assert wilson(0, 20) == pytest.approx((0, 0.1611), abs=1e-4)
    assert [student(n) for n in (1, 5, 10, 100)] == pytest.approx(
        [12.71, 2.57, 2.23, 1.98], abs=0.02
    )


def test_the_interval_for_points_covers_the_truth_95_times_in_100():
    chance, covered = Random(1), 0
    for _ in range(1000):
        sizes = [chance.randint(4, 12) for _ in range(20)]
        # All the hands of a pair share their luck, as a naive interval would not allow for.
        low, high = ratio_interval([(size * chance.gauss(7, 30), size) for size in sizes])
        covered += low < 7 < high
    assert 920 < covered < 975


# Programs


@pytest.mark.parametrize("game", ["200", "500"])
def test_the_program_in_the_docs_plays(program, game):
    source = re.search(r"```python\n(import json.*?)```", DOCS.read_text("utf-8"), re.S)[1]
    assert len(source.splitlines()) <= 20
    found = figures(game, program(source), "steady", "--matches", "2")
    assert found["contracts"][0] == 0 and found["contracts"][1] > 0 and found["draws"] == 0


RECORDER = """
import json, pathlib, sys
events = []
for line in sys.stdin:
    events.append(event := json.loads(line))
    if event["event"] == "turn":
        tried = events[-2]["event"] == "refused"
        bids = [move for move in event["legal"] if move == "bid 8S"]
        print((bids or event["legal"])[0].upper() if tried else "play 2S", flush=True)
pathlib.Path(__file__).with_name(f"{events[0]['seat']}.json").write_text(json.dumps(events))
"""


QUITTER = """
import json, pathlib, sys
words, reasons = [], []
for line in sys.stdin:
    event = json.loads(line)
    if event["event"] == "turn":
        assert event["may"] == []
        words = words or [event["legal"][0], "claim", "concede"]
        print(words.pop(), flush=True)
    if event["event"] == "refused":
        reasons.append(event["reason"])
    assert event.get("move") not in ("claim", "concede")
pathlib.Path(__file__).with_name("reasons").write_text("\\n".join(set(reasons)))
"""


def test_a_program_may_neither_claim_nor_concede(program, tmp_path):
    found = figures("500", program(QUITTER), "steady", "--matches", "1", "--rule", "hands=1")
    assert sum(found["contracts"]) == 1
    reason = "In the arena every hand is played out: make a legal move."
    assert (tmp_path / "reasons").read_text("utf-8") == reason


def test_a_program_hears_what_its_seat_may_know_and_is_asked_again_when_refused(program, tmp_path):
    player = program(RECORDER)
    figures("500", player, player, "--matches", "1", "--rule", "hands=1")
    heard = [json.loads((tmp_path / f"{seat}.json").read_text("utf-8")) for seat in range(4)]
    for seat, events in enumerate(heard):
        kinds = [event["event"] for event in events]
        assert kinds[:2] + kinds[-2:] == ["start", "deal", "score", "end"]
        assert events[-1]["totals"] == events[-2]["totals"] and events[-1]["winner"] in (0, 1)
        refusal = kinds.index("refused")
        assert events[refusal - 1] == events[refusal + 1]
        declarer = events[kinds.index("contract")]["declarer"]
        (discard,) = (e["move"] for e in events if e.get("move", "").startswith("discard"))
        assert len(discard.split()) == (4 if seat == declarer else 1)
    assert len({card for events in heard for card in events[1]["cards"]}) == 40


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ("", "ended, or closed its output"),
        ("print('play 2S\\n' * 100, flush=True)", "refused 100 times in a row"),
        ("print('x' * 10**4)", "more than 4096 bytes"),
        ("import sys; sys.stdin.read()", "gave no move in 1 s"),
    ],
)
def test_a_program_that_misbehaves_stops_the_arena_with_a_sentence(program, source, complaint):
    patience = "1" if "gave no move" in complaint else "60"
    result = run("200", program(source), "easy", "--timeout", patience)
    assert result.exit_code == 1 and complaint in result.stderr


def test_players_who_only_pass_draw(program, monkeypatch):
    monkeypatch.setattr("cardpeer.arena.match.MAX_HANDS", 5)
    passer = program(
        "import sys\nfor line in sys.stdin:\n if 'legal' in line: print('pass', flush=1)"
    )
    found = figures("200", passer, passer, "--matches", "1")
    assert (found["draws"], found["win_rate"], found["thrown_in"]) == (1, 0.5, 5)


def test_a_program_is_started_by_the_whole_name_under_which_it_was_found(tmp_path, monkeypatch):
    passer = "import sys\nfor line in sys.stdin:\n if 'legal' in line: print('pass', flush=1)"
    (script := tmp_path / "passer.py").write_text(passer, encoding="utf-8")
    name, first_line = ("mybot.cmd", "@echo off") if os.name == "nt" else ("mybot", "#!/bin/sh")
    (path := tmp_path / name).write_text(f'{first_line}\n"{sys.executable}" -S "{script}"\n')
    path.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    monkeypatch.setattr("cardpeer.arena.match.MAX_HANDS", 1)
    assert list(map(Path, parse_entrant("cmd:mybot").command)) == [path]
    assert figures("200", "cmd:mybot", "cmd:mybot", "--matches", "1")["thrown_in"] == 1


# Ending

STUCK = """
import os, threading
os.write(2, b"%d\\n" % os.getpid())
threading.Event().wait(3600)
"""


@pytest.mark.skipif(not hasattr(os, "pidfd_open"), reason="needs Linux to watch a grandchild")
def test_ctrl_c_ends_the_arena_quietly_and_its_programs_with_it(program):
    """Neither the programs nor the arena's patience with them would end within the test."""
    command = [*COMMAND, "arena", program(STUCK), "easy", "--jobs", "2", "--timeout", "3600"]
    options = {"stderr": subprocess.PIPE, "bufsize": 0, "start_new_session": True}
    stuck = []
    with subprocess.Popen(command, env=environment(), **options) as process:
        try:
            for _ in range(4):  # Two seats in each of two matches.
                stuck.append(os.pidfd_open(int(process.stderr.readline())))
            os.killpg(process.pid, signal.SIGINT)
            assert process.wait(PATIENCE) == 130
            ended, _, _ = select.select(stuck, [], [], 0)
            assert ended == stuck
            assert not process.communicate(timeout=PATIENCE)[1].strip()
        finally:
            process.kill()
            for each in stuck:
                with suppress(ProcessLookupError):
                    signal.pidfd_send_signal(each, signal.SIGKILL)
                os.close(each)


@pytest.mark.long
async def test_an_interrupted_arena_ends_its_programs_on_any_system(program, players):
    """Each holds a connection open, and waits on it."""
    with socket.create_server(("127.0.0.1", 0)) as server, ExitStack() as stack:
        server.settimeout(PATIENCE)
        stuck = program(f"import socket; socket.create_connection({server.getsockname()}).recv(1)")
        running = await players.start("arena", stuck, "easy", "--jobs", 2, "--timeout", 3600)
        lines = [stack.enter_context(server.accept()[0]) for _ in range(4)]
        running.interrupt()
        status, complaints = await asyncio.wait_for(running.exit(), PATIENCE)
        assert (status, complaints.strip()) == (130, "")
        for line in lines:
            line.settimeout(PATIENCE)
            with suppress(ConnectionResetError):
                assert line.recv(1) == b""


SECOND_IS_SLOW = """
import pathlib, time
try:
    pathlib.Path(folder, "first").mkdir()
except FileExistsError:
    time.sleep(0.3)
    pathlib.Path(folder, "second").touch()
"""


def test_a_worker_that_is_slow_to_end_its_programs_is_not_cut_short_by_a_quick_one(tmp_path):
    before_exit = partial(exec, SECOND_IS_SLOW, {"folder": tmp_path})
    with closing(in_processes(time.sleep, [0, 60, 60], 2, before_exit=before_exit)) as results:
        next(results)
    assert (tmp_path / "second").exists()


def test_a_program_that_is_starting_is_ended_too_and_none_starts_later(program, monkeypatch):
    monkeypatch.setattr("cardpeer.arena.program._ending", threading.Event())
    player, start, started = parse_entrant(program("input()")), subprocess.Popen, []
    ender = threading.Thread(target=kill_all)

    def start_as_the_end_comes(*arguments, **options):
        monkeypatch.setattr(subprocess, "Popen", start)  # Windows ends it by another program.
        started.append(start(*arguments, **options))
        ender.start()
        ender.join(0.1)  # Its chance to overlook this program.
        return started[0]

    monkeypatch.setattr(subprocess, "Popen", start_as_the_end_comes)
    with closing(Program(player, PATIENCE)):
        ender.join()
        assert started[0].poll() is not None
    with pytest.raises(ArenaError, match="is ending"):
        Program(player, PATIENCE)


def test_hands_played_with_no_contract_are_not_counted_as_thrown_in(program):
    passer = program(
        "import json, sys\n"
        "for event in map(json.loads, sys.stdin):\n"
        "    if event['event'] == 'contract':\n"
        "        assert [event[k] for k in ('declarer', 'bid', 'trump')] == [None, None, 'NT']\n"
        "    if event['event'] == 'turn':\n"
        "        print(event['legal'][0], flush=True)\n"
    )
    rules = ("--rule", "all-pass=no-trump", "--rule", "target=100")
    found = figures("500", passer, passer, "--matches", "1", *rules)
    assert (found["thrown_in"], found["contracts"], found["draws"]) == (0, [0, 0], 0)
    assert found["all_passed"] == found["hands"] > 0
