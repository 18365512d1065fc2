"""What the page's server refuses, and its limits."""

import asyncio
import contextlib
import re
import socket

import aiohttp
import pytest

from client.phones import admission
from p2p import Notice, Resume
from protocol import audit
from tests.support.stand_in import STAND_IN
from tests.support.tables import PATIENCE
from webui import limits


@pytest.fixture
async def laptop(evening):
    return await evening.host(bots=3)


def wrong(pin):
    return f"{(int(pin) + 1) % 10**6:06}"


async def test_the_page_is_served_under_a_strict_policy_and_nothing_else_is(evening, laptop):
    async with evening.http.get(laptop.origin) as page:
        policy, html = page.headers["Content-Security-Policy"], await page.text()
    assert "default-src 'none'" in policy and "unsafe" not in policy and "*" not in policy
    for path in re.findall(r'(?:src|href)="(/?static/[^"]+)"', html):
        async with evening.http.get(f"{laptop.origin}/{path.lstrip('/')}") as file:
            assert (file.status, file.headers["X-Content-Type-Options"]) == (200, "nosniff")
    assert "main.js" in html
    for path in ("/static/%2e%2e/server.py", "/static/", "/server.py", "/transcript/x"):
        async with evening.http.get(laptop.origin + path) as answer:
            assert answer.status == 404
    async with evening.http.post(laptop.origin) as answer:
        assert answer.status == 405


@pytest.mark.parametrize("host", ["cards.example:{}", "127.0.0.2:{}", "127.0.0.1:1", ""])
async def test_a_foreign_host_gets_nothing(evening, laptop, host):
    host = host.format(laptop.origin.rpartition(":")[2])
    async with evening.http.get(laptop.origin, headers={"Host": host}) as answer:
        assert answer.status == 403
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        url = f"{laptop.origin}/socket"
        await evening.http.ws_connect(url, origin=f"http://{host}", headers={"Host": host})


@pytest.mark.parametrize("origin", ["http://cards.example", "null", "http://127.0.0.1:1", None])
async def test_a_foreign_origin_gets_no_socket(evening, laptop, origin):
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await evening.http.ws_connect(f"{laptop.origin}/socket", origin=origin)


@pytest.mark.parametrize("given", [None, "", "wrong", "\ud800é"])
async def test_with_no_good_token_or_key_nothing_is_learnt_or_changed(evening, laptop, given):
    ana = await evening.enter(laptop, "Ana")
    before = await laptop.until(lambda state: state.lobby.chairs[0] and state)
    stranger = await evening.connect(laptop, token=given, key=given)
    for button in ana.display["lobby"]["buttons"]:
        await stranger.send("press", id=button["id"])
    await stranger.send("say", text="Hello")
    await stranger.send("enter", name="Eve", watch=True)
    await stranger.send("return", name="Ana")
    await stranger.catch_up()
    assert stranger.heard == [{"type": "pin", "error": ""}, {"type": "pong"}]
    await ana.send("say", text="Anyone there?")
    await laptop.until(lambda state: state.chat)
    assert [said.name for said in laptop.state.chat] == ["Ana"]
    assert (laptop.state.lobby, laptop.state.phones) == (before.lobby, before.phones)


async def test_the_pin_admits_as_people_type_it_until_too_many_are_wrong(evening, laptop):
    pin = laptop.state.phones.pin
    friend = await evening.connect(laptop)
    await friend.send("pin", pin=f" {pin[:3]} {pin[3:]}")
    assert (await friend.next("name"))["key"] == laptop.state.phones.key

    for _ in range(admission.GUESSES_FROM_ONE_ADDRESS.burst):
        guesser = await evening.connect(laptop)
        await guesser.next("pin")
        await guesser.send("pin", pin=wrong(pin))
        assert "not the PIN" in (await guesser.next("pin"))["error"]
    await guesser.send("pin", pin=pin)
    assert "too many" in (await guesser.next("pin", "name"))["error"]
    await evening.enter(laptop, "Ana")


async def test_guesses_from_many_addresses_share_one_ration():
    way_in = admission.Admission()
    answers = []
    for address in range(admission.GUESSES.burst + 1):
        with pytest.raises(admission.TurnedAway) as refusal:
            way_in.check_pin(wrong(way_in.pin), str(address))
        answers.append("too many" in str(refusal.value))
    assert answers == [False] * admission.GUESSES.burst + [True]


@pytest.mark.parametrize(
    "junk",
    [
        "{",
        "[" * 2000,
        '{"type": "press", "id": 1}',
        '{"type": "x"}',
        b"bytes",
        f'{{"type": "say", "text": "{"x" * limits.MESSAGE}"}}',
    ],
    ids=lambda junk: str(junk[:20]),
)
async def test_junk_costs_the_socket_and_not_the_seat(evening, laptop, junk):
    ana = await evening.enter(laptop, "Ana")
    await (ana.socket.send_bytes if isinstance(junk, bytes) else ana.socket.send_str)(junk)
    await asyncio.wait_for(ana.reading, PATIENCE)
    await (await evening.connect(laptop, ana.token)).next("display")


async def test_two_hundred_idle_sockets_hold_up_neither_a_match_nor_a_newcomer(evening, laptop):
    (ana,) = await evening.sit(laptop, "Ana")
    host, port = laptop.state.phones.addresses[0].split(":")
    idle = [await asyncio.open_connection(host, port) for _ in range(200)]
    try:
        await evening.enter(laptop, "Ben", watch=True)
        await ana.play_on(lambda display: display["result"])
        async with asyncio.timeout(PATIENCE):
            assert [await reader.read() for reader, _ in idle[: -limits.STRANGERS]] == [b""] * 152
    finally:
        for _, writer in idle:
            writer.close()


async def test_a_connection_that_asks_for_nothing_is_closed_in_time(laptop, monkeypatch):
    monkeypatch.setattr(limits, "REQUEST_TIME", 0)
    reader, writer = await asyncio.open_connection(*laptop.state.phones.addresses[0].split(":"))
    assert await asyncio.wait_for(reader.read(), PATIENCE) == b""
    writer.close()


async def test_a_connection_that_is_reset_as_it_is_accepted_does_not_stop_the_server(
    evening, monkeypatch
):
    """Each of the two kinds of loop is made to fail where it accepts, as Windows's does."""
    loop, failures = asyncio.get_running_loop(), []
    owner, name = (
        (loop._proactor, "accept") if hasattr(loop, "_proactor") else (loop, "sock_accept")
    )
    accept = getattr(owner, name)
    laptop = await evening.host(bots=3)

    def fail_once(listener):
        if failures or not laptop.origin.endswith(f":{listener.getsockname()[1]}"):
            return accept(listener)
        failures.append(OSError(22, "The specified network name is no longer available"))
        (failed := loop.create_future()).set_exception(failures[0])
        return failed

    monkeypatch.setattr(owner, name, fail_once)
    for _ in range(3):
        await evening.scan(laptop)
    assert failures


async def test_a_phone_that_connects_just_as_the_server_closes_prints_nothing(laptop, caplog):
    server = laptop.session._server
    await asyncio.sleep(0)
    with socket.create_connection(("127.0.0.1", server.port)):
        await asyncio.sleep(0)  # The loop has seen the connection, and runs us first.
        await server.close()
    assert [record for record in caplog.records if record.name == "asyncio"] == []


async def test_a_stranger_s_odd_requests_print_nothing(evening, laptop, caplog):
    reader, writer = await asyncio.open_connection("127.0.0.1", laptop.session._server.port)
    with contextlib.closing(writer):
        writer.write(b"GET / HTTP/1.1\r\nno header\r\n\r\n")
        assert b" 400 " in await reader.readline()
    at = laptop.origin
    async with evening.http.ws_connect(f"{at}/socket", origin=at, protocols=["chat"]):
        assert not caplog.records


async def test_a_tab_with_no_seat_does_not_hold_up_the_laptop_s_leaving(
    evening, laptop, monkeypatch
):
    tab = await evening.scan(laptop)
    monkeypatch.setattr(limits, "GOODBYE_TIME", 10 * PATIENCE)
    await asyncio.wait_for(asyncio.gather(laptop.close(), tab.reading), PATIENCE)
    assert tab.socket.closed


async def test_only_a_phone_at_the_table_gets_the_transcript_once_there_is_one(evening, laptop):
    async def fetch(token):
        headers = {"Authorization": f"Bearer {token}"}
        async with evening.http.get(f"{laptop.origin}/transcript", headers=headers) as answer:
            return answer.status, await answer.read()

    (ana,) = await evening.sit(laptop, "Ana")
    assert (await fetch(ana.token))[0] == 404
    await ana.play_on(lambda display: display["result"] and display["hasTranscript"])
    assert [(await fetch(token))[0] for token in ("", laptop.state.phones.key)] == [403, 403]
    assert audit((await fetch(ana.token))[1], STAND_IN).verdict == "valid"


async def test_a_port_that_is_taken_gives_way_to_another_and_resume_says_so(evening, laptop):
    (ana,) = await evening.sit(laptop, "Ana")
    await ana.until(lambda display: display["hand"])
    address = laptop.state.phones.addresses[0]
    await laptop.close()
    with socket.create_server(("127.0.0.1", int(address.split(":")[1]))):
        back = await evening.laptop(Resume(), phones_port=None)
    assert back.state.phones.addresses[0] != address
    await back.until(lambda _: any("scan" in u.text for u in back.updates if isinstance(u, Notice)))
