import pytest

from client import Voice, as_held, labels, narration, notation, parts_of, prompts
from engine import JOKER, Card, Pass, Ranking, Suit, parse_card, parse_move
from tests.client.scripted import NAMES, all_passed, bidding_again, in_hearts, table


def cards(written):
    return tuple(map(parse_card, written.split()))


def test_the_joker_and_bowers_stand_with_the_trumps():
    held = cards("AD JD 4H JK JH AH KS")
    assert as_held(held, Ranking(Suit.HEARTS, bowers=True)) == cards("JK JH JD AH 4H KS AD")
    assert as_held(held, None)[0] == JOKER


def test_colours_alternate_when_a_suit_is_missing():
    held = [Card(9, suit) for suit in (Suit.SPADES, Suit.HEARTS, Suit.DIAMONDS)]
    assert [card.suit.is_red for card in as_held(held, None)] == [True, False, True]


def test_a_player_called_you_is_not_taken_for_the_listener():
    voice = Voice(("Dee", "You", "Ana", "Cy"), 0)
    assert (voice.does(0, "lead"), voice.does(1, "lead")) == ("You lead", '"You" leads')


@pytest.mark.parametrize(
    ("preset", "totals", "calls", "note"),
    [
        ("standard", (95, 95), "pass", ""),
        ("standard", (0, 100), "pass", "we score nothing"),
        ("traditional", (0, 100), "pass", "they score nothing"),
        ("standard", (0, 100), "bid 50", ""),
    ],
)
def test_the_hundred_point_rule_is_noted_for_whom_it_binds(preset, totals, calls, note):
    view = table("200", preset, totals=totals, seat=2).deal().moves(calls).view
    said = prompts.hundred_point_note(view, Voice(tuple("abcd"), 2))
    assert note in said if note else not said


def test_a_sentence_keeps_its_cards_and_bids_as_values_and_a_name_as_words():
    voice, hand = Voice(("Dee", "7H", "Ana", "Cy"), 0), in_hearts().hand.state.hand
    bid, joker = parse_move("bid 7H"), parse_move("play JK H")
    assert parts_of(narration.move_made(1, bid, hand, voice)) == ["7H bids", " ", bid]
    assert parts_of(notation(joker)) == ["play ", JOKER, " H"]
    assert parts_of(parse_move("discard 5C AS")) == ["discard ", *cards("AS"), " ", *cards("5C")]


def test_the_bidders_are_named_in_how_a_hand_was_scored():
    state = in_hearts().finish().hand.state
    assert Voice(NAMES, 0).scoring(state).startswith("The bidders, you and Ana, needed 7 tricks")


def test_a_hand_that_all_passed_is_told_with_no_bidders():
    state, voice = all_passed().finish().hand.state, Voice(NAMES, 0)
    assert voice.scoring(state) == (
        "All four passed, so the hand was played at no-trump for 10 a trick. "
        "You and Ana took 9 tricks and add 90. Bo and Cy took 1 trick and add 10."
    )
    assert voice.result(state) == "All passed, and the tricks went 9 to 1"
    assert [labels.tally(state, side).filled for side in (0, 1)] == [9, 1]


def test_a_player_whom_a_bid_lets_back_in_is_told_so():
    it = bidding_again()

    def notes(seat):
        return [note.text for note in labels.of_seat(it.hand.state.hand, seat, False, None)]

    assert prompts.your_turn(it.view) == "Your turn: beat 7S or pass again"
    assert "may bid again" in prompts.consequence(it.view, Pass(), frozenset())
    assert notes(0) == notes(1) == ["may bid again"]
    it.moves("pass")
    assert (notes(0), notes(1)) == (["passed"], ["may bid again"])
    it.moves("pass")
    assert "final" in prompts.consequence(it.hand.view(2), Pass(), frozenset())
