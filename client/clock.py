"""The event loop's time, which the simulator and the tests can set."""

import asyncio


def loop_time() -> float:
    return asyncio.get_running_loop().time()
