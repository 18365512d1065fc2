"""People who play on phones, in a real browser, by tapping what a screen reader would name."""

import asyncio
import json
import re
from urllib.parse import urlsplit

from tests.support.browser import button
from tests.support.processes import PATIENCE

_NO_LAPTOP = re.compile(r"WebSocket connection to 'ws://127\.0\.0\.1:\d+/socket' failed")


def spoken(words):
    return "".join(part if isinstance(part, str) else part["name"] for part in words)


class Party:
    def __init__(self, phones):
        self.people, self._phones = [], phones
        self.news = asyncio.Event()

    async def add(self, name, size, watch=lambda message: None, **options):
        """Someone with a blank tab. `watch` is given each message that their phone is sent."""
        page = await self._phones.open("about:blank", size, **options)
        self.people.append(person := Person(name, page, self, watch))
        return person

    async def until(self, is_so):
        try:
            async with asyncio.timeout(PATIENCE):
                while not (found := is_so()):
                    self.news.clear()
                    await self.news.wait()
        except TimeoutError:
            pages = [await each.page.locator("body").aria_snapshot() for each in self.people]
            raise AssertionError("\n\n".join(pages)) from None
        return found

    async def agree(self):
        """Once every chair is taken, since a newcomer voids what was agreed."""
        for person in self.people:
            await person.until(
                lambda d: d["lobby"] and all(c["name"] for c in d["lobby"]["chairs"])
            )
        for person in self.people:
            await button(person.page, "Agree and play").tap()

    async def next_to_move(self):
        """None once all are at the last hand's score, or past it."""

        def who():
            wanted = (each for each in self.people if each.is_wanted)
            return next(wanted, None) or all(each.has_finished for each in self.people)

        return None if (found := await self.until(who)) is True else found

    async def play(self, until=lambda person: False):
        """To the last score, or until that is so of the person whose turn it is, who is given."""
        for _ in range(500):
            if (person := await self.next_to_move()) is None or until(person):
                return person
            await person.move()
        raise AssertionError("the match never ended")


class Person:
    def __init__(self, name, page, party, watch):
        self.name, self._party, self._watch = name, party, watch
        self.display, self.sockets = {}, 0
        """What the latest socket has been sent. It tells where to look, as the bell would."""
        self.origins, self.complaints = set(), []
        self.is_cut_off = False
        """Set it before the laptop goes: the browser reports each try to reach it as an error."""
        page.context.on("request", lambda request: self._note(request.url))
        page.context.on("console", self._hear_console)
        self._look_at(page)

    def _look_at(self, page):
        self.page = page
        page.on("websocket", self._listen)

    def _note(self, url):
        self.origins.add(urlsplit(url.removeprefix("blob:")).netloc)

    def _hear_console(self, message):
        is_excused = self.is_cut_off and _NO_LAPTOP.match(message.text)
        if message.type in ("error", "warning") and not is_excused:
            self.complaints.append(message.text)

    def _listen(self, socket):
        self._note(socket.url)
        display = {}

        def hear(frame):
            self._watch(message := json.loads(frame))
            if changes := message.get("changes"):
                self.sockets += not display
                display.update(changes)
                self.display = dict(display)
                self._party.news.set()

        socket.on("framereceived", hear)

    async def until(self, is_so):
        return await self._party.until(lambda: self.display and is_so(self.display))

    # Getting in, and back in

    async def scan(self, url):
        await self.page.goto(url)
        await self._give_name()

    async def type_in(self, address, pin):
        await self.page.goto(f"http://{address}")
        await self.page.get_by_role("textbox", name="PIN").fill(pin)
        await button(self.page, "Join").tap()
        await self._give_name()

    async def _give_name(self):
        await self.page.get_by_role("textbox", name="Your name").fill(self.name)
        await button(self.page, "Play").tap()
        await self.until(lambda display: display["lobby"])

    async def reopen_tab(self):
        """At the address in the browser's history, which has no key in it."""
        url, context = self.page.url, self.page.context
        assert "#" not in url
        await self.page.close()
        self._look_at(await context.new_page())
        await self.page.goto(url)

    # What they see

    @property
    def held(self):
        return [each["card"]["name"] for each in self.display["hand"]]

    @property
    def hand(self):
        return self.page.get_by_role("group", name="Your cards").get_by_role("button")

    async def cards_on_screen(self):
        names = await self.hand.evaluate_all("(all) => all.map((each) => each.ariaLabel)")
        return [name.partition(",")[0] for name in names]

    @property
    def main_button(self):
        """They never claim, so that there is a middle of the hand to lose a socket in."""
        buttons = [b for b in self.display["prompt"]["buttons"] if b["label"] != "Claim the rest"]
        return next((each for each in buttons if each["tone"] == "strong"), None)

    @property
    def has_finished(self):
        if self.display["score"]:
            return self.main_button["label"] == "On to the result"
        return bool(self.display["result"])

    @property
    def is_wanted(self):
        if self.display["score"]:
            return not self.has_finished
        has_choice = len(self.held) > 1  # The last card plays itself.
        return bool(self.display["table"] and self.display["call"] and has_choice)

    # What they do

    async def move(self):
        await self.choose()
        await self.confirm()

    async def choose(self):
        """The lowest bid if nobody has bid, and otherwise the first thing that is allowed."""
        for _ in range(10):
            if self.main_button:
                return
            await self._tap_choice()
        raise AssertionError(f"nothing can be confirmed: {self.display}")

    async def confirm(self):
        """Returns once the table has taken the move."""
        main, call = self.main_button, self.display["call"]
        is_move = not self.display["score"]
        await button(self.page, spoken(main["label"])).tap()
        await self.until(lambda d: self.main_button != main)
        if is_move and not self.display["picker"]:
            await self.until(lambda d: d["call"] != call or d["picker"])

    async def _tap_choice(self):
        picker, hand = self.display["picker"], self.display["hand"]
        cells = [cell for row in picker["rows"] for cell in row] if picker else []
        if picker and picker["isAuction"]:
            is_bid = any(cell["isStanding"] for cell in cells)
            cells = [cell for cell in cells if (cell["label"] == "Pass") == is_bid]
        if cells:
            group, name = picker["title"], spoken(_first_open(cells)["label"])
        else:
            # The last card is the one that no other covers.
            group, name = "Your cards", _first_open(hand[::-1])["card"]["name"]
        choices = self.page.get_by_role("group", name=spoken(group), exact=True)
        await tap_what_shows(choices.get_by_role("button", name=re.compile(f"^{name}(,|$)")))
        await self.until(lambda d: (d["picker"], d["hand"]) != (picker, hand))


def _first_open(choices):
    return next(each for each in choices if not each["isFaded"] and not each["isChosen"])


async def tap_what_shows(choice):
    """A card's middle may lie under its neighbour, so a person taps the corner with the index."""
    await choice.tap(position={"x": 16, "y": 20})
