"""Phones with no browser that only watch, to the end. `Machine.watching_phones` runs them.

python -m tests.lan.watching_phones URL COUNT
"""

import asyncio
import json
import sys

import aiohttp

from tests.support.phones import Socket


async def main(url, count):
    origin, _, key = url.partition("/#")
    async with aiohttp.ClientSession() as http:
        phones = []
        for n in range(int(count)):
            phones.append(phone := Socket(await http.ws_connect(f"{origin}/socket", origin=origin)))
            await phone.send("hello", token=None, key=key)
            await phone.next("name")
            await phone.send("enter", name=f"Watcher {n}", watch=True)
            await phone.until(lambda display: display.get("table"))
        print(json.dumps({"event": "watching"}), flush=True)
        await asyncio.gather(*(phone.reading for phone in phones))


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
