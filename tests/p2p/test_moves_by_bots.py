"""The log says which of a person's moves a bot chose."""

from p2p import YourTurn
from protocol import CHOSEN, read_transcript
from tests.support.tables import finish


async def test_only_the_moves_that_a_bot_makes_for_a_person_are_marked(room):
    host = await room.host(bots=3)
    for _ in range(2):
        view = (await host.next(YourTurn)).view
        host.table.play(view, await host.setup.choose("modest", view))
    await host.next(YourTurn)
    host.table.let_bot_play("modest")

    _, *entries = read_transcript(await finish([host]))
    bodies = [entry.content for entry in entries]
    own_moves = [body for body in bodies if body.seat == 0 and body.kind in CHOSEN]
    assert [body for body in bodies if body.by_bot] == own_moves[2:] != []
