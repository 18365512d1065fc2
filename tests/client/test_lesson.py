"""The lessons themselves: every way through them, and whether what they say is so."""

import re
from functools import cache

import pytest

from client import LESSONS, Lesson, parts_of
from client.lesson.script import words_for
from engine import (
    GAMES,
    Card,
    ClaimRest,
    Concede,
    IllegalMove,
    Play,
    card_points,
    parse_card,
    parse_move,
)
from tests.client.lessons import main_line

NUMBERS = ["no", "one", "two", "three", "four", "five", "six", "seven"]
each_game = pytest.mark.parametrize("game", LESSONS)


@cache
def every_step(game):
    """Each position that any run of accepted moves reaches, once."""
    found = latest = [Lesson.of(game)]
    for _ in found[0].script.steps[1:]:
        following = [it.after(move) for it in latest for move in it.accepted]
        following += [it.go_on() for it in latest if not it.task]
        latest = list(
            {(it.hand.held, it.view.state.hand.contract): it for it in following}.values()
        )
        found = found + latest
    return found


def at(game, words):
    [lesson] = [it for it in main_line(game) if words in it.says]
    return lesson


def cards(written):
    return frozenset(map(parse_card, written.split()))


def out(lesson, suit=None):
    """What the other three hold of a suit, or of trumps, from the top."""
    ranking = lesson.view.state.hand.ranking
    return ranking.of_suit(suit or ranking.trump, frozenset().union(*lesson.hand.held[1:]))


def is_winner(lesson, card):
    """Whether, if it were led, no card of the others could beat it."""
    ranking = lesson.view.state.hand.ranking
    led = ranking.suit_of(card)
    rivals = (*out(lesson), *out(lesson, led))
    return all(ranking.power(card, led) > ranking.power(rival, led) for rival in rivals)


def leads_only_winners(lesson):
    return all(is_winner(lesson, move.card) for move in lesson.accepted)


def taken(lesson, side=0):
    state = lesson.view.state
    return state.rules.taken(state.hand, side)


def is_won_by(seat, points=None):
    return lambda it: it.trick.winner == seat and points in (None, card_points(it.trick.cards))


def holds(lesson, suit):
    ranking = lesson.view.state.hand.ranking
    return ranking.of_suit(parse_card(f"A{suit}").suit, lesson.view.cards)


CLAIMS = {
    "500": {
        "You have four hearts and the joker": lambda it: (
            sum(str(card).endswith("H") for card in it.view.cards) == 4
            and cards("JK") <= it.view.cards
        ),
        "two small clubs, and the JD": lambda it: it.view.kitty == cards("JD 7C 5C"),
        "That jack is now a heart": lambda it: parse_card("JD") in holds(it, "H"),
        "Lead a trump that cannot be beaten": leads_only_winners,
        "Lead your highest trump": lambda it: it.accepted == (Play(holds(it, "H")[0]),),
        "it is the AH itself": lambda it: set(out(it)) == cards("AH"),
        "Lead the card that beats the ace": lambda it: (
            {Play(card) for card in holds(it, "H") if is_winner(it, card)} == set(it.accepted)
        ),
        "West had to follow with the ace": lambda it: it.trick.plays[1] == (1, parse_card("AH")),
        "Three tricks won and three trumps": lambda it: taken(it) == len(holds(it, "H")) == 3,
        "your other diamond a winner": lambda it: is_winner(it, *holds(it, "D")),
        "East's ace is winning": is_won_by(3),
        "your KS is a winner": lambda it: is_winner(it, parse_card("KS")),
        "you put your clubs away": lambda it: not holds(it, "C"),
        "your fourth trick": lambda it: taken(it) == 4,
        "every card that you hold is a winner": lambda it: (
            leads_only_winners(it) and len(it.accepted) == len(it.view.cards)
        ),
        "Five tricks.": lambda it: taken(it) == 5,
        "Six tricks.": lambda it: taken(it) == 6,
        "Seven tricks:": lambda it: taken(it) == 7,
        "Your team scores 200": lambda it: it.view.state.totals == (200, 0),
    },
    "200": {
        "That makes 100 points": lambda it: card_points(it.view.state.rules.cards) == 100,
        "Lead a trump that cannot be beaten": leads_only_winners,
        "Lead another high trump": leads_only_winners,
        "You caught the 10S": lambda it: (
            it.trick.winner == 0 and it.trick.cards[1:3] == (parse_card("10S"), parse_card("10D"))
        ),
        "You have no other sure winner": lambda it: (
            {card for card in it.view.cards if is_winner(it, card)} == set(holds(it, "S"))
            and len(holds(it, "S")) == 2
        ),
        "There were no points in that trick": is_won_by(2, 0),
        "nothing can beat it": is_won_by(2),
        "25 points in one trick": is_won_by(2, 25),
        "East's ace is winning": is_won_by(3),
        "20 points to them": is_won_by(3, 20),
        "you have no diamonds": lambda it: not holds(it, "D"),
        "the last trump, and the last heart": lambda it: (
            not (out(it) or out(it, parse_card("AH").suit))
            and len(holds(it, "S")) == len(holds(it, "H")) == 1
        ),
        "Lead your other winner": leads_only_winners,
        "Your bid is safe": lambda it: taken(it) >= it.view.state.hand.contract.bid.points,
        "the last 5 points": lambda it: taken(it) + taken(it, 1) == 95,
        "the five that you saved comes home": is_won_by(2, 5),
        "scores all 80 points": lambda it: it.view.state.totals == (80, 20),
    },
}


def test_every_game_has_a_lesson_by_its_standard_rules():
    assert {game: Lesson.of(game).view.state.rules for game in LESSONS} == {
        game: kind() for game, kind in GAMES.items()
    }


@each_game
def test_the_deal_is_the_whole_deck(game):
    lesson = Lesson.of(game)
    dealt = [card for hand in (*lesson.hand.dealt, lesson.hand.kitty) for card in hand]
    assert sorted(map(str, dealt)) == sorted(map(str, lesson.view.state.rules.cards))


@each_game
def test_every_run_of_accepted_moves_makes_the_bid_and_ends_with_the_score(game):
    steps = every_step(game)
    assert all(bool(it.task) == bool(it.accepted) and not it.correction for it in steps)
    last = [it for it in steps if it.number == len(it.script.steps)]
    assert last and all(it.is_finished and it.shows_score for it in last)
    assert all(it.view.state.hand.outcome.made and it.go_on() is it for it in last)


@each_game
def test_every_other_legal_move_is_explained_and_leaves_the_cards_as_they_were(game):
    for lesson in filter(lambda it: it.task, every_step(game)):
        for move in set(lesson.view.legal_moves) - set(lesson.accepted):
            tried = lesson.after(move)
            assert tried.says == tried.correction != "", (lesson.number, move)
            assert (tried.hand, tried.number) == (lesson.hand, lesson.number)


@each_game
def test_each_mistake_that_is_written_down_can_be_made(game):
    for lesson in main_line(game):
        wrong = set(lesson.view.legal_moves) - set(lesson.accepted)
        possible = set().union(*map(words_for, wrong))
        for words in lesson.script.steps[lesson.number - 1].mistakes:
            assert possible & set(words.split()), (lesson.number, words)


@each_game
def test_what_is_said_of_the_position_is_true_whichever_way_it_was_reached(game):
    for words, is_true in CLAIMS[game].items():
        steps = [it for it in every_step(game) if words in f"{it.says} {it.task}"]
        assert steps and all(map(is_true, steps)), words


@pytest.mark.parametrize(("game", "counts"), [("500", {7, 4, 1, 0}), ("200", {5, 2, 0})])
def test_the_trumps_that_are_out_are_counted_rightly(game, counts):
    counting = re.compile(r"they hold (\w+) trumps|(\w+) trumps? (?:are|is) (?:still )?out")
    said = set()
    for lesson in every_step(game):
        others = lesson.view.legal_moves if lesson.task and lesson.view.state.hand.played else ()
        corrections = (lesson.after(move).correction for move in others)
        for found in counting.finditer(" ".join([lesson.says, *corrections]).lower()):
            said.add(number := NUMBERS.index(found[1] or found[2]))
            assert len(out(lesson)) == number, (lesson.number, found[0])
    assert said == counts


@each_game
def test_a_step_names_no_card_that_the_learner_could_not_know_of(game):
    for lesson in every_step(game):
        view = lesson.view
        named = {part for part in parts_of(lesson.says) if isinstance(part, Card)}
        last_trump = set(out(lesson)) if view.state.hand.ranking and len(out(lesson)) == 1 else ()
        assert named <= view.cards.union(view.state.hand.played, last_trump), lesson.number


@pytest.mark.parametrize(
    ("game", "step", "move", "answer"),
    [
        ("500", "four hearts and the joker", "bid 6H", "you score only what you bid"),
        ("500", "put three cards away", "discard JD 7C 5C", "it is the left bower"),
        ("500", "put three cards away", "discard 7S 7C 5C", "guards your king"),
        ("500", "count trumps as they fall", "play KH", "does not look like one"),
        ("200", "so you pick trumps", "play 7H", "that card's suit becomes trumps"),
        ("200", "Partner leads the AH", "play 8H", "bank 10 points"),
        ("200", "this time East's ace", "play 5C", "worth 5 points"),
    ],
)
def test_a_tempting_mistake_has_its_own_answer_and_another_try(game, step, move, answer):
    lesson = at(game, step)
    tried = lesson.after(parse_move(move))
    assert answer in tried.says and tried.task.lower() == f"try again: {lesson.task.lower()}"
    assert tried.after(lesson.accepted[0]) == lesson.after(lesson.accepted[0])


def test_an_illegal_card_gets_the_reason_that_a_match_would_give():
    with pytest.raises(IllegalMove, match="You must follow spades"):
        at("500", "West leads a spade").after(parse_move("play 7H"))


def test_no_move_is_made_at_a_step_that_is_only_read_and_none_is_skipped():
    with pytest.raises(IllegalMove, match="no move to make"):
        at("500", "That jack is now").after(parse_move("discard 9C 7C 5C"))
    asking = at("500", "put three cards away")
    assert asking.go_on() is asking


@pytest.mark.parametrize("move", [ClaimRest(), Concede()])
def test_the_hand_cannot_be_ended_early(move):
    assert "play it out" in at("500", "your fourth trick").after(move).says


@each_game
def test_going_back_retraces_every_step_and_stops_at_the_first(game):
    lesson = main_line(game)[-1]
    for earlier in (*main_line(game)[-2::-1], Lesson.of(game)):
        lesson = lesson.back()
        assert lesson == earlier
