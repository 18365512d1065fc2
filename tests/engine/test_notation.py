import pytest

from engine import NotationError, parse_card, parse_move, spell
from tests.engine.positions import cards


@pytest.mark.parametrize(
    ("typed", "spelled"),
    [
        ("  PASS ", "pass"),
        ("Bid   65", "bid 65"),
        ("bid 7h", "bid 7H"),
        ("bid 8 no-trump", "bid 8NT"),
        ("bid T♠", "bid 10S"),
        ("BID MISÈRE", "bid misere"),
        ("bid open misère", "bid open-misere"),
        ("trump ♥\ufe0f", "trump H"),
        ("trump nt", "trump NT"),
        ("discard joker 7d, 5♣ tc", "discard 10C 5C 7D JK"),
        ("discard 5 ♣ 6 ♣ A ♠", "discard AS 6C 5C"),
        ("joker hearts", "joker H"),
        ("play th", "play 10H"),
        ("play\u00a0Joker", "play JK"),
        ("play jk ♡", "play JK H"),
    ],
)
def test_input_is_forgiving_and_output_has_one_spelling(typed, spelled):
    assert str(parse_move(typed)) == spelled


@pytest.mark.parametrize(
    "typed",
    [
        *("", "AS", "pass 1", "bid", "bid -50", "bid 7X", "bid ٥٠", "trump", "joker NT"),
        *("discard", "discard ,", "discard 5C 5C 6C", "discard 5X", "play 1S", "play AS H"),
        *("play JK NT", "play AS KS", "play \x1b[2J", "bid " + "9" * 5000),
    ],
    ids=lambda typed: ascii(typed[:20]),
)
def test_anything_else_is_refused_in_a_short_printable_message(typed):
    with pytest.raises(NotationError) as refusal:
        parse_move(typed)
    assert str(refusal.value).isprintable()
    assert len(str(refusal.value)) < 200


def test_cards_are_written_by_suit_then_high_to_low_with_the_joker_last():
    assert spell(cards("JK 4H AH 10D JD 5C 9S")) == "9S 5C JD 10D AH 4H JK"


def test_a_word_that_is_no_card_is_named():
    with pytest.raises(NotationError, match="'11H' is not a card"):
        parse_card("11H")
