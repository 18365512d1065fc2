from random import Random

import pytest

from engine import (
    DealError,
    Discard,
    Exposed,
    FaceUp,
    Given,
    IllegalMove,
    Moved,
    Shown,
    State,
    View,
    apply,
    in_order,
    parse_card,
    parse_move,
    spell,
)
from tests.engine.positions import contract, random_hand, rules, table


def unshuffled(house, script=""):
    position = FaceUp.from_deck(State.new(rules(house), 3), rules(house).cards)
    for move in filter(None, script.split(", ")):
        position = position.after(parse_move(move))
    return position


def kinds(position):
    return [type(event).__name__ for event in position.events]


def test_the_decks():
    def deck(black, red):
        return [rank + suit for suit in "SCDH" for rank in (black if suit in "SC" else red).split()]

    short, long = "A K Q J 10 9 8 7 5", "A K Q J 10 9 8 7 6 5"
    assert spell(rules("200").cards).split() == deck(short, short)
    assert spell(rules("500").cards).split() == [*deck(long, long + " 4"), "JK"]


def test_200_is_dealt_three_at_a_time_from_the_dealers_left():
    hands, kitty = rules("200").layout(dealer=1)
    assert (hands[2], hands[1][:3], kitty) == ((0, 1, 2, 12, 13, 14, 24, 25, 26), (9, 10, 11), ())


def test_500_is_dealt_three_kitty_four_three():
    hands, kitty = rules("500").layout(dealer=3)
    assert (hands[0], kitty) == ((0, 1, 2, 15, 16, 17, 18, 31, 32, 33), (12, 13, 14))


def test_the_dealers_right_shuffles_last():
    assert State.new(rules("200"), dealer=2).shufflers == (2, 3, 0, 1)


def test_a_void_hand_is_dealt_again_by_the_same_dealer():
    assert contract("500", "7H", "AS").next_deal() == State.new(rules("500"), 3)


@pytest.mark.parametrize(
    ("first", "kitty", "message"),
    [
        ("", "QC JC 10C", "4 hands of 10 cards"),
        ("2S", "QC JC 10C", "has no 2S"),
        ("KS", "QC JC 10C", "more than once: KS"),
        ("AS", "QC JC", "Missing from the deal: 10C"),
    ],
)
def test_a_wrong_deck_is_refused(first, kitty, message):
    good = unshuffled("500")
    dealt = [[*map(parse_card, first.split()), *in_order(good.dealt[0])[1:]], *good.dealt[1:]]
    with pytest.raises(DealError, match=message):
        FaceUp.deal(good.start, dealt, map(parse_card, kitty.split()))


def test_only_the_declarer_sees_the_kitty_and_the_discard():
    position = unshuffled("500", "bid 7H, pass, pass, pass, discard AS KS QC")
    declarer = position.view(0)
    assert (spell(declarer.kitty), spell(declarer.discarded)) == ("QC JC 10C", "AS KS QC")
    for seat in (1, 2, 3):
        assert position.view(seat) == View(position.state, seat, position.dealt[seat])


def test_the_table_learns_nothing_from_a_discard():
    state = table("500", "bid 7H, pass, pass, pass")
    assert apply(state, parse_move("discard AS KS QS"))[1] == (Moved(0, Discard()),)


def test_the_contract_is_announced_as_soon_as_trump_is_known():
    calls = "pass, pass, pass"
    assert kinds(unshuffled("500", f"bid 7H, {calls}")) == ["Moved", "ContractSet", "KittyTaken"]
    assert kinds(unshuffled("200", f"bid 60, {calls}")) == ["Moved"]
    assert kinds(unshuffled("200", f"bid 60, {calls}, trump H")) == ["Moved", "ContractSet"]
    assert kinds(unshuffled("200", f"bid 60, {calls}, play AS")) == ["Moved", "ContractSet"]
    assert kinds(unshuffled("200", f"pass, {calls}")) == ["Moved", "Scored"]


def test_open_misere_shows_the_nine_cards_left():
    position = unshuffled(
        "500 australian",
        "bid open-misere, pass, pass, pass, discard AS KS QS, play 6C, play 5C, play AC",
    )
    assert kinds(position) == ["Moved", "TrickWon", "Shown"]
    assert position.events[-1] == Shown(0, in_order(position.held[0]))
    assert (len(position.held[0]), position.state.turn) == (9, 3)


@pytest.mark.parametrize("action", [Given(), Exposed(frozenset()), Discard()])
def test_an_answer_to_a_step_that_was_not_asked_is_refused(action):
    with pytest.raises(IllegalMove):
        apply(table("500"), action)


def test_history_steps_from_the_deal_to_the_position():
    end = random_hand(State.new(rules("500 american"), 0), Random(1))
    positions = list(end.history())
    assert [len(position.moves) for position in positions] == list(range(len(end.moves) + 1))
    assert positions[-1] == end
