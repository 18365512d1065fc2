"""A laptop's home, saved with two phones in mid-hand. Never make it anew."""

import asyncio
import shutil
from pathlib import Path

import pytest

from p2p import Notice, Resume, World
from p2p.net.tcp import Tcp
from protocol import audit

GOLDEN = Path(__file__).parent / "format-2"
KEY, PIN, PORT = "1fsacr9Wrd1Zss6H", "723622", 36305
CARDS_BY_TOKEN = {
    "JiNs-PjFVfInFGbViN-biTdTtljcTqqt": "JS 9S 10H QC 9C 7C 5C JD 5D",
    "yEfsf1pV6KExpp0Odmd9tkrEhGVEzBVB": "QS QH AC 10C AD QD 9D 8D 7D",
}


@pytest.fixture
def new_ports_only(monkeypatch):
    """The ports that were saved may be another program's by now."""
    listen, dial, ours = Tcp.listen, Tcp.dial, set()

    def listen_anew(network, port):
        ours.add((server := listen(network, 0)).port)
        return server

    async def dial_ours(network, address):
        if address.port not in ours:
            raise ConnectionRefusedError
        return await dial(network, address)

    monkeypatch.setattr(Tcp, "listen", listen_anew)
    monkeypatch.setattr(Tcp, "dial", dial_ours)


@pytest.mark.long
async def test_phones_saved_in_format_2_come_back_to_their_cards_and_finish(
    evening, new_ports_only
):
    shutil.copytree(GOLDEN, evening.folder, dirs_exist_ok=True)
    laptop = await evening.laptop(Resume(), world=World())
    assert (laptop.state.phones.key, laptop.state.phones.pin) == (KEY, PIN)
    assert laptop.state.phones.players == ["Ana", "Ben"]

    phones = [await evening.connect(laptop, token) for token in CARDS_BY_TOKEN]
    for phone in phones:
        hand = await phone.until(lambda display: display.get("hand"))
        assert {each["card"]["code"] for each in hand} == set(CARDS_BY_TOKEN[phone.token].split())
    await asyncio.gather(*(phone.play_on(lambda display: display["result"]) for phone in phones))
    ended = await laptop.until(lambda state: state.ended)
    assert audit(ended.transcript.read_bytes()).verdict == "valid"

    notices = [update.text for update in laptop.updates if isinstance(update, Notice)]
    has_moved = not laptop.origin.endswith(f":{PORT}")
    assert any(f"moved from port {PORT}" in text for text in notices) == has_moved
