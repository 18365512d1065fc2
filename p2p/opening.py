"""Opening a table: from what a player intends to a node in its first stage."""

import asyncio
import uuid

from archive import Home
from p2p.common import limits
from p2p.common.addresses import Address
from p2p.common.code import Code
from p2p.common.errors import NoTableFound, TableError, disk_trouble
from p2p.common.evening import Evening
from p2p.common.intents import Host, Intent, Join, Resume, Solo
from p2p.match.recorder import Recorder
from p2p.net.advice import explain
from p2p.net.dialling import Unreached
from p2p.net.link import Link
from p2p.node import Node
from p2p.peer.connector import Connector
from p2p.peer.lobby_plan import LobbyPlan
from p2p.peer.setup import Setup, World
from p2p.store.seat_search import SavedSeat, list_saved_seats, list_seats_of_match, take_saved_seat
from p2p.table import Table

LOOKING_TIME = 5.0


async def open_table(setup: Setup, intent: Intent) -> Table:
    """Raises `TableError`. A refusal that takes the host's say, such as a crowded table, comes
    as the update `Stopped` instead."""
    node = Node(setup)
    try:
        match intent:
            case Solo(rules, level, options):
                node.host(LobbyPlan(rules, options, 0, dict.fromkeys(range(1, rules.seats), level)))
            case Host(rules, level, bots, code, has_seat, options):
                if bots < rules.seats - has_seat:
                    await setup.world.offload(lambda: _try_writing(setup))
                await node.listen(code or Code.new(setup.world.entropy))
                levels = dict.fromkeys(range(rules.seats - bots, rules.seats), level)
                node.peer.attendee.plays = has_seat
                node.host(LobbyPlan(rules, options, 0 if has_seat else None, levels))
            case Join(None):
                raise TableError("Give the table's code, which the host's screen shows.")
            case Join(Code() as code, at, watch):
                connector = await _listen(node, code)
                node.peer.attendee.plays = not watch
                node.join(await (node.dial_host(at) if at else _look_for(connector)))
            case Resume():
                await _resume(node, setup, intent)
    except BaseException:
        await node.close()
        raise
    return Table(node)


def saved_seats(home: Home, world: World | None = None) -> list[SavedSeat]:
    """The seats in matches still under way, the latest first. Blocks on the disk."""
    return list_saved_seats((world or World()).disk, home)


def seats_to_resume(home: Home, match: str | None, world: World | None = None) -> list[SavedSeat]:
    """Every seat on this machine of the match that `Resume` means. Raises `TableError`."""
    return list_seats_of_match((world or World()).disk, home, match)


def _try_writing(setup: Setup) -> None:
    """Before guests are invited: a host who could not save would strand them, already signed."""
    disk = setup.world.disk
    for folder in (setup.home.seats, setup.home.transcripts):
        trial = folder / f"{uuid.uuid4().hex}.trial"
        with disk_trouble("write", folder):
            disk.replace(trial, b"trial")
            disk.remove(trial)


async def _listen(node: Node, code: Code, last_port: int | None = None) -> Connector:
    connector = await node.listen(code, last_port)
    node.peer.tell(connector.endpoint.listening(as_host=False))
    return connector


async def _look_for(connector: Connector) -> Link:
    """Two tables may share a number, and ours need not be heard first: the code tells."""
    endpoint, number = connector.endpoint, connector.endpoint.code.number
    deadline, is_last_look = limits.now() + LOOKING_TIME, not endpoint.has_lan
    failures: dict[Address, Exception] = {}
    while not is_last_look:
        await asyncio.sleep(limits.TICK)
        is_last_look = limits.now() >= deadline
        untried = [address for address in endpoint.heard_addresses if address not in failures]
        try:
            return await connector.dial_with_code(untried)
        except Unreached as unreached:
            failures |= unreached.failures
    if failures:
        raise TableError(explain(failures))
    raise NoTableFound(
        f"Table {number} was not heard on this network. "
        "Give the address that the host's screen shows: cardpeer join --at ADDRESS."
    )


async def _resume(node: Node, setup: Setup, resume: Resume) -> None:
    disk, is_carried = setup.world.disk, setup.carrier is not None
    file, started = await setup.world.offload(
        lambda: take_saved_seat(disk, setup.home, resume.match, resume.seat, is_carried)
    )
    node.keys.file, saved = file, file.saved
    node.keys.memo = saved.memo
    attendee, latest = node.peer.attendee, saved.charters[-1]
    attendee.name, attendee.seat = latest.terms.names[latest.seat], latest.seat
    attendee.has_arrived, attendee.waiting = True, saved.waiting
    attendee.evening = saved.evening or Evening(saved.charters[0].terms.match[:8])
    node.keys.taken_at = int(setup.world.date() * 1000)
    if saved.code is not None:
        await _listen(node, Code.parse(saved.code), saved.port)
    recorder = Recorder(node.peer, node.keys)
    if started:
        await recorder.resume(started.terms, saved.checkpoint)
    if not recorder.log.count and saved.code is None:
        await node.keys.give_up()
        raise TableError(
            "That match's transcript is gone or damaged. Start anew with cardpeer play."
        )
    node.play(recorder, resume.at, has_restarted=True)
