"""Reaching into a real peer, to make it misbehave or to see what it has been sent."""

from functools import partial
from unittest.mock import patch

from p2p import Awaiting, LobbyChanged, Presence, Proposed, Said, Started, YourTurn
from p2p.common.messages import Records
from p2p.match.recorder import Recorder
from p2p.match.rivals import Rivals
from p2p.match.turns import Turns
from p2p.node import Node
from tests.p2p.nuisances import slip_in
from tests.support.cheats import CHEATS, CheatingSeat


def node_of(peer):
    return peer.table._node


def links_of(peer):
    return list(node_of(peer)._links)


def log_of(peer):
    return node_of(peer).stage._log


def match_of(peer):
    return node_of(peer).stage.match


def local_of(peer):
    return node_of(peer).stage._recorder.local


async def refuses(peer, charter):
    """Hand a peer a charter. Whether it found it sound, and stayed where it was all the same."""
    consider, verdicts = Rivals.consider, []

    async def noting(rivals, *args):
        verdicts.append(await consider(rivals, *args))
        return verdicts[-1]

    with patch.object(
        node_of(peer).stage._rivals, "consider", partial(noting, node_of(peer).stage._rivals)
    ):
        await slip_in(peer.address, Records(0, (charter,), False))
    return bool(verdicts) and not any(verdicts)


async def within(peer, job):
    """Run a job in the peer's own line of work."""
    await node_of(peer).peer.post(job).wait()


def make_cheat(monkeypatch, name, cheat):
    """The player of this name skips their own referee to commit the cheat, then falls silent."""
    take_seats, add, play, nodes = Recorder._take_seats, Recorder.add, Node.play, {}

    def note_node(node, recorder, *args, **how):
        nodes[recorder] = node
        play(node, recorder, *args, **how)

    def take_crooked_seats(recorder, terms):
        own = take_seats(recorder, terms)
        if recorder._peer.setup.name == name and own is not None:
            seats = recorder.local.seats
            seats[own] = CheatingSeat.instead_of(seats[own], CHEATS[cheat])
        return own

    async def add_unchecked(recorder, entry, **how):
        if entry is getattr(recorder.local.seats.get(recorder.local.own), "forged", None):
            nodes[recorder].stage = None
        else:
            await add(recorder, entry, **how)

    monkeypatch.setattr(Node, "play", note_node)
    monkeypatch.setattr(Recorder, "_take_seats", take_crooked_seats)
    monkeypatch.setattr(Recorder, "add", add_unchecked)


async def stall_at(peers, slowcoach):
    """Let bots play for all but one, and wait until everyone is waiting for that one's move."""
    for peer in peers:
        if peer is not slowcoach:
            peer.table.let_bot_play("modest")
    turn = await slowcoach.next(YourTurn)
    head = log_of(slowcoach).position.head
    for peer in peers:
        if peer is not slowcoach:
            await peer.next(Awaiting, lambda _, p=peer: log_of(p).position.head == head)
    return turn


def let_bots_play(peers):
    for peer in peers:
        peer.table.let_bot_play("modest")


def hold_when(monkeypatch, is_there):
    """No peer signs anything at a position that passes this test."""
    settle = Turns.settle

    async def hold(turns, may_sign):
        await settle(turns, lambda: may_sign() and not is_there(turns._log.position))

    monkeypatch.setattr(Turns, "settle", hold)


async def reach(peers, is_there):
    """Wait until each peer's log is at a position that passes this test."""
    for peer in peers:
        await peer.until(lambda p=peer: p.all(Awaiting) and is_there(log_of(p).position))


async def catch_up(peers, leader):
    await reach(peers, lambda position: position.head == log_of(leader).position.head)


async def play_until(peer, is_there):
    """Make a person's moves, up to the first turn whose state passes the test. Gives its view."""
    while not is_there((view := (await peer.next(YourTurn)).view).state):
        peer.table.play(view, await peer.setup.choose("modest", view))
    return view


async def consent(peers):
    for peer in peers:
        await peer.next(Proposed, lambda proposed: proposed.asks_us)
        peer.table.answer(True)


async def hear_out(listener, speaker):
    """Wait until the listener has dealt with every note that the speaker has sent."""
    said = len(listener.all(Said))
    speaker.table.say("That is all")
    await listener.until(lambda: len(listener.all(Said)) > said)


async def go_on_alone(room, world):
    """East and South leave in the first hand, and North, in this world, plays on with bots."""
    north = await room.host(bots=1, world=world)
    guests = []
    for name in ("East", "South"):
        guests.append(await room.join(north, name, unattended=True))
        await guests[-1].next(LobbyChanged)
    await stall_at([north, *guests], north)
    for guest in guests:
        await guest.close()
    await north.next(Presence, lambda presence: presence.away == {1, 2})
    north.table.propose({})
    await north.next(Started)
    await north.next(YourTurn)
