"""The sizes, counts, rates and deadlines that peers hold each other to. Times are in seconds."""

import asyncio
from dataclasses import dataclass
from typing import NamedTuple


class Rate(NamedTuple):
    burst: int
    per_second: float


# Before a connection has proved the code or a seat's key
STRANGERS = 16
HANDSHAKE_FRAME = 4 * 1024
HANDSHAKE_TIME = 10.0
DIAL_TIME = 6.0
DIALS = 24
DIAL_TURN = 1.0
GUESSES = Rate(30, 1 / 5)
GUESSES_FROM_ONE_ADDRESS = Rate(10, 1 / 10)
GUESSERS_REMEMBERED = 256
WRONG_GUESSES_KEPT = 64
CLAIMS = 8
VERSION_NOTICES = Rate(1, 1 / 30)

# On a link
BATCH = 16
HELD = 64
"""Entries held back for one link. One person and their bots never sign so many in a row."""
FRAME = 640 * 1024
UNSENT = 2048 * 1024
MESSAGES = Rate(2000, 1000)
CATCH_UP_REQUESTS = Rate(200, 50)
HAVE_HELD = 0.25
HEARTBEAT = 2.0
SILENCE = 6.5
GOODBYE_TIME = 1.5
COPIES = 2
WATCHERS = 10
UNSEATED_LINKS = WATCHERS + 8
FILE_PART = 256 * 1024
FILE_REQUESTS = Rate(64, 8)

# Among the peers of a table
TICK = 0.5
HOPS = 6
ADDRESSES = 8
ADDRESS_SAVES = Rate(20, 1)
ADDRESS_CHECKS = Rate(1, 1 / 3)
NOTE = 4 * 1024
NOTES_FROM_ONE_SEAT = Rate(60, 10)
NOTES_FROM_ALL_WATCHERS = Rate(60, 15)
NOTES_REMEMBERED = 4096
CHAT = Rate(8, 1)
LOBBY_CHANGES = Rate(20, 2)
REQUESTS = Rate(6, 1 / 15)
ANSWER_TIME = 30.0
NUDGES = Rate(1, 1 / 10)
REMINDERS = Rate(1, 1)
SLEEP = 4.0
SIGNING_TIME = 15.0
ENDING_TIME = 10.0
ACCUSING_TIME = 3.0
SIGHTINGS = 64
MULTICAST_INTERFACES = 12

# Through an evening
MACHINES = 16
MATCHES = 40
FILE = 8 * 1024 * 1024
HOST_WAIT = 30.0
HEIR_WAIT = 20.0
HOST_RETURN = 600.0
CHAIRS_KEPT = 10.0
ASKING_AROUND = 3.0


def now() -> float:
    """The event loop's clock, which is the only one that timeouts use."""
    return asyncio.get_running_loop().time()


@dataclass
class Allowance:
    """A token bucket."""

    rate: Rate
    _spent: float = 0.0
    _at: float = 0.0

    def take(self) -> bool:
        self._refill()
        if self._spent + 1 > self.rate.burst:
            return False
        self._spent += 1
        return True

    def give_back(self) -> None:
        self._spent = max(0.0, self._spent - 1)

    async def wait(self) -> None:
        """Take one, as soon as the rate allows."""
        while not self.take():
            await asyncio.sleep(1 / self.rate.per_second)

    def _refill(self) -> None:
        time = now()
        self._spent = max(0.0, self._spent - (time - self._at) * self.rate.per_second)
        self._at = time
