"""Every phase of the page, each as a way to get there.

`python -m tools.draw_pages FOLDER [NAME...]` draws them all, to be looked at.
"""

from collections.abc import Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass

from client import fairness
from p2p import Awaiting, Caught, Chair, Presence, Proposed, Said, Searching
from protocol import Due, Kind
from tests.client.lessons import presses_to
from tests.client.scripted import (
    CHAIRS,
    CHEAT,
    FULL,
    STANDINGS,
    TRANSCRIPT,
    all_passed,
    bidding_again,
    in_hearts,
    joker_in_hand,
    late_in_the_evening,
    lobby,
    mid_hand,
    second_hand,
    table,
)
from tests.support.browser import button, still
from tests.webui.scripted_laptop import laptop_at

LONG_NAMES = (
    "WWWWWWWWWWWWWWWW",
    "<img src=x onX=>",
    "Maximiliana-Rosé",
    "<b>Bartholomew",
)
CHAT = (Said("Ana", 2, "Lead a trump, partner"), Said("Dee", 0, "No table talk!"))
ON_PHONES = (Chair("Ana", agreed=True), Chair("Dee", carrier="Ana"), *FULL[2:])
ASK_NAME = {
    "type": "name",
    "key": "k",
    "carrier": "Ana",
    "trust": fairness.trust("Ana"),
    "away": [],
    "error": "",
}


@dataclass
class Phase:
    table: Callable = table
    presses: tuple[str, ...] = ()
    """Made on the laptop, as `Person.press` takes them."""
    opens: str = ""
    """An item of the page's menu."""
    greeting: dict | None = None
    is_guided: bool = False
    has_standings: bool = False
    caught_up: int | None = None
    """Per cent."""


def with_fifteen_cards(**how):
    return table(preset="american", **how).deal().moves("bid 7S, pass, pass, pass")


def bidding():
    return table(preset="australian").deal().moves("bid 6D, bid 6NT, pass, bid 7C")


def open_misere():
    dealt = table(preset="australian").deal()
    return dealt.moves("pass, bid open-misere, pass, pass, *, play 9H").until_our_turn(1)


def proposing():
    proposal = Proposed("Ana", ((1, Chair("Robin", "easy")),), False, ("Dee",), True)
    return mid_hand().send(Presence(frozenset({1}), frozenset()), proposal)


def learning(game, *presses):
    return Phase(lambda: lobby(1, CHAIRS), (f"Learn {game}", *presses))


PHASES = {
    "pin": Phase(greeting={"type": "pin", "error": "That is not the PIN."}),
    "name": Phase(greeting=ASK_NAME | {"away": ["Bo"]}),
    "waiting": Phase(greeting={"type": "waiting", "text": "Asking the laptop to let you in."}),
    "replaced": Phase(greeting={"type": "replaced"}),
    "lobby": Phase(lambda: lobby(1, ON_PHONES, "australian")),
    "lobby-evening": Phase(lambda: late_in_the_evening(2), has_standings=True),
    "lobby-waiting": Phase(lambda: late_in_the_evening(None, 1), has_standings=True),
    "result-tonight": Phase(
        lambda: in_hearts(options={"hands": 1}).finish(), ("On to the result",), has_standings=True
    ),
    "lobby-long-names": Phase(lambda: lobby(0, tuple(map(Chair, LONG_NAMES)), game="200")),
    "lesson-opening": learning("500"),
    "lesson-auction": learning("500", *presses_to("500", 3), "6H", "Bid 6H"),
    "lesson-kitty": learning("500", *presses_to("500", 6), "JD"),
    "lesson-trump": learning("200", *presses_to("200", 4)),
    "lesson-play": learning("200", *presses_to("200", 12), "5C", "Play 5C"),
    "lesson-score": learning("500", *presses_to("500", 20)),
    "searching": Phase(lambda: lobby(1, CHAIRS).send(Searching(has_signed=False))),
    "catching-up": Phase(lambda: table(seat=None), caught_up=40),
    "catching-up-in-play": Phase(lambda: in_hearts(seat=None), caught_up=70),
    "dealing": Phase(lambda: table().start().send(Awaiting(Due(1, Kind.SHUFFLE)))),
    "auction-500": Phase(bidding, ("7H",)),
    "auction-guided": Phase(lambda: table(preset="australian").deal(), is_guided=True),
    "auction-200": Phase(
        lambda: table("200", totals=(40, 120), seat=2).deal().moves("pass, bid 60"), ("70",)
    ),
    "re-entry": Phase(lambda: bidding_again(names=LONG_NAMES), ("Pass",)),
    "least-bid": Phase(lambda: table("200", options={"least-bid": 75}).deal()),
    "all-pass": Phase(lambda: all_passed().until_our_turn(3)),
    "all-pass-score": Phase(lambda: all_passed().finish()),
    "auction-waiting": Phase(lambda: table(names=LONG_NAMES).deal().moves("bid 6D, pass")),
    "no-trump-warning": Phase(lambda: table().deal(), ("7NT", "Bid 7NT")),
    "kitty-of-five": Phase(lambda: with_fifteen_cards(names=LONG_NAMES), ("AD", "9C")),
    "kitty-guided": Phase(with_fifteen_cards, is_guided=True),
    "naming-trump": Phase(
        lambda: table("200", options={"no-trump": "on"}).deal().moves("bid 60, pass, pass, pass"),
        ("Hearts",),
    ),
    "leading-the-joker": Phase(joker_in_hand, ("JK", "Lead JK", "Clubs")),
    "play-500": Phase(lambda: second_hand().send(*CHAT)),
    "play-200": Phase(
        lambda: table("200").deal().moves("pass, bid 65, pass, pass").until_our_turn(3)
    ),
    "play-long-names": Phase(lambda: mid_hand(names=LONG_NAMES, bots=(2,))),
    "trick-won": Phase(lambda: in_hearts().until(lambda s: s.hand.tricks)),
    "open-misere": Phase(open_misere),
    "watching": Phase(lambda: in_hearts(seat=None).moves("*, *, *, *, *, *, *").send(*CHAT)),
    "watching-auction": Phase(lambda: table(seat=None, names=LONG_NAMES).deal().moves("bid 7C")),
    "proposal": Phase(proposing),
    "seats": Phase(proposing, opens="Seats"),
    "caught": Phase(lambda: mid_hand().send(Caught(CHEAT, "Bo", None, TRANSCRIPT))),
    "menu": Phase(mid_hand, opens="Menu"),
    "chat": Phase(lambda: mid_hand().send(*CHAT), opens="Chat"),
    "last-trick": Phase(mid_hand, opens="Last trick"),
    "sheet": Phase(second_hand, opens="Score sheet"),
    "rules": Phase(mid_hand, opens="Rules"),
    "fairness": Phase(lambda: mid_hand(bots=(3,)), opens="Is it fair?"),
    "settings": Phase(mid_hand, opens="Settings"),
    "leaving": Phase(mid_hand, ("Leave",)),
    "score": Phase(lambda: second_hand().finish()),
    "score-200": Phase(
        lambda: (
            table("200", "kitty", totals=(120, 60), names=LONG_NAMES)
            .deal()
            .moves("pass, bid 65, pass, pass")
            .finish()
        )
    ),
    "result": Phase(
        lambda: in_hearts(options={"hands": 1}, seat=1).finish(), ("On to the result",)
    ),
}


@asynccontextmanager
async def at_phase(name, phones, folder, size, **options):
    """Yields the page and its laptop."""
    phase = PHASES[name]
    async with laptop_at(phase.table(), folder, phase.greeting) as laptop:
        await laptop.person.press(*phase.presses)
        if phase.has_standings:
            laptop.person.session._show_standings(STANDINGS)
        laptop.person.session.catching_up.percent = phase.caught_up
        laptop.person.session.changed()
        guide = {"name": "cardpeer.guide", "value": "on" if phase.is_guided else "off"}
        storage = {"origins": [{"origin": laptop.url.rstrip("/"), "localStorage": [guide]}]}
        page = await phones.open(laptop.url, size, storage_state=storage, **options)
        try:
            await page.locator("#top button, #entry button").first.wait_for()
            if phase.opens:
                await button(page, "Menu").tap()
            if phase.opens not in ("", "Menu"):
                await button(page.get_by_role("dialog"), phase.opens).tap()
            await still(page)
            yield page, laptop
        finally:
            await page.context.close()


async def resize(page, size):
    await page.set_viewport_size({"width": size[0], "height": size[1]})
    # The page redraws in the frame that follows.
    await page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    await still(page)
