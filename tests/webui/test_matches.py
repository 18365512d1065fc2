"""Whole matches: real `cardpeer` processes, the real group, and phones in a real browser."""

import asyncio
import contextlib
from pathlib import Path

import pytest

from archive import Home, audit_file
from client import Preferences
from tests.support.browser import SIDEWAYS, SMALLEST, USUAL, button
from tests.support.processes import CODE, run
from tests.support.scanner import scan
from tests.webui.laptop_screen import LaptopScreen
from tests.webui.people import Party
from tests.webui.sightings import Sightings

pytestmark = pytest.mark.long

ANY_PORTS = ("--port", 0, "--phones", "--phones-port", 0)
AUTO = ("--auto", "easy")
PEOPLE = {"Ana": USUAL, "Ben": SMALLEST, "Cy": SIDEWAYS, "Di": (360, 740)}
WAY_IN = r"(127\.0\.0\.1:\d+) +PIN (\d{3} \d{3})"


class Night:
    """One laptop and the phones that it carries, with every card that each was shown."""

    def __init__(self, folder, phones, cleanup):
        self.env, self.home = {"CARDPEER_HOME": folder}, Home.at(folder)
        self.party, self._cleanup = Party(phones), cleanup
        self.on_screen, self.sent = Sightings(self.home), {}
        Preferences(self.home).change(speed="instant")

    def open_laptop(self, *arguments):
        screen = LaptopScreen(*arguments, watch=self.on_screen.of_frame, **self.env)
        self._cleanup.callback(screen.close)
        return screen

    async def person(self, name, motion="reduce"):
        """Moving cards is most of a browser's work, so few phones do it."""
        self.sent[name] = sent = Sightings(self.home)
        return await self.party.add(name, PEOPLE[name], sent.of_message, reduced_motion=motion)

    async def play_until_mid_hand(self, cards_left=None):
        """Gives whose turn it is, once every phone shows that moment. Nothing moves until they do.

        With no number it is in the first trick, since a bot may claim the rest straight after.
        """

        def is_there(person):
            return len(person.held) <= cards_left if cards_left else last_played(person.display)

        mover = await self.party.play(until=is_there)
        for person in self.party.people:
            await person.until(lambda d: last_played(d) == last_played(mover.display))
        return mover

    @contextlib.asynccontextmanager
    async def coming_back(self, *people):
        """Afterwards, on a new socket and with nothing typed, each has the cards that they had."""
        before = [(person.sockets, await person.cards_on_screen()) for person in people]
        yield
        for person, (sockets, cards) in zip(people, before, strict=True):
            assert len(cards) > 1
            await person.until(lambda _, p=person, s=sockets: p.sockets > s)
            await person.until(lambda _, p=person, c=cards: p.held == c)
            await person.hand.first.wait_for()
            assert await person.cards_on_screen() == cards

    async def see_results(self):
        for person in self.party.people:
            await button(person.page, "On to the result").tap()
            await person.page.get_by_role("region", name="Result").get_by_text("valid").wait_for()

    def check(self, path, address):
        """Gives the audit."""
        report, transcript = audit_file(path), path.read_bytes()
        assert report.verdict == "valid"
        opened = report.hands[0].face_up
        for person in self.party.people:
            assert (person.complaints, person.origins) == ([], {address})
            seat, sent = report.terms.names.index(person.name), self.sent[person.name]
            assert sent.hidden_from(seat, transcript, opened) == set()
            # The same record does convict, if it is taken for the partner's.
            assert sent.hidden_from((seat + 2) % 4, transcript, opened) >= dealt(opened, seat)
        return report

    def check_screen(self, seat, path, report):
        transcript, opened = path.read_bytes(), report.hands[0].face_up
        assert self.on_screen.hidden_from(seat, transcript, opened) == set()
        first_trick = {str(card) for _, card in opened.state.hand.tricks[0].plays}
        assert self.on_screen.all(transcript, opened) >= first_trick
        if seat is not None:
            assert self.on_screen.hidden_from(None, transcript, opened) >= dealt(opened, seat)


def last_played(display):
    table = display["table"]
    return table and [each["card"]["code"] for each in table["trick"] or table["lastTrick"]]


def dealt(opened, seat):
    return set(map(str, opened.dealt[seat]))


@pytest.fixture
async def night(tmp_path, phones):
    with contextlib.ExitStack() as cleanup:
        yield Night(tmp_path / "laptop", phones, cleanup)


async def kill(screen, people):
    for person in people:
        person.is_cut_off = True
    screen.close()
    for person in people:
        await person.page.get_by_text("Reconnecting").wait_for()


async def test_four_phones_play_200_through_a_killed_laptop_and_save_the_transcript(
    night, tmp_path
):
    hosting = ("host", "200", "--rule", "hands=1", "--name", "Sam", "--no-seat")
    screen = night.open_laptop(*hosting, *ANY_PORTS)
    address, pin = (await screen.until(WAY_IN)).groups()
    url = scan(screen.lines)
    people = [await night.person(name) for name in PEOPLE]
    await people[0].type_in(address, pin)
    for person in people[1:]:
        await person.scan(url)
    await night.party.agree()

    await night.play_until_mid_hand(cards_left=6)
    async with night.coming_back(*people):
        await kill(screen, people)
        screen = night.open_laptop("resume")
    await night.party.play()
    await night.see_results()

    async with people[1].page.expect_download() as download:
        await button(people[1].page, "Save the transcript").tap()
    saved = tmp_path / (await download.value).suggested_filename
    await (await download.value).save_as(saved)
    assert {path.read_bytes() for path in night.home.transcripts.glob("*-seat?.cardpeer")} == {
        saved.read_bytes()
    }
    audited = await asyncio.to_thread(run, "audit", saved)
    assert audited.returncode == 0 and "Sam's laptop" in audited.stdout
    night.check_screen(None, saved, night.check(saved, address))


async def test_four_phones_play_500_through_a_reload_and_a_closed_tab_and_keep_the_result(
    night, players
):
    hosting = ("host", "500", "--rule", "hands=1", "--no-seat")
    laptop = await players.start(*hosting, *ANY_PORTS, **night.env)
    url = (await laptop.next("listening"))["phones"]
    ending = asyncio.create_task(laptop.exit())
    people = [await night.person(name) for name in PEOPLE]
    for person in people:
        await person.scan(url)
    await night.party.agree()

    async with night.coming_back(person := await night.play_until_mid_hand(cards_left=9)):
        await person.page.reload()
    async with night.coming_back(person := await night.play_until_mid_hand(cards_left=7)):
        await person.reopen_tab()
    for person in people:
        person.is_cut_off = True
    await night.party.play()

    assert await ending == (0, "")
    for person in people:
        await person.page.get_by_role("region", name="Result").get_by_text("valid").wait_for()
        await person.page.get_by_role("status").get_by_text("The match is over").wait_for()
    night.check(Path(laptop.events[-1]["transcript"]), url.split("/")[2])


async def test_two_phones_play_200_with_two_terminals_through_lost_wi_fi(night, players):
    hosting = ("host", "200", "--rule", "hands=1", "--name", "Sam", "--code", CODE)
    screen = night.open_laptop(*hosting, *AUTO, *ANY_PORTS)
    address = (await screen.until(WAY_IN))[1]
    url = scan(screen.lines)
    screen.press("i")
    guest = await players.join((await screen.until(r"--at (\S+:\d+)"))[1], *AUTO)
    ending = asyncio.create_task(guest.exit())
    people = [await night.person(name) for name in ("Ana", "Ben")]
    for person in people:
        await person.scan(url)
    await night.party.agree()

    person = await night.play_until_mid_hand()
    (other,) = set(people) - {person}
    async with night.coming_back(person):
        person.is_cut_off = True
        await person.page.context.set_offline(True)
        await person.page.get_by_text("Reconnecting").wait_for()
        await screen.until(f"{person.name} is away")
        await other.page.get_by_text(f"{person.name} is away").first.wait_for()
        await person.page.context.set_offline(False)
    await night.party.play()
    await night.see_results()

    assert await ending == (0, "")
    assert len(guest.all("away")) == len(guest.all("back")) == 1
    report = night.check(path := Path(guest.events[-1]["transcript"]), address)
    night.check_screen(report.terms.names.index("Sam"), path, report)


async def test_two_phones_play_500_with_two_terminals_through_a_guest_that_is_killed(
    night, players
):
    # A bot's misère could be over before there is a middle of the hand.
    host, at = await players.host("500", "--rule", "hands=1", "--rule", "misere=off", *AUTO)
    ending = asyncio.create_task(host.exit())
    screen = night.open_laptop("join", CODE, "--at", at, "--name", "Gil", *AUTO, *ANY_PORTS)
    address = (await screen.until(WAY_IN))[1]
    url = scan(screen.lines)
    people = [await night.person("Ana", motion="no-preference"), await night.person("Cy")]
    for person in people:
        await person.scan(url)
    await night.party.agree()
    await screen.until("(?s)Cy.*Agree and play")
    screen.press("a")

    await night.play_until_mid_hand()
    async with night.coming_back(*people):
        await kill(screen, people)
        night.open_laptop("resume", *AUTO)
    await night.party.play()
    await night.see_results()

    assert await ending == (0, "")
    report = night.check(path := Path(host.events[-1]["transcript"]), address)
    night.check_screen(report.terms.names.index("Gil"), path, report)
