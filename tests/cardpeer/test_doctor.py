"""The doctor on loopback. `tests/lan` consults it on networks."""

import asyncio
import contextlib
import socket

import pytest
from click.testing import CliRunner

from cardpeer.commands.doctor import doctor
from p2p import LobbyChanged
from p2p.net.handshake import GREETING, LINK_VERSION
from p2p.net.streams import LOST, write_frame
from p2p.net.tcp import Tcp

LOOPBACK = Tcp("127.0.0.1")


async def consult(*arguments):
    result = await asyncio.to_thread(CliRunner().invoke, doctor, list(map(str, arguments)))
    return result.exit_code, " ".join(result.output.split())


@contextlib.asynccontextmanager
async def greeting_with(frame):
    """Gives the address of something that speaks TLS, and says this."""

    async def serve():
        with contextlib.closing(await (await listener.accept()).secure()) as stream:
            write_frame(stream, frame)
            with contextlib.suppress(*LOST):
                await stream.read(2**20)

    with contextlib.closing(LOOPBACK.listen(0)) as listener:
        serving = asyncio.create_task(serve())
        try:
            yield f"127.0.0.1:{listener.port}"
        finally:
            serving.cancel()
            await asyncio.wait([serving])


async def test_on_loopback_it_says_that_nobody_can_reach_us_and_why():
    status, report = await consult("--port", 0)
    assert status == 0 and "unset CARDPEER_BIND" in report and "Not looked for" in report


async def test_it_finds_a_table_and_its_port_without_disturbing_it(room):
    host = await room.host()
    await host.next(LobbyChanged)
    told, port = len(host.updates), host.address.port
    status, report = await consult("--at", f"localhost:{port}", "--port", port)
    assert status == 0 and f"localhost:{port} answers" in report
    assert f"Port {port} is in use" in report and len(host.updates) == told


async def test_a_refused_dial_fails_with_advice():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        at = f"127.0.0.1:{closed.getsockname()[1]}"
        status, report = await consult("--at", at, "--port", 0)
    assert status == 1 and f"{at} refused the connection" in report and "For the host" in report
    assert report.endswith(f"No table could be reached at {at}.")


@pytest.mark.parametrize(
    ("frame", "words"),
    [
        (GREETING + (LINK_VERSION + 1).to_bytes(2, "big"), "You must upgrade"),
        (GREETING + (LINK_VERSION - 1).to_bytes(2, "big"), "They must upgrade"),
        (b"hello", "is not a cardpeer table"),
    ],
)
async def test_what_answers_wrongly_is_named_and_no_firewall_is_blamed(frame, words):
    async with greeting_with(frame) as at:
        status, report = await consult("--at", at, "--port", 0)
    assert status == 1 and words in report and "firewall" not in report.lower()


async def test_a_bad_address_is_wrong_usage():
    status, report = await consult("--at", "127.0.0.1:99999")
    assert status == 2 and "is not an address" in report


async def test_it_says_whether_the_phones_page_could_be_open_and_who_cannot_reach_it():
    with contextlib.closing(LOOPBACK.listen(0)) as page:
        _, report = await consult("--port", 0, "--phones-port", page.port)
    assert f"Port {page.port} is in use, as it is" in report and "No phone can reach" in report
    _, report = await consult("--port", 0, "--phones-port", page.port)
    assert f"Nothing is on port {page.port}: add --phones" in report
