"""Making people's moves one at a time, at a table of real peers listed by seat."""

import asyncio

from engine import Phase
from p2p import Awaiting, YourTurn
from tests.p2p.peeking import log_of, within
from tests.support.tables import PATIENCE


async def turn_at(peers):
    """Whoever is asked for a move once all have the same log, with their view."""

    def asked():
        heads = {log_of(peer).position.head for peer in peers if peer.all(Awaiting)}
        position = log_of(peers[0]).position if len(heads) == 1 else None
        seat = position and position.state.turn
        turns = peers[seat].all(YourTurn) if seat is not None and seat < len(peers) else ()
        is_told = all(peer.all(Awaiting) for peer in peers)
        return is_told and turns and turns[-1].view.state is log_of(peers[seat]).position.state

    for peer in peers:
        await peer.until(lambda peer=peer: peer.all(Awaiting))
    await until(peers, asked)
    peer = peers[log_of(peers[0]).position.state.turn]
    return peer, peer.all(YourTurn)[-1].view


async def until(peers, is_so):
    async with asyncio.timeout(PATIENCE):
        while not is_so():
            for peer in peers:
                await within(peer, lambda: None)


async def move(peers):
    """The next person makes a modest move. Gives them, and the view that they made it from."""
    peer, view = await turn_at(peers)
    peer.table.play(view, await peer.setup.choose("modest", view))
    await until([peer], lambda: log_of(peer).position.state is not view.state)
    return peer, view


async def into_play(peers, is_there=lambda view: True):
    for _ in range(60):
        peer, view = await turn_at(peers)
        if view.state.hand.phase is Phase.PLAY and is_there(view):
            return peer, view
        await move(peers)
    raise AssertionError("no such turn came")
