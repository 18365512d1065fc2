"""What a program is told when it resumes a seat that the others have filled."""

from dataclasses import replace

import pytest

from p2p import World
from tests.p2p.laptop import Laptop
from tests.p2p.peeking import go_on_alone


@pytest.mark.long
async def test_two_replaced_seats_that_resume_together_both_exit_with_status_1(room, players):
    laptop, real = Laptop(), World()
    room.defaults["world"] = real
    await go_on_alone(room, replace(laptop.world, group=real.group))

    def resume(name, *arguments):
        return players.start("resume", "--port", 0, *arguments, CARDPEER_HOME=room.folder / name)

    # They must find each other first: one that is alone with the news has nobody to wait for.
    laptop.sleep()
    try:
        east = await resume("East")
        port = (await east.next("listening"))["port"]
        await east.next("away", seat=2)
        south = await resume("South", "--at", f"127.0.0.1:{port}")
        await east.next("back", seat=2)
    finally:
        laptop.wake()
    for program in (east, south):
        status, error = await program.exit()
        assert status == 1 and "gone on without this seat" in error
