import pytest

from tests.p2p.laptop import Laptop


@pytest.fixture
async def laptop(room):
    """It wakes before the room closes, since a peer that is asleep cannot leave."""
    machine = Laptop()
    yield machine
    machine.wake()
