"""Every screen and phase, each as a way to get there.

`python -m tools.draw_screens FOLDER [NAME...]` draws them all, to be looked at.
"""

from contextlib import asynccontextmanager
from dataclasses import replace
from unittest.mock import patch

from client import PhoneList, PhoneRequest, Seating
from client.phone_list import ListedPhone
from p2p import (
    Awaiting,
    Caught,
    Chair,
    Join,
    Latecomer,
    LobbyChanged,
    Presence,
    Proposed,
    Said,
    Searching,
    SeatsWanted,
    Sighting,
    WentOn,
)
from protocol import Due, Kind
from tests.client.lessons import keys_to
from tests.client.scripted import (
    CHAIRS,
    CHEAT,
    CODE,
    FULL,
    STANDINGS,
    TRANSCRIPT,
    Transcript,
    all_passed,
    asking_to_take_back,
    bidding_again,
    forfeited,
    in_hearts,
    joker_in_hand,
    late_in_the_evening,
    lobby,
    mid_hand,
    second_hand,
    table,
    with_the_rest,
)
from tests.tui import camera
from tests.tui.hands import table_screen_of
from tests.tui.player import running, seated
from tui.screens.connect import ConnectScreen
from tui.screens.home import HomeScreen

SMALL, LARGE = (80, 24), (120, 40)
LONG_NAMES = (
    "WWWWWWWWWWWWWWWW",
    "東京都千代田区丸の内一丁目の山田",
    "Maximiliana-Rosé",
    "[/bad][@click=x]",
)
LOOKS = {
    "dark": {"theme": "dark", "ascii": False},
    "light": {"theme": "light", "ascii": False},
    "ascii": {"theme": "dark", "ascii": True},
}


def at(make, *keys, size=SMALL, **settings):
    @asynccontextmanager
    async def scene(folder):
        async with seated(folder, make(), size, **settings) as player:
            await player.press(*keys)
            yield player

    return scene


PHONES = PhoneList(
    ("192.168.100.200:5200", "10.8.0.2:5200"),
    "Zk3-q9XvT1bLw8Ry",
    "408215",
    (ListedPhone("Ana", True, True), ListedPhone("Bo", False, True)),
)
ON_PHONES = (Chair("Ana", None, True, "Sam"), Chair("Bo", carrier="Sam"), None, CHAIRS[3])


def serving(make, *keys, phones=PHONES, **changes):
    @asynccontextmanager
    async def scene(folder):
        async with seated(folder, make()) as player:
            session = table_screen_of(player).session
            session.state = replace(session.state, phones=phones, **changes)
            session.act = lambda action: None  # Or a real server would replace the list.
            session.changed()
            await player.settle()
            await player.press(*keys)
            yield player

    return scene


def tonight(make, *keys):
    return serving(make, *keys, phones=None, standings=STANDINGS)


def in_the_middle():
    it, sam = table(preset="australian"), Chair("Sam", agreed=True)
    return it.send(LobbyChanged(it.rules, ON_PHONES, None, None, CODE, sam, True))


def from_home(*keys, size=SMALL, **settings):
    @asynccontextmanager
    async def scene(folder):
        with patch("tui.dialogs.settings.login_name", lambda: "Dee"):
            async with running(folder, lambda: HomeScreen(Seating()), size, **settings) as player:
                await player.press(*keys)
                yield player

    return scene


def learning(game, number, *keys, size=SMALL):
    return from_home("l", game[0], *keys_to(game, number), *keys, size=size)


def joining(sightings, *keys):
    async def browse(setup):
        yield sightings

    @asynccontextmanager
    async def scene(folder):
        with patch("tui.screens.join.browse", browse):
            async with running(folder, lambda: ConnectScreen(Join(None), Seating())) as player:
                await player.press(*keys)
                yield player

    return scene


HEARD = (Sighting(7, "Ana", "500", 2, 4, False, ()), Sighting(31, "Bo", "200", 4, 4, True, ()))
CHAT = (Said("Ana", 2, "Lead a trump, partner"), Said("Bo", 1, "No table talk!"))

SCENES = {
    "home": from_home(learnt=()),
    "home-large": from_home(size=LARGE),
    "name": from_home("enter", name=""),
    "settings": from_home("s", "down"),
    "rules-picker": from_home("h", "down", "down", "right", *["down"] * 9),
    "rules-picker-200": from_home("o", "down", "right"),
    "learn": from_home("l"),
    "lesson-opening": learning("500", 1),
    "lesson-auction": learning("500", 3, *"6h"),
    "lesson-kitty": learning("500", 6, *"jd", "enter"),
    "lesson-bower-large": learning("500", 10, size=LARGE),
    "lesson-trump": learning("200", 4),
    "lesson-mistake": learning("200", 12, *"5c", "enter"),
    "lesson-score": learning("500", 20),
    "lesson-finished": learning("200", 20, "enter"),
    "join": joining(HEARD, *"7-map"),
    "join-none-heard": joining(()),
    "join-slip": joining(HEARD, *"7 maple oter lamp", "enter"),
    "lobby-host": at(lambda: lobby(0, CHAIRS, game="200")),
    "lobby-guest": at(lambda: lobby(1, FULL, "australian")),
    "lobby-long-names": at(lambda: lobby(0, tuple(map(Chair, LONG_NAMES)))),
    "lobby-evening": tonight(late_in_the_evening),
    "lobby-waiting": tonight(lambda: late_in_the_evening(None, 1)),
    "lobby-people": tonight(late_in_the_evening, "p"),
    "lobby-rules": tonight(late_in_the_evening, "c"),
    "lobby-evening-phones": serving(late_in_the_evening, standings=STANDINGS),
    "standings": tonight(late_in_the_evening, "n"),
    "result-tonight": tonight(lambda: in_hearts(options={"hands": 1}).finish(), "enter"),
    "searching-unsigned": at(lambda: lobby(1, CHAIRS).send(Searching(has_signed=False))),
    "searching-signed": at(lambda: lobby(1, CHAIRS).send(Searching(has_signed=True))),
    "phones-lobby": serving(in_the_middle, addresses=("192.168.100.200:25500",)),
    "phones-lobby-chairs": serving(in_the_middle, "i"),
    "phones-invited": serving(mid_hand, "i"),
    "phone-asks": serving(
        mid_hand, "g", phones=replace(PHONES, requests=(PhoneRequest("Bo", 47),))
    ),
    "claim": at(with_the_rest),
    "take-back-asked": at(lambda: asking_to_take_back(mid_hand()), "g"),
    "forfeit": at(lambda: forfeited(mid_hand(), 2)),
    "dealing": at(lambda: table().start().send(Awaiting(Due(1, Kind.SHUFFLE)))),
    "auction-500": at(
        lambda: table(preset="australian").deal().moves("bid 6D, bid 6NT, pass, bid 7C"), *"7h"
    ),
    "auction-500-large": at(
        lambda: table().deal().moves("bid 6D, bid 6NT, pass, bid 7C"), *"7h", size=LARGE
    ),
    "auction-200": at(
        lambda: table("200", totals=(40, 120), seat=2).deal().moves("pass, bid 60"), *"70"
    ),
    "re-entry": at(bidding_again, "p"),
    "least-bid": at(lambda: table("200", options={"least-bid": 75}).deal(), *"80"),
    "all-pass": at(lambda: all_passed().until_our_turn(3)),
    "all-pass-reckoning": at(lambda: all_passed().finish()),
    "hundred-point-rule": at(lambda: table("200", totals=(40, 120)).deal(), "p"),
    "no-trump-warning": at(lambda: table().deal(), *"7n", "enter"),
    "kitty-of-five": at(
        lambda: table(preset="american", names=LONG_NAMES).deal().moves("bid 7S, pass, pass, pass"),
        *("left", "enter", "left", "enter", "left"),
    ),
    "discard-confirmed": at(
        lambda: table().deal().moves("bid 7S, pass, pass, pass"), *("left", "enter") * 3
    ),
    "naming-trump": at(
        lambda: table("200", options={"no-trump": "on"}).deal().moves("bid 60, pass, pass, pass"),
        *"nh",
    ),
    "naming-the-joker": at(joker_in_hand, "up"),
    "leading-the-joker": at(joker_in_hand, *"jk", "enter"),
    "play-500": at(mid_hand, "right"),
    "play-500-large": at(lambda: second_hand().send(*CHAT), "right", size=LARGE),
    "play-500-medium": at(mid_hand, "right", size=(100, 30), four_colours=True),
    "play-200": at(lambda: table("200").deal().moves("pass, bid 65, pass, pass").until_our_turn(3)),
    "play-long-names": at(lambda: mid_hand(names=LONG_NAMES, bots=(2,))),
    "trick-won": at(lambda: in_hearts().until(lambda s: s.hand.tricks)),
    "open-misere": at(
        lambda: (
            table(preset="australian")
            .deal()
            .moves("pass, bid open-misere, pass, pass, *, play 9H")
            .until_our_turn(1)
        )
    ),
    "guided": at(lambda: table(code=None, bots=(1, 2, 3)).deal(), learnt=()),
    "watching": at(lambda: in_hearts(seat=None).moves("*, *")),
    "watching-long-names": at(
        lambda: (
            in_hearts(seat=None, names=LONG_NAMES)
            .finish(is_replayed=True)
            .deal()
            .moves("bid 7C, pass, pass, pass, *")
        ),
        "s",
    ),
    "away": at(lambda: mid_hand().send(Presence(frozenset({1}), frozenset()))),
    "seats": at(
        lambda: mid_hand().send(
            Presence(frozenset({1}), frozenset()), SeatsWanted((Latecomer("Eve", b"e"),))
        ),
        "g",
    ),
    "proposal": at(
        lambda: mid_hand().send(
            Proposed("Ana", ((1, Chair("Robin", "easy")),), False, ("Dee",), True)
        )
    ),
    "went-on": at(
        lambda: mid_hand().send(
            Presence(frozenset({1, 2}), frozenset({1, 2})), WentOn((1, 2), False)
        ),
        "g",
    ),
    "caught": at(lambda: mid_hand().send(Caught(CHEAT, "Bo", None, Transcript(TRANSCRIPT)))),
    "chat": at(lambda: mid_hand().send(*CHAT), "t", *"Sorry"),
    "last-trick": at(mid_hand, "l"),
    "scores": at(second_hand, "s"),
    "rules": at(mid_hand, "?"),
    "fairness": at(lambda: mid_hand(bots=(3,)), "f"),
    "menu": at(mid_hand, "escape"),
    "quitting": at(mid_hand, "ctrl+c"),
    "reckoning": at(lambda: in_hearts().finish()),
    "reckoning-large": at(lambda: second_hand().finish(), size=LARGE),
    "reckoning-200": at(
        lambda: (
            table("200", "kitty", totals=(120, 60), names=LONG_NAMES)
            .deal()
            .moves("pass, bid 65, pass, pass")
            .finish()
        )
    ),
    "result": at(lambda: in_hearts(options={"hands": 1}).finish(), "enter"),
    "too-small": at(mid_hand, size=(60, 18)),
}


async def in_each_look(name, folder, looks=LOOKS):
    async with SCENES[name](folder) as player:
        for widget in player.app.screen.query("Input"):
            widget.cursor_blink = False
        pictures = {}
        for look in sorted(looks, key=lambda look: LOOKS[look]["theme"]):  # Each theme once.
            player.app.change_settings(**LOOKS[look])
            await player.settle()  # Once for the theme, and once for the styles that follow it.
            await player.settle()
            pictures[look] = camera.cells(player.app)
        return {look: pictures[look] for look in looks}
