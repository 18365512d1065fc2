from functools import cache
from random import Random

import pytest

from client import Chooser, prompts
from engine import GAMES, FaceUp, State, Text, choose_rules, parse_card, parse_move
from tests.client.scripted import mid_hand, table
from tests.tui.hands import keys_for
from tui.glyphs import drawn
from tui.table.keyboard import STEPS, Keyboard
from tui.table.play import guide_line

EVERY_KIND = [
    *(choose_rules(game, preset) for game in GAMES for preset in GAMES[game].presets),
    choose_rules("200", options=[("no-trump", "on"), ("dealer-must-bid", "on")]),
    choose_rules("500", options=[("must-beat", "on"), ("no-trump-needs-joker", "on")]),
]


def press(chooser, *keys):
    """The moves that these keys make."""
    keyboard = Keyboard(chooser)
    moves = [keyboard.press(key) for key in keys if keyboard.takes(key)]
    return [move for move in moves if move]


@cache
def turns(rules, hands=2):
    """Positions from random play, in which bids are modest enough for each kind to come up."""
    chance, found = Random(str(rules)), []
    for _ in range(hands):
        hand = FaceUp.from_deck(State.new(rules, 0), chance.sample(rules.cards, len(rules.cards)))
        while (seat := hand.state.turn) is not None:
            view = hand.view(seat)
            move = chance.choice(view.legal_moves[: 14 if view.state.hand.auction.calls else None])
            if len(view.state.hand.auction.calls) > 1 and view.state.hand.contract is None:
                move = view.legal_moves[0]
            found.append((view, move))
            hand = hand.after(move)
    return found


def cards(written):
    return tuple(map(parse_card, written.split()))


@pytest.mark.parametrize("rules", EVERY_KIND, ids=lambda rules: str(rules.differences))
def test_legal_moves_of_every_kind_can_be_typed(rules):
    for view, made in turns(rules):
        for move in {made, *view.legal_moves[::4][:6]}:
            assert press(Chooser(view), *keys_for(move, view)) == [move]


@pytest.mark.parametrize("rules", EVERY_KIND, ids=lambda rules: str(rules.differences))
def test_the_arrows_reach_every_allowed_option_and_no_other(rules):
    for view, _ in turns(rules):
        chooser, reached, frontier = Chooser(view), set(), [None]
        while frontier:
            start = frontier.pop()
            for key in STEPS:
                chooser.cursor = start
                press(chooser, key)
                if chooser.cursor not in reached:
                    reached.add(chooser.cursor)
                    frontier.append(chooser.cursor)
        if chooser.is_discarding:
            assert reached == view.cards
        else:
            assert reached == {getattr(move, "card", move) for move in view.legal_moves}


@pytest.mark.parametrize("rules", EVERY_KIND, ids=lambda rules: str(rules.differences))
def test_a_cat_on_the_keyboard_makes_only_legal_moves_and_enter_alone_makes_none(rules):
    chance, keys = Random(1), [*STEPS, *["enter"] * 6, *"akqj0156789schdnpmoy"]
    for view, _ in turns(rules):
        assert press(Chooser(view), *["enter"] * 5) == []
        assert press(Chooser(view, is_live=False), *chance.choices(keys, k=10)) == []
        for move in press(Chooser(view), *chance.choices(keys, k=20)):
            view.check(move)


@pytest.mark.parametrize("rules", EVERY_KIND, ids=lambda rules: str(rules.differences))
def test_the_guide_and_the_prompt_fit_their_lines_at_every_turn(rules):
    for view, _ in turns(rules):
        assert 0 < len(guide_line(view)) <= 142
        assert len(drawn(prompts.your_turn(view))) <= 78


def test_the_left_bower_is_explained_when_it_is_tried_as_its_printed_suit():
    hand = table().deal().moves("pass, pass, bid 7H, pass, *, play AH, *, play 10H, *")
    hand.moves("play 8C, *, play QC, play AC, play 9D, *, *")
    chooser = Chooser(hand.view)
    assert press(chooser, *"jd", "enter") == []
    assert "the J♦ is a heart in this hand" in drawn(chooser.objection)


def test_a_card_that_is_not_held_takes_the_cursor_off_the_one_before():
    chooser = Chooser(mid_hand().view)
    assert press(chooser, *"qh", "enter") == []
    assert drawn(chooser.objection) == "You do not hold the Q♥"


def test_the_last_card_of_a_discard_is_not_confirmed_by_a_second_enter():
    chooser = Chooser(table().deal().moves("bid 7S, pass, pass, pass").view)
    assert press(chooser, *("left", "enter") * 3, "enter", "enter") == []
    assert press(chooser, "y") == [parse_move("discard JD 7D 4D")]


def test_no_trump_without_the_joker_is_queried_and_allowed():
    chooser = Chooser(table().deal().view)
    assert press(chooser, *"7n", "enter", "enter") == []
    assert "joker" in chooser.question.text
    assert press(chooser, "n", *"7n", "enter", "y") == [parse_move("bid 7NT")]


def test_no_punctuation_touches_a_suit():
    text = Text.of("Not {}, or {}: beat the {}.", *cards("8S JK 10H"))
    assert drawn(text) == "Not 8♠ or joker: beat the 10♥"
