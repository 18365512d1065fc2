import asyncio
import subprocess
import sys

import pytest

from engine import Text, choose_rules, parse_card, parse_move
from p2p import LobbyChanged, Presence, Said, Searching, WentOn
from protocol import TableOptions
from tests.client.scripted import (
    CODE,
    FULL,
    all_passed,
    in_hearts,
    late_in_the_evening,
    lobby,
    mid_hand,
    session_at,
    table,
)
from tui.plain.commands import PlainTable
from tui.plain.console import Console, spoken


class Typist(Console):
    """Types each line once the table has said all that it has to say."""

    def __init__(self, table, lines):
        super().__init__()
        self.is_terminal, self.heard = True, ""
        self._table, self._lines = table, iter(lines)

    def write(self, text):
        self.heard += f"{text}\n"

    async def read(self):
        while not self._table._updates.empty():
            await asyncio.sleep(0)
        return next(self._lines, None)


@pytest.fixture
def heard(tmp_path):
    async def play(it, lines, **settings):
        typist = Typist(it, lines)
        async with session_at(it, tmp_path, bell="never", **settings) as session:
            await PlainTable(typist, session).run()
        return typist.heard

    return play


@pytest.mark.parametrize(
    ("game", "preset", "bid"), [("500", "american", "7s"), ("200", "kitty", "60")]
)
async def test_a_hand_is_played_in_words_with_no_symbol_to_stumble_on(game, preset, bid, heard):
    it = table(game, preset, {"hands": 1}).deal()
    it.others_answer = True

    def lines():
        yield bid
        yield from (str(it.plainest()), "yes")
        while it.hand.state.turn is not None:
            yield from ("table", "hand", "last", str(it.plainest().card))
        yield from ("score", "cards", "fair", "rules", "help")

    text = await heard(it, lines())
    assert it.hand.state.winner is not None and "win the match" in text and "valid" in text
    assert text.replace("è", "e").isascii() and "not your turn" not in text


async def test_a_turn_says_what_can_be_played_and_why_not_the_rest(heard):
    it = mid_hand()
    text = await heard(it, ["AD", "\x1b[2Jrubbish", "q s", "js"])
    assert "Cy plays the 8 of spades." in text
    assert "Your turn: follow spades. You can play spades: queen, jack." in text
    assert "You must follow spades." in text and "is not a move" in text and "\x1b" not in text
    assert it.made == [parse_move("play QS")] and "It is not your turn" in text


async def test_the_cards_that_can_be_played_are_said_in_the_chosen_order(heard):
    assert "You can play spades: jack, queen." in await heard(mid_hand(), [], sort="low to high")


async def test_no_trump_without_the_joker_is_queried(heard):
    it = table().deal()
    assert "joker" in await heard(it, ["7nt", "no", "8nt", "yes"])
    assert it.made == [parse_move("bid 8NT")]


async def test_whatever_can_be_decided_has_a_number(heard):
    it = lobby(1, FULL, "australian")
    text = await heard(it, ["1", "say hello [/all]"])
    assert "Type 1 for: Agree and play." in text and "which knows their cards" in text
    assert "500, australian rules" in text
    assert it.asked == [("agree", True), ("say", "hello [/all]")]

    it = in_hearts().send(Presence(frozenset({1}), frozenset()), Said("Cy", 3, "7♥ eh"))
    text = await heard(it, ["1"])
    assert "Bo is away." in text and "Cy says: 7♥ eh" in text
    assert it.asked == [("propose", {1: "easy"}, None)]


async def test_the_host_changes_the_rules_and_sees_to_people_by_words(heard):
    it, rules = late_in_the_evening(), ["rules 200 kitty clock=30", "rules nonsense", "save Friday"]
    text = await heard(it, [*rules, "people", "1", "7", "no", "8", "yes", "standings"])
    assert "Waiting to play: Eve, Fay and Gus." in text and "nonsense" in text
    assert "Saved as Friday" in text and "No match is over yet" in text
    kitty = ("change_rules", choose_rules("200", "kitty"), TableOptions(clock=30))
    assert it.asked == [kitty, ("stand_down", 1), ("remove", 2)]


async def test_a_lost_lobby_is_explained_and_its_choices_come_back_with_it(heard):
    it = lobby(1, FULL).send(Searching(has_signed=False))

    def lines():
        yield from ("1", "abandon")
        it.send(LobbyChanged(it.rules, FULL, 1, 0, CODE))
        yield from ("", "1")

    text = await heard(it, lines())
    assert "Looking for the lobby." in text and "You need do nothing" in text
    assert text.count("Type 1 for: Agree and play.") == 2 and "Play goes on" not in text
    assert it.asked == [("agree", True)]


async def test_a_match_that_was_signed_and_never_seen_can_be_abandoned(heard):
    it = table().send(Searching(has_signed=True))
    text = await heard(it, ["abandon", "yes"])
    assert "Looking for the table." in text and "give it up" in text
    assert it.asked == [("abandon",)]


async def test_what_watching_costs_is_said_before_it_is_offered(heard):
    it = mid_hand().send(WentOn((1, 2), is_everyone=False))
    text = await heard(it, ["1"])
    assert text.index("That gives up your seat here.") < text.index("Type 1 for: Give up this seat")
    assert it.asked == [("follow",)]


def test_a_bid_and_a_card_are_spoken_differently():
    bids = Text.of("Bo bids {} over {}", parse_move("bid 7H"), parse_move("bid 6NT"))
    cards = Text.of("the {} or {}.", parse_card("7H"), parse_card("JD"))
    assert spoken(bids) == "Bo bids 7 hearts over 6 no-trump"
    assert spoken(cards) == "the 7 of hearts or jack of diamonds."
    row = Text(" ").join(map(parse_card, ("JC", "8C", "6D")))
    assert spoken(row) == "jack of clubs, 8 of clubs, 6 of diamonds"


def test_a_real_seat_reads_a_pipe_only_on_its_turn_and_is_saved_at_the_end_of_it():
    command = [sys.executable, "-m", "cardpeer", "play", "200", "--plain", "--bot-level", "easy"]
    lines = b"x" * 5000 + b"\r\n\xff\xfe\nhand\n"
    done = subprocess.run(command, input=lines, capture_output=True, timeout=120, check=False)
    assert (done.returncode, done.stderr) == (0, b"")
    assert done.stdout.count(b"You hold") == 2 and b"cardpeer resume" in done.stdout


async def test_a_hand_that_all_passed_is_told_as_one_in_play(heard):
    text = await heard(all_passed().until_our_turn(1), ["table"])
    assert "the hand is played at no-trump" in text and "each trick is worth 10" in text
    assert "The auction so far" not in text and "You and Ana have" in text
