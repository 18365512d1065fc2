"""Four phones in a real browser, on a laptop with no seat that runs its real screen."""

import asyncio
import contextlib
from pathlib import Path
from statistics import median

from tests.support import browser
from tests.support.scanner import scan
from tests.support.tables import NAMES
from tests.webui.laptop_screen import LaptopScreen
from tests.webui.people import Party
from tools.benchmarks import carrying
from tools.benchmarks.figures import Figure, peak_megabytes
from tools.benchmarks.waiting import cpu_seconds

HOSTING = "host 500 --rule hands=1 --name Sam --no-seat --port 0 --phones --phones-port 0"
BEFORE_A_CARD, BEFORE_A_LEAD = 0.6, 1.6
"""Seconds. A quicker player's card would wait its turn behind the pauses for following play."""

STOPWATCH = """() => {
    const times = (window.times = { tapped: 0, built: {}, drawn: {} });
    addEventListener("pointerup", () => (times.tapped = Date.now()), true);
    new MutationObserver(() => {
        for (const card of document.querySelectorAll("[aria-label=Trick] > [role=img]")) {
            const name = card.ariaLabel.split(/[:,] /)[1];
            if (name in times.built) continue;
            times.built[name] = Date.now();
            requestAnimationFrame(() => setTimeout(() => (times.drawn[name] = Date.now())));
        }
    }).observe(document.body, { childList: true, subtree: true });
}"""
LOADED = """() => ["navigation", "resource"]
    .flatMap((kind) => performance.getEntriesByType(kind))
    .map((each) => [each.transferSize, each.decodedBodySize])"""


async def first_visit(person, url):
    await person.scan(url)
    sent, unpacked = map(sum, zip(*await person.page.evaluate(LOADED), strict=True))
    return [
        Figure("a first visit, KB with headers", sent / 1000, 150),
        Figure("the same, unpacked", unpacked / 1000),
    ]


async def taps(party, laptop):
    """Plays the match."""
    for person in party.people:
        await person.page.evaluate(STOPWATCH)
    tapped, costs = [], []
    while person := await party.next_to_move():
        await person.choose()
        held, table = set(person.held), person.display["table"]
        is_lead = table and len(table["trick"]) in (0, 4)
        await asyncio.sleep(BEFORE_A_LEAD if is_lead else BEFORE_A_CARD)
        before = cpu_seconds(laptop)
        await person.confirm()
        await asyncio.sleep(BEFORE_A_CARD / 2)  # Driving the browser would take a core from it.
        if len(played := held - set(person.held)) == 1:
            costs.append(cpu_seconds(laptop) - before)
            tapped.append((person, *played, await person.page.evaluate("times.tapped")))
    times = {person: await person.page.evaluate("times") for person in party.people}

    def delay(until):
        return median(
            max(times[other][until][card] for other in party.people if other is not person) - at
            for person, card, at in tapped
        )

    return [
        Figure("a tap, until the other three have drawn it, median ms", delay("drawn"), 100),
        Figure("the same, until their pages hold it, before painting", delay("built")),
        Figure("the laptop's CPU for a card, median ms", 1000 * median(costs)),
    ]


def children_of(pid):
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [int(child) for each in lists for child in each.read_text(encoding="utf-8").split()]


async def ask_for_a_hint(person):
    """That starts the process in which bots search."""
    await browser.button(person.page, "Hint").tap()
    await person.until(lambda _: person.main_button)


async def evening(folder):
    async with browser.phones() as phones:
        with contextlib.closing(LaptopScreen(*HOSTING.split(), CARDPEER_HOME=folder)) as screen:
            await screen.until("PIN")
            url, party = scan(screen.lines), Party(phones)
            screen.stop_drawing()
            people = [await party.add(name, browser.USUAL) for name in NAMES]
            figures = await first_visit(people[0], url)
            for person in people[1:]:
                await person.scan(url)
            await party.agree()
            await ask_for_a_hint(await party.play(until=lambda person: len(person.held) > 10))
            figures += await taps(party, pid := screen.process.pid)
            outside = set().union(*(person.origins for person in people)) - {url.split("/")[2]}
            own, workers = peak_megabytes(pid), children_of(pid)
            assert workers
            together = own + sum(map(peak_megabytes, workers))
            return [
                *figures,
                Figure("other origins asked for anything", len(outside), 0),
                Figure("a laptop on screen with four phones, peak MB", own, 150),
                Figure("the same with the bots' process, shared pages twice", together, 150),
            ]


def measure_phones(folder):
    yield from asyncio.run(evening(folder / "evening"))
    yield from carrying.measure_deal(folder)
