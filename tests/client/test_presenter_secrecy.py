"""Whole matches by a display's buttons, in which it may show nothing that is hidden."""

import json
import re
from dataclasses import replace
from random import Random

import pytest

from client import in_words
from engine import FiveHundred, Phase, TwoHundred
from tests.client.presenting import main_button, person_at
from tests.client.scripted import (
    CODE,
    TRANSCRIPT,
    ScriptedTable,
    in_hearts,
)
from tests.support.rules import random_rules
from webui.encoding import encode

KNOWN_TO_ALL = ("rules", "ranking", "tip")


def assert_keeps_secrets(person):
    encoded, view = encode(person.display), person.table.view
    whole = json.dumps(encoded)
    assert CODE not in whole and TRANSCRIPT.parent.name not in whole
    hand = view.state.hand
    if hand.phase is Phase.OVER:
        return
    seen = view.cards | view.kitty | hand.played | {card for _, card in hand.shown}
    text = json.dumps([part for key, part in encoded.items() if key not in KNOWN_TO_ALL])
    words = set(re.findall(r"\w+", re.sub(r"bid \w+", "", text)))
    names = set(re.findall(r'"name": "(.*?)"', text))
    hidden = view.state.rules.card_set - seen
    assert [card for card in hidden if str(card) in words or in_words(card) in names] == []


def modest(moves, chance):
    """Random bids would nearly all be of ten tricks."""
    return chance.choice([*moves[:4], *moves[:2], chance.choice(moves)])


async def take_turn(person, chance):
    """With nothing but the display to go by."""
    made = len(person.table.made)
    for _ in range(200):
        display = person.display
        cells = [cell for row in display.picker.rows for cell in row] if display.picker else []
        is_bidding = display.picker and display.picker.is_auction
        choices = [each for each in (*cells, *display.hand * (not is_bidding)) if not each.is_faded]
        choices = [each for each in choices if not each.is_chosen] or choices
        # Or else a misère, which has a short row of its own, would hardly ever be tried.
        if is_bidding and chance.random() < 0.5:
            choices = [each for each in choices if each in display.picker.rows[-1]] or choices
        await person.press((main_button(display) or chance.choice(choices)).id)
        if len(person.table.made) > made:
            return
        assert_keeps_secrets(person)
    raise AssertionError("No move could be made")


async def play_match(kind, seed, folder):
    chance = Random(seed)
    rules = replace(random_rules(kind, chance), hands=2)
    it = ScriptedTable(rules, seed, seat=chance.randrange(rules.seats)).deal()
    async with person_at(it, folder) as person:
        for _ in range(2000):
            await person.settle()
            assert_keeps_secrets(person)
            display, state = person.display, it.hand.state
            if display.result:
                assert [side.total for side in display.top.totals] == [
                    state.totals[(it.seat + step) % 2] for step in range(2)
                ]
                return it.made
            if display.score:
                assert sum(len(row.cards) for row in display.score.hands) >= len(rules.cards)
                await person.press(main_button(display).id)
                if state.winner is None:
                    it.deal()
            elif state.turn == it.seat:
                await take_turn(person, chance)
            else:
                assert main_button(display) is None
                it.moves(str(modest(it.hand.view(state.turn).legal_moves, chance)))
    raise AssertionError("The match did not end")


@pytest.mark.parametrize("kind", [TwoHundred, FiveHundred])
async def test_a_match_is_played_by_the_buttons_alone_and_no_secret_is_shown(kind, tmp_path):
    for seed in range(2):
        assert await play_match(kind, seed, tmp_path)


@pytest.mark.long
@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        (TwoHundred, {"Pass", "PointBid", "NameTrump", "Discard", "Play"}),
        (FiveHundred, {"Pass", "TrickBid", "Misere", "Discard", "Play"}),
    ],
)
async def test_so_it_is_under_many_house_rules(kind, expected, tmp_path):
    made = [move for seed in range(2, 32) for move in await play_match(kind, seed, tmp_path)]
    assert expected <= {type(move).__name__ for move in made}


async def test_a_watcher_has_no_cards_and_can_ask_for_a_seat(tmp_path):
    async with person_at(in_hearts(seat=None).moves("*, *"), tmp_path) as person:
        assert_keeps_secrets(person)
        assert [seat.hidden for seat in person.display.table.seats] == [10, 10, 9, 9]
        await person.press("Ask for a seat")
        assert person.table.asked == [("ask_for_seat",)]
