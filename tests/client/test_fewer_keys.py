"""Cards that play themselves, moves in words, and the order of a hand."""

import asyncio
import random

import pytest

from client import as_held, forced, read_move
from engine import NotationError, Play, Ranking, Suit, parse_card, parse_move
from tests.client.scripted import catch_up, in_hearts, mid_hand, session_at, table
from tui.plain.console import spoken


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("Ace of clubs", "play AC"),
        ("play the ten of hearts.", "play 10H"),
        ("lead the 7 of spades", "play 7S"),
        ("queen diamond", "play QD"),
        ("the joker", "play JK"),
        ("lead the joker, calling for hearts", "play JK H"),
        ("joker hearts", "play JK H"),
        ("name hearts", "trump H"),
        ("discard five of clubs, the 6 of clubs and jack of spades", "discard 5C 6C JS"),
        ("claim the rest", "claim"),
        ("Concede the hand", "concede"),
    ],
)
def test_a_move_can_be_typed_in_words(typed, move):
    assert read_move(typed, mid_hand().view) == parse_move(move)


def test_every_card_and_bid_can_be_typed_as_it_is_spoken():
    it = table(preset="australian").deal()
    assert [read_move(spoken(bid), it.view) for bid in it.rules.ladder] == list(it.rules.ladder)
    assert read_move("seven no-trump", it.view) == parse_move("bid 7NT")
    cards, view = it.rules.cards, mid_hand().view
    assert [read_move(spoken(card), view) for card in cards] == list(map(Play, cards))
    with pytest.raises(NotationError, match="'ace of swords'"):
        read_move("ace of swords", view)


@pytest.mark.parametrize(
    ("sort", "order"),
    [
        ("trumps first", "AD 5D KS 6S 7H"),
        ("low to high", "7H 6S KS 5D AD"),
        ("fixed suits", "KS 6S 7H AD 5D"),
    ],
)
def test_a_hand_is_sorted_as_chosen(sort, order):
    cards = tuple(map(parse_card, order.split()))
    assert as_held(set(cards), Ranking(Suit.DIAMONDS), sort) == cards


def with_one_card_to_play(held):
    for seed in range(200):
        it = in_hearts(seed=seed)
        while it.hand.state.turn is not None:
            view = it.view
            if view.is_my_turn and len(view.legal_moves) == 1 and len(view.cards) == held:
                return it
            it.moves("*")
    raise AssertionError("no deal forces a card")


@pytest.mark.parametrize(("held", "is_on", "plays"), [(1, False, 1), (6, False, 0), (6, True, 1)])
async def test_the_last_card_plays_itself_and_a_forced_one_if_asked(
    tmp_path, monkeypatch, held, is_on, plays
):
    monkeypatch.setattr(forced.Pauses, "before", lambda *arguments: 0)
    it = with_one_card_to_play(held)
    async with session_at(it, tmp_path, play_forced=is_on) as session:
        await catch_up(session, it)
        for _ in range(3):
            await asyncio.sleep(0)
    assert len(it.made) == plays


def test_a_forced_card_waits_as_long_as_its_player_thinks_over_a_free_one():
    random.seed(0)
    pauses, free, only = forced.Pauses(), mid_hand().view, with_one_card_to_play(6).view
    for _ in range(20):
        pauses.note(free, 6.0)
        pauses.note(only, 0.1)
    waits = {pauses.before(only, pace=0, is_alone=False) for _ in range(20)}
    assert len(waits) == 20 and min(waits) > 5 and max(waits) < 7
