"""From an intent to a farewell."""

import asyncio
from dataclasses import replace

from archive import Home
from p2p import Intent, TableError
from protocol import MAX_NAME, made_plain
from tui.plain.console import Console
from tui.plain.joining import ask, open_asking
from tui.plain.sitting import PlainSitting
from tui.seating import Farewell, Seating
from tui.settings import Preferences
from tui.table.news import farewell
from tui.table.visit import Visit, login_name, needs_name, remembered_name


class _Stay:
    """Keeps hold of the visit, so that even Ctrl-C is followed by how to resume."""

    visit: Visit | None = None

    async def run(self, console: Console, home: Home, intent: Intent, seating: Seating) -> None:
        preferences = Preferences(home)
        settings = preferences.now
        name = seating.name or remembered_name(settings)
        if not name and needs_name(intent) and console.is_terminal:
            name = made_plain(await ask(console, "What shall we call you?"), MAX_NAME)
            preferences.change(name=name)
        console.say(preferences.take_trouble() or "")
        self.visit = visit = Visit(preferences, name or login_name(), seating, console.is_terminal)
        try:
            company = await open_asking(console, visit, intent)
            console.say(preferences.take_trouble() or "")
            rings = settings.rings(company.is_alone)
            await PlainSitting(console, company, visit.adviser, rings).run()
        finally:
            await visit.close()


def play(home: Home, intent: Intent, seating: Seating) -> Farewell:
    stay, is_interrupted = _Stay(), False
    try:
        asyncio.run(stay.run(Console(), home, intent, seating))
    except TableError as error:
        return Farewell(str(error), has_failed=True)
    except KeyboardInterrupt:
        is_interrupted = True
    company = stay.visit and stay.visit.company
    return replace(farewell(company) if company else Farewell(), is_interrupted=is_interrupted)
