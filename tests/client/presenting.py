"""A presenter at a scripted table, and the buttons of its display."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import fields, is_dataclass, replace

from client import Tone
from client.display.presenter import Presenter
from tests.client.scripted import session_at


def walk(value):
    """It, and all that is in it."""
    yield value
    if is_dataclass(value):
        value = [getattr(value, field.name) for field in fields(value)]
    if type(value) in (tuple, list):
        for each in value:
            yield from walk(each)


class Person:
    """Someone on a phone."""

    def __init__(self, session, table):
        self.session, self.table, self.has_left = session, table, False
        self.changed = asyncio.Event()
        self.presenter = Presenter(session, self.changed.set, self._leave)

    def _leave(self):
        self.has_left = True

    @property
    def display(self):
        return self.presenter.display()

    def ids(self, label):
        parts = (part for part in walk(self.display) if hasattr(part, "id"))
        return [part.id for part in parts if str(getattr(part, "label", "")) == label]

    async def press(self, *labels):
        """Each is a button's label, a card's notation, or else an id."""
        for label in labels:
            held = [each.id for each in self.display.hand if str(each.card) == label]
            self.presenter.press([*held, *self.ids(label), label][0])
            await self.settle()

    async def settle(self):
        """At the instant speed nothing waits for a clock, so a quiet round of the loop is final."""
        for _ in range(1000):
            self.changed.clear()
            for _ in range(3):
                await asyncio.sleep(0)
            if not self.changed.is_set():
                return
        raise AssertionError("The display never settled")


@asynccontextmanager
async def person_at(table, folder):
    async with session_at(table, folder) as session:
        session.state = replace(session.state, carrier="Dee")
        person = Person(session, table)
        running = asyncio.create_task(person.presenter.run())
        try:
            await person.settle()
            yield person
        finally:
            running.cancel()
            await asyncio.wait([running])
            assert running.cancelled(), running.exception()


def main_button(display):
    return next((b for b in display.prompt.buttons if b.tone is Tone.STRONG), None)
