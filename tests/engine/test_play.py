import pytest

from engine import Done, Expose, Hide, Suit, Turn, spell
from tests.engine.positions import after, contract, legal, objection, rules, table, taking_tricks

NAMES_SUIT = "500 joker=names-suit"
MISERE = "500 australian"
EVERY_SUIT_LED = "AS, 5S, 6S, 7S, AC, 5C, 6C, 7C, AD, 5D, 6D, 7D, AH, 5H, 6H, 7H"


def winner(state):
    return state.hand.tricks[-1].winner


def ranked(state, suit):
    return " ".join(map(str, state.hand.ranking.of_suit(suit, state.rules.cards)))


# 200


def test_the_first_lead_sets_trump_unless_it_was_named():
    assert contract("200", "60", "5D").hand.ranking.trump is Suit.DIAMONDS
    assert contract("200", "60", "trump H, 5D").hand.ranking.trump is Suit.HEARTS


@pytest.mark.parametrize("script", ["trump H", "5D"])
def test_trump_is_named_once_and_before_the_lead(script):
    assert "do not allow trump S" in objection(contract("200", "60", script), "AS", "trump S")


def test_no_trump_in_200():
    assert legal(contract("200", "60"), "AS") == "trump S, trump C, trump D, trump H, AS"
    assert winner(contract("200 no-trump=on", "60", "trump NT, 5S, AH, AC, AD")) == 0


def test_200_has_no_bowers_and_the_ten_ranks_below_the_jack():
    assert ranked(contract("200", "60", "trump H"), Suit.HEARTS) == "AH KH QH JH 10H 9H 8H 7H 5H"


def test_follow_suit_if_you_can_else_play_anything():
    state = contract("200", "60", "trump H, 9S")
    assert legal(state, "AS 5S AH") == "AS, 5S"
    assert legal(state, "5C AH") == "5C, AH"
    assert objection(state, "5S AH", "play AH") == "You must follow spades."


@pytest.mark.parametrize(
    ("trick", "seat"), [("9S, AC, 10S, 5S", 2), ("AS, 5H, KS, AD", 1), ("AS, 5H, KS, 7H", 3)]
)
def test_the_highest_trump_wins_else_the_highest_of_the_suit_led_and_leads_next(trick, seat):
    state = contract("200", "60", f"trump H, {trick}")
    assert winner(state) == state.turn == seat


def test_the_kitty_of_200_is_discarded_before_trump_is_set():
    calls = "bid 60, pass, pass, pass"
    assert table("200", calls).step == Turn(0)
    state = table("200 kitty=on", calls)
    assert (state.step, state.cards_held(0)) == (Hide(0, 4), 13)
    assert objection(state, "AS", "trump S") == "Discard 4 cards first."


# 500


@pytest.mark.parametrize(
    ("house", "added"), [("200", ""), ("200 kitty=on", "6S 6C 6D 6H"), ("500 deck=45", "4S 4C")]
)
def test_options_add_cards_to_the_deck(house, added):
    assert spell(set(rules(house).cards) - set(rules(house[:3]).cards)) == added


@pytest.mark.parametrize(("deck", "kitty", "choices"), [("43", 3, 286), ("45", 5, 3003)])
def test_the_declarer_discards_as_many_as_the_kitty(deck, kitty, choices):
    state = table(f"500 deck={deck}", "bid 7H, pass, pass, pass")
    assert (len(state.rules.cards), state.step) == (int(deck), Hide(0, kitty))
    assert len(legal(state, spell(state.rules.cards[: 10 + kitty])).split(", ")) == choices


def test_trumps_rank_joker_bowers_ace():
    state = contract("500", "7H")
    assert ranked(state, Suit.HEARTS) == "JK JH JD AH KH QH 10H 9H 8H 7H 6H 5H 4H"
    assert ranked(state, Suit.DIAMONDS) == "AD KD QD 10D 9D 8D 7D 6D 5D 4D"
    assert ranked(state, Suit.CLUBS) == "AC KC QC JC 10C 9C 8C 7C 6C 5C"


@pytest.mark.parametrize(
    ("lead", "held", "moves"),
    [
        ("5H", "JD AD", "JD"),
        ("5H", "JK AD", "JK"),
        ("5D", "JD 6D", "6D"),
        ("5D", "JD AS", "AS, JD"),
        ("JD", "4H AD", "4H"),
        ("JK", "4H AD", "4H"),
    ],
)
def test_the_joker_and_the_left_bower_lead_and_follow_as_trumps(lead, held, moves):
    assert legal(contract("500", "7H", lead), held) == moves


def test_a_refusal_points_out_the_left_bower():
    why = "the JD is a heart in this hand."
    assert objection(contract("500", "7H", "5H"), "JD AS", "play AS").endswith(why)
    assert objection(contract("500", "7H", "5D"), "JD 6D", "play JD").endswith(why)


@pytest.mark.parametrize("house", ["500", NAMES_SUIT])
def test_at_no_trump_the_joker_wins_but_only_for_one_who_cannot_follow(house):
    state = contract(house, "7NT", "AS")
    assert legal(state, "7S JK") == "7S"
    assert legal(state, "7C JK") == "7C, JK"
    assert winner(after(state, "JK, KS, JS")) == 1
    assert ranked(state, Suit.CLUBS) == "AC KC QC JC 10C 9C 8C 7C 6C 5C"


def test_a_joker_that_is_the_only_trump_names_nothing():
    state = contract("500", "7NT")
    assert legal(state, "AS JK") == "AS, JK"
    assert "just play JK" in objection(state, "JK", "play JK H")
    assert legal(after(state, "JK"), "AS 5H") == "AS, 5H"
    assert winner(after(state, "JK, AS, AH, AD")) == 0


def test_the_declarer_may_name_the_jokers_suit_before_the_first_lead():
    state = contract(NAMES_SUIT, "7NT")
    assert legal(state, "AS JK").startswith("joker S, joker C, joker D, joker H, AS")
    assert legal(state, "AS") == "AS"
    assert objection(after(state, "AS, 5S, 6S, 7S"), "JK", "joker H")
    assert legal(contract(NAMES_SUIT, "7H"), "JK") == "JK"


def test_a_named_joker_is_its_suits_highest_card_in_every_respect():
    state = contract(NAMES_SUIT, "7NT", "joker H")
    assert legal(state, "JK") == "JK"
    assert legal(after(state, "JK"), "AS 4H") == "4H"
    lost_the_lead = after(state, "5S, 6S, 7S, AS")
    assert legal(after(lost_the_lead, "AH"), "5C JK") == "JK"
    assert winner(after(lost_the_lead, "AH, JK, 4H, 5H")) == 0
    assert winner(after(lost_the_lead, "5C, JK, 4H, 5H")) == 3


def test_a_led_joker_names_a_suit_not_yet_led_which_the_others_follow():
    state = contract(NAMES_SUIT, "7NT", "AS, 5S, 6S, 7S")
    assert legal(state, "JK") == "JK C, JK D, JK H"
    assert "play JK C or" in objection(state, "JK", "play JK S")
    assert legal(after(state, "JK H"), "KS 4H") == "4H"
    assert winner(after(state, "JK H, AH, KH, QH")) == 0


def test_once_every_suit_is_led_the_joker_may_lead_only_the_last_trick():
    state = contract(f"{NAMES_SUIT} play-out=on", "7NT", EVERY_SUIT_LED)
    assert legal(state, "KS JK") == "KS"
    assert "only the last trick" in objection(state, "KS JK", "play JK S")
    assert legal(taking_tricks(state, "0000"), "4H JK") == "4H"
    assert legal(taking_tricks(state, "00000"), "JK") == "JK S, JK C, JK D, JK H"


@pytest.mark.parametrize(
    ("script", "held", "moves"),
    [
        ("9S", "AS KS 5S", "AS, KS"),
        ("9S", "8S 5S AH", "8S, 5S"),
        ("9S, 4H", "AS 5S", "AS, 5S"),
        ("9S, 4H", "AH 5C", "5C, AH"),
        ("QS, 5S", "KS 6S", "KS"),
        ("AH", "JD KH", "JD"),
    ],
)
def test_must_beat_binds_only_a_player_who_can_follow_and_top_the_trick(script, held, moves):
    assert legal(contract("500 must-beat=on", "7H", script), held) == moves


def test_nobody_has_to_beat_the_trick_by_default_or_at_misere():
    assert legal(contract("500", "7H", "9S"), "AS 5S") == "AS, 5S"
    assert legal(contract(f"{MISERE} must-beat=on", "open-misere", "9S"), "AS 5S") == "AS, 5S"


@pytest.mark.parametrize(
    ("sides", "stop"), [("0000000000", 7), ("1010101000", 7), ("1111000000", 4)]
)
def test_play_stops_once_the_bid_is_decided_unless_it_is_played_out(sides, stop):
    assert len(taking_tricks(contract("500", "7S"), sides).hand.tricks) == stop
    assert len(taking_tricks(contract("500 play-out=on", "7S"), sides).hand.tricks) == 10


def test_at_misere_the_partner_sits_out_and_there_are_no_trumps():
    state = contract(MISERE, "misere", "5S, AH, JS, 6S, 7S, 8S")
    assert [[seat for seat, _ in trick.plays] for trick in state.hand.tricks] == [
        [0, 1, 3],
        [3, 0, 1],
    ]
    assert state.cards_held(2) == 10


def test_at_misere_the_joker_must_be_played_by_one_who_cannot_follow():
    state = contract(MISERE, "misere", "5S")
    assert legal(state, "AH JK") == "JK"
    assert legal(state, "6S JK") == "6S"
    assert "must play the joker" in objection(state, "AH JK", "play AH")


def test_at_misere_a_named_joker_need_not_be_played():
    state = contract(MISERE, "misere", "joker H, 5S, 6S, 7S, 5C")
    assert legal(state, "AD JK") == "AD, JK"


def test_misere_stops_when_the_declarer_wins_a_trick_even_under_play_out():
    assert contract(MISERE, "misere", "AS, 5S, 6S").step == Done()


def test_open_misere_alone_goes_face_up_after_the_first_trick():
    assert contract(MISERE, "open-misere", "5S, 6S").step == Turn(3)
    assert contract(MISERE, "open-misere", "5S, 6S, 7S").step == Expose(0)
    assert contract(MISERE, "misere", "5S, 6S, 7S").step == Turn(3)


@pytest.mark.parametrize(
    ("script", "move", "why"),
    [
        ("", "play KS", "You do not hold KS."),
        ("", "play 2S", "There is no 2S in this deck."),
        ("KS", "play KS", "The KS has been played already."),
        ("", "pass", "It is time to play a card."),
    ],
)
def test_a_refusal_says_why(script, move, why):
    assert objection(contract("500", "7H", script), "AS", move) == why
