"""Opening a table: from what a player intends to a node in its first stage."""

import asyncio
import uuid

from p2p import limits, stages
from p2p.addresses import Address
from p2p.code import Code
from p2p.errors import NoTableFound, TableError, disk_trouble
from p2p.intents import Host, Intent, Join, Resume, Solo
from p2p.match.sitting import Sitting
from p2p.net.advice import explain
from p2p.net.dialling import Unreached
from p2p.net.link import Link
from p2p.node import Node
from p2p.setup import Setup
from p2p.sightings import by_table, ways_to
from p2p.store.saved import take_saved_seat
from p2p.table import Table

LOOKING_TIME = 5.0


async def open_table(setup: Setup, intent: Intent) -> Table:
    """Raises `TableError`. A refusal that takes the host's say, such as a full table, comes
    as the update `Stopped` instead."""
    node = Node(setup, None)
    try:
        match intent:
            case Solo(rules, level):
                stages.host(node, rules, 0, dict.fromkeys(range(1, rules.seats), level))
            case Host(rules, level, bots, code):
                if bots < rules.seats - 1:
                    await setup.world.offload(lambda: _try_writing(setup))
                node.code = code or Code.new(setup.world.entropy)
                await node.listen()
                node.tell_listening(as_host=True)
                stages.host(
                    node, rules, 0, dict.fromkeys(range(rules.seats - bots, rules.seats), level)
                )
            case Join():
                await _join(node, intent)
            case Resume():
                await _resume(node, intent)
    except BaseException:
        await node.close()
        raise
    node.post()
    return Table(node)


def _try_writing(setup: Setup) -> None:
    """Before guests are invited: a host who could not save would strand them, already signed."""
    disk = setup.world.disk
    for folder in (setup.home.seats, setup.home.transcripts):
        trial = folder / f"{uuid.uuid4().hex}.trial"
        with disk_trouble("write", folder):
            disk.replace(trial, b"trial")
            disk.remove(trial)


async def _join(node: Node, join: Join) -> None:
    if join.code is None:
        raise TableError("Give the table's code, which the host's screen shows.")
    node.code = join.code
    await node.listen()
    node.tell_listening(as_host=False)
    dialling = stages.dial_host(node, join.at) if join.at else _look_for(node, join.code.number)
    stages.visit(node, await dialling, join.watch)


async def _look_for(node: Node, number: int) -> Link:
    """Two tables may share a number, and ours need not be heard first: the code tells."""
    deadline, is_last_look = limits.now() + LOOKING_TIME, not node.station.has_lan
    failures: dict[Address, Exception] = {}
    while not is_last_look:
        await asyncio.sleep(limits.TICK)
        is_last_look = limits.now() >= deadline
        heard = ways_to(
            table for table in by_table(node.station.sightings) if table.number == number
        )
        try:
            return node.admit(await node.dial_with_code([a for a in heard if a not in failures]))
        except Unreached as unreached:
            failures |= unreached.failures
    if failures:
        raise TableError(explain(failures))
    raise NoTableFound(
        f"Table {number} was not heard on this network. "
        "Give the address that the host's screen shows: cardpeer join --at ADDRESS."
    )


async def _resume(node: Node, resume: Resume) -> None:
    disk, home = node.world.disk, node.setup.home
    node.keyring, started = await node.world.offload(
        lambda: take_saved_seat(disk, home, resume.match, resume.seat)
    )
    saved = node.keyring.saved
    if saved.code is not None:
        node.code = Code.parse(saved.code)
        await node.listen(saved.port)
        node.tell_listening(as_host=False)
    sitting = Sitting(node)
    if started:
        await sitting.resume(started, saved.checkpoint)
    if not sitting.ledger.count and saved.code is None:
        await node.close_seat()
        raise TableError(
            "That match's transcript is gone or damaged. Start anew with cardpeer play."
        )
    stages.play(sitting, resume.at, has_restarted=True)
