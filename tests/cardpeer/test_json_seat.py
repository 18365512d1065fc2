import asyncio
import json
import re
import socket

import pytest
from click.testing import CliRunner

from cardpeer.dispatch import cardpeer
from cardpeer.json_seat.events import game_event
from engine import Shown, State, View, choose_rules, parse_card
from p2p import World
from tests.p2p.peeking import make_cheat
from tests.support.processes import CODE, run


async def test_a_program_plays_a_hand_and_is_refused_without_harm(players):
    player = await players.start("play", "500", "--bot-level", "easy", "--rule", "hands=1")
    start = await player.read()
    assert start["event"] == "start" and start["seat"] == 0
    assert (start["game"], start["sides"], start["totals"]) == ("500", [[0, 2], [1, 3]], [0, 0])
    assert (start["rules"]["hands"], start["rules"]["deck"], start["rules"]["slam"]) == (
        1,
        "43",
        "off",
    )

    turn = await player.next("turn")
    for bad in ("", "play AS", "bid 11H", "\x1b[2J", "x" * 100_000):
        player.send(bad)
        refusal = await player.read()
        assert refusal["event"] == "refused" and refusal["reason"].isprintable()
        assert await player.read() == turn

    player.send("  BID  10nt\r")
    assert await player.read() == {"event": "move", "seat": 0, "move": "bid 10NT"}
    assert await player.read() == {"event": "contract", "declarer": 0, "bid": "10NT", "trump": "NT"}
    turn = await player.next("turn")
    assert (len(turn["cards"]), len(turn["legal"])) == (13, 286)
    player.send("discard " + " ".join(reversed(turn["cards"][:3])).lower())
    assert await player.read() == {"event": "move", "seat": 0, "move": turn["legal"][0]}

    while (event := await player.next("turn", "end"))["event"] == "turn":
        player.send(event["legal"][-1])
    assert await player.exit() == (0, "")
    assert event["totals"] == player.all("score")[-1]["totals"]
    assert abs(event["totals"][0]) == 520 and player.all("trick")


@pytest.mark.long
async def test_an_interrupt_exits_130_and_the_seat_can_be_resumed(players):
    player = await players.start("play", "200", "--bot-level", "easy")
    turn = await player.next("turn")
    player.interrupt()
    status, error = await player.exit()
    assert (status, error.strip()) == (130, "")
    assert await (await players.start("resume")).next("turn") == turn


def test_an_unreachable_host_is_one_plain_line_and_exit_1():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        result = run(
            "join", CODE, "--at", f"127.0.0.1:{unused.getsockname()[1]}", "--port", 0, "--json"
        )
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert "refused the connection" in result.stderr


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        ("play --rule targit=300", 2, "Did you mean target"),
        ("host 200 --rule target=7", 2, "50 to 5000"),
        ("host 300", 2, "no game"),
        ("play --table hint=off", 2, "Did you mean hints"),
        ("host --table clock=5", 2, "10 to 600"),
        ("host --table take-backs", 2, "KEY=VALUE"),
        ("host --no-seat --auto easy", 2, "no seat for --auto"),
        ("host --bots 4", 2, "--bots"),
        ("host --code 7-maple", 2, "a number and three words"),
        ("host --bind nowhere", 2, "an IP address"),
        ("play --name Bartholomew-the-Great", 2, "1 to 16"),
        ("join", 2, "give the table's CODE"),
        (f"join {CODE} --at host:port", 2, "not an address"),
        (f"join {CODE} --port 0", 1, "--at ADDRESS"),
        ("resume", 1, "no saved seat"),
    ],
)
def test_bad_input_gets_its_own_message_and_status(arguments, status, message):
    result = CliRunner().invoke(cardpeer, [*arguments.split(), "--json"])
    assert (result.exit_code, result.stdout) == (status, "")
    assert message in result.stderr


@pytest.mark.parametrize("mode", ["--json", "--plain"])
@pytest.mark.long
async def test_a_cheat_is_named_to_the_player_and_to_a_stranger(room, monkeypatch, mode):
    make_cheat(monkeypatch, "North", "card-not-held")
    rogue = await room.host(bots=2, auto="modest", world=World())
    joining = ("join", CODE, "--at", rogue.address, "--port", 0, "--name", "East", "--auto", "easy")
    honest = await asyncio.to_thread(run, *joining, mode, stdin="1\n")
    assert honest.returncode == 1
    assert re.fullmatch(
        r"North showed the \w+ without proving that they hold it\. .*\n", honest.stderr
    )

    audited = await asyncio.to_thread(run, "audit", "--json")
    report = json.loads(audited.stdout)
    assert (audited.returncode, report["verdict"], report["fault"]["seat"]) == (1, "cheated", 0)
    if mode == "--json":
        fault = {"event": "fault", "seat": 0, "reason": report["fault"]["reason"], "winner": None}
        assert json.loads(honest.stdout.splitlines()[-1]) == fault | {"transcript": report["file"]}


def test_an_open_misere_shows_the_declarers_cards():
    cards = tuple(map(parse_card, ("5S", "4H", "JK")))
    view = View(State.new(choose_rules("500", "australian"), 0), 1)
    shown = {"event": "shown", "seat": 2, "cards": ["5S", "4H", "JK"]}
    assert game_event(Shown(2, cards), view) == shown
