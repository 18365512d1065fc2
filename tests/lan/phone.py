"""A phone with no browser. `Machine.phone` runs it inside a namespace.

    python -m tests.lan.phone URL NAME

It takes a seat, and stops after a trick until a line comes on standard input. Then it comes back
with its token, as the page would, and plays on. It says what it holds as JSON Lines.
"""

import asyncio
import json
import sys

import aiohttp

from tests.support.phones import Socket, agree, is_decided


def tell(event, display):
    cards = [each["card"]["code"] for each in display["hand"]]
    print(json.dumps({"event": event, "cards": cards}), flush=True)


def is_called_in_mid_hand(display):
    return display.get("table") and display["table"]["lastTrick"] and display["call"]


async def main(url, name):
    origin, _, key = url.partition("/#")
    async with aiohttp.ClientSession() as http:

        async def connect(token):
            phone = Socket(await http.ws_connect(f"{origin}/socket", origin=origin))
            await phone.send("hello", token=token, key=key)
            return phone

        async with http.get(origin, raise_for_status=True):
            first = await connect(None)
        await first.next("name")
        await first.send("enter", name=name, watch=False)
        await first.until(lambda d: d.get("lobby") and all(c["name"] for c in d["lobby"]["chairs"]))
        await agree(first)
        await first.play_on(is_called_in_mid_hand)
        tell("waiting", first.display)

        await asyncio.to_thread(input)
        second = await connect(first.token)
        await second.until(is_called_in_mid_hand)
        tell("back", second.display)
        await second.play_on(is_decided)
        await second.next("closed")
        assert second.display["result"]


if __name__ == "__main__":
    asyncio.run(main(*sys.argv[1:]))
