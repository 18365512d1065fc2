"""A laptop in the middle of the room, with a phone and terminals on other machines."""

import pytest

from client.laptop import PHONES_PORT
from tests.lan.four_players import AUTO, all_end_alike
from tests.lan.namespaces import PORT
from tests.support.processes import CODE

pytestmark = pytest.mark.long


async def test_a_phone_plays_through_a_laptop_that_others_find_and_that_is_killed(lan):
    names = ("Sam", "Ana", "Bo", "Cy")
    sam, ana, bo, cy = (lan.machine(name, f"192.168.7.{n}") for n, name in enumerate(names, 1))
    sam.plug_in("docker0", "containers", "172.17.0.1")
    laptop = await sam.host("--phones", "--no-seat", "--bots", 2)
    url = laptop.all("listening")[0]["phones"]
    assert url.startswith(f"http://192.168.7.1:{PHONES_PORT}/#")
    phone, guest = await ana.phone(url), await bo.join(*AUTO)
    cards = (await phone.next("waiting"))["cards"]
    watcher = await cy.start("watch", CODE)
    await watcher.next("trick")

    await laptop.kill()
    laptop = await sam.start("resume")
    assert (await laptop.next("listening"))["phones"] == url
    phone.send("")
    assert (await phone.next("back"))["cards"] == cards
    assert await phone.exit() == (0, "")
    await all_end_alike([laptop, guest, watcher])


async def test_without_phones_only_the_table_s_port_is_open(lan):
    sam, bo = lan.machine("Sam", "192.168.7.1"), lan.machine("Bo", "192.168.7.2")
    host, _ = await sam.host("--bots", 2), await bo.join()
    await host.next("deal")
    assert sam.listening_on() == {PORT}
    await bo.host("--phones", code="8-tiger-onion-cloud")
    assert PHONES_PORT in bo.listening_on()
