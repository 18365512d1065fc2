"""A hand among a Windows host, a phone on its page, a Linux guest and a bot."""

import asyncio
import contextlib
import subprocess
from pathlib import Path
from urllib.parse import urlsplit

from archive import Home, audit_file
from client import Preferences
from tests.lan.namespaces import Namespace
from tests.support import browser
from tests.support.processes import CODE, COMMAND, Player, Players
from tests.webui.people import Party
from tools.windows.wine import Wine, on_windows

AUTO = ("--auto", "easy")
HOSTING = ("host", "200", "--rule", "hands=1", "--code", CODE, "--bots", 1, "--bot-level", "easy")
WINDOWS, LINUX = "192.168.7.1", "192.168.7.2"


async def play(wine: Wine, folder: Path) -> str:
    """Call it inside a network namespace, which is the Windows machine. Says what came of it."""
    windows, linux = Home.at(folder / "windows"), Home.at(folder / "linux")
    Preferences(windows).change(speed="instant")
    async with contextlib.AsyncExitStack() as stack:
        stack.callback((other := Namespace()).close)
        stack.push_async_callback((players := Players()).close)
        party = Party(await stack.enter_async_context(browser.phones()))
        _lay_cable_to(other)

        async def start_on_windows(*arguments: object) -> Player:
            env = wine.variables | {"CARDPEER_HOME": on_windows(windows.data)}
            command = (*wine.python, "-m", "cardpeer")
            return await players.start(*arguments, command=command, CARDPEER_BIND=None, **env)

        host = await start_on_windows(*HOSTING, *AUTO, "--name", "Windows", "--phones")
        page = urlsplit((await host.next("listening"))["phones"])
        assert page.hostname == WINDOWS, page
        # With no address given, the guest must hear the table by mDNS.
        guest = await players.start(
            *("join", CODE, *AUTO, "--name", "Linux"),
            command=(*other.prefix, *COMMAND),
            CARDPEER_HOME=linux.data,
            CARDPEER_BIND=None,
        )
        phone = await party.add("Phone", browser.USUAL, reduced_motion="reduce")
        await phone.scan(page.geturl().replace(WINDOWS, "127.0.0.1"))
        await party.agree()

        await party.play(until=lambda person: len(person.held) <= 6)
        sockets, cards = phone.sockets, phone.held
        host.process.kill()
        assert (await host.exit())[1] == ""
        host = await start_on_windows("resume", *AUTO)
        await phone.until(lambda _: phone.sockets > sockets and phone.held == cards)
        await party.play()
        assert await asyncio.gather(host.exit(), guest.exit()) == [(0, "")] * 2

    paths = [path for home in (windows, linux) for path in home.transcripts.glob("*.cardpeer")]
    report = audit_file(paths[0])
    assert len(paths) == 3 and len({path.read_bytes() for path in paths}) == 1, paths
    assert report.verdict == "valid", report.verdict
    return f"{', '.join(report.terms.names)}: three identical transcripts, which are valid"


def _lay_cable_to(other: Namespace) -> None:
    commands = (
        f"link add name eth0 up type veth peer name eth0 netns {other.pid}\n"
        f"address add dev eth0 {WINDOWS}/24\n"
    )
    subprocess.run(["ip", "-batch", "-"], input=commands, encoding="ascii", check=True)
    other.ip("link set dev lo up", "link set dev eth0 up", f"address add dev eth0 {LINUX}/24")
