"""A fuzz target for what a phone's page may say. It talks to a real laptop, on loopback."""

import json
import re
import tempfile
from pathlib import Path

import pytest

from p2p import Rate
from protocol import made_plain
from tests.support.phones import evening_in, quick_bots
from tools.fuzz.link_targets import run
from webui import limits
from webui.messages import read_message

MOST_LINES = 40
PIN = "907153"
"""Not a random one, which a seed would now and then guess."""


def _lines(*messages):
    return "\n".join(json.dumps({"type": kind, **fields}) for kind, fields in messages).encode()


def _presses(*numbers):
    return [("press", {"id": f"${number}"}) for number in numbers]


def _ids(value):
    if isinstance(value, dict):
        return [*filter(None, [value.get("id")]), *_ids(list(value.values()))]
    return [id_ for part in value for id_ in _ids(part)] if isinstance(value, list) else []


class PhoneMessages:
    """Nothing that a page says stops the laptop, and without the key or the PIN it learns and
    changes nothing. Names stay plain text.

    Each line is a message. `$KEY` and `$PIN` stand for the laptop's, and `$7` for the id of that
    button of the latest display. Each input gets a new table of three bots, and a new deal.
    """

    def __init__(self):
        scan = ("hello", {"token": None, "key": "$KEY"})
        enter = ("enter", {"name": "Ana", "watch": False})
        self.seeds = [
            _lines(
                ("hello", {"token": "\ud800", "key": "é"}), ("pin", {"pin": "１２３ 456"}), enter
            ),
            _lines(("hello", {"token": None, "key": None}), ("pin", {"pin": "$PIN"}), enter),
            _lines(scan, ("return", {"name": "Ana"}), ("ping", {})),
            _lines(scan, ("enter", {"name": "[b]\u202e\x1b", "watch": True}), *_presses(0, 1, 2)),
            _lines(scan, enter, ("say", {"text": "\ud800\n<i>"}), *_presses(*range(24))),
            _lines(scan, enter, *_presses(*[0] * 8, *range(40, 10, -2))),
        ]

    def check(self, data):
        lines = data.decode(errors="replace").split("\n")[:MOST_LINES]
        sound = [line for line in lines if read_message(line) and len(line.encode()) < 1024]
        if sound:
            with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patches:
                quick_bots(patches)
                patches.setattr("client.choosing.BOUNCE", 0)
                patches.setattr(limits, "MESSAGES", Rate(4 * MOST_LINES, 1))
                run(self._talk(Path(folder), sound))
        return sound == lines

    async def _talk(self, folder, lines):
        async with evening_in(folder) as evening:
            laptop = await evening.host(bots=3)
            carrier, page = laptop.session._carrier, await evening.connect(laptop)
            way_in = carrier.admission
            way_in.pin = PIN
            for line in lines:
                ids = _ids(page.display) or [""]
                line = re.sub(r"\$([0-9]+)", lambda n, ids=ids: ids[int(n[1]) % len(ids)], line)
                await page.socket.send_str(
                    line.replace("$KEY", way_in.key).replace("$PIN", way_in.pin)
                )
                await page.catch_up()

            await laptop.until(lambda state: not state.stopped)
            phones = carrier.phones
            assert all(phone.name == made_plain(phone.name, len(phone.name)) for phone in phones)
            if not any(b in line for line in lines for b in ("$KEY", "$PIN")):
                assert {message["type"] for message in page.heard} <= {"pin", "pong"}
                assert not phones
