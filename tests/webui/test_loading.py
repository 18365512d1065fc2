"""A table with no phones pays nothing for them."""

import contextlib
import sys

import pytest

from tests.webui.laptop_screen import LaptopScreen

FOR_PHONES = {"aiohttp", "segno", "jinja2", "webui.server", "client.display.presenter"}
NOTING_IMPORTS = """
import os, sys
notes = open(os.environ["IMPORTS"], "w", buffering=1)
sys.addaudithook(lambda event, given: event == "import" and print(given[0], file=notes))
from cardpeer.cli import main
main()
"""


@pytest.mark.long
async def test_what_phones_need_is_loaded_only_once_they_are_invited(tmp_path):
    notes, command = tmp_path / "imports", (sys.executable, "-c", NOTING_IMPORTS)
    hosting = ("host", "--rules", "standard", "--name", "Sam", "--port", 0, "--phones-port", 0)
    with contextlib.closing(LaptopScreen(*hosting, command=command, IMPORTS=notes)) as screen:
        await screen.until("invite phones")
        assert FOR_PHONES & set(notes.read_text().split()) == set()
        screen.press("i")
        await screen.until("PIN")
        assert {"aiohttp", "segno"} <= set(notes.read_text().split())
