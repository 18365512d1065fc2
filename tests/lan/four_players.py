"""Four people at a table that they found by mDNS. The test plays one, and so sets the pace."""

from pathlib import Path

from archive import audit_file

AUTO = ("--auto", "easy")


def four_machines(lan):
    names = ("Ana", "Bo", "Cy", "Di")
    return [lan.machine(name, f"192.168.7.{n}") for n, name in enumerate(names, 1)]


async def start_match(machines):
    """The first hosts. The last waits for the test to make its moves."""
    host, *guests, paced = machines
    players = [await host.host(*AUTO), *[await each.join(*AUTO) for each in guests]]
    return [*players, await paced.join()]


async def seats_of(players):
    return [(await player.next("start"))["seat"] for player in players]


def answer(player, turn):
    """Bids if nobody has, so that no hand is thrown in. Gives the move."""
    has_bid = any(event["move"].startswith("bid") for event in player.all("move"))
    choices = [move for move in turn["legal"] if move != "pass"]
    move = "pass" if has_bid and "pass" in turn["legal"] else choices[0]
    player.send(move)
    return move


async def until_its_card(player):
    """Gives the turn on which it must next play a card. The hand waits there."""
    while not (turn := await player.next("turn"))["legal"][0].startswith("play"):
        answer(player, turn)
    return turn


async def play_out(player):
    while (event := await player.next("turn", "end"))["event"] == "turn":
        answer(player, event)


async def all_end_alike(players):
    """All exit quietly, with the same bytes in a transcript that holds up."""
    assert [await player.exit() for player in players] == [(0, "")] * len(players)
    paths = [Path(player.all("end")[0]["transcript"]) for player in players]
    assert len({path.read_bytes() for path in paths}) == 1
    assert audit_file(paths[0]).verdict == "valid"
