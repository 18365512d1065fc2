import pytest

from engine import Contract, Done, Phase, PointBid, Suit, TrickBid, parse_move
from tests.engine.positions import after, cards, legal, objection, rules, table


def test_the_dealers_left_calls_first():
    assert table("200").turn == table("500").turn == 0


def test_bids_of_200_run_from_50_to_100_in_fives():
    assert legal(table("200")) == "pass, " + ", ".join(f"bid {n}" for n in range(50, 101, 5))


@pytest.mark.parametrize("bid", ["bid 45", "bid 52", "bid 105", "bid 7H", "bid misere"])
def test_a_bid_that_the_game_lacks_is_explained(bid):
    assert "bids go 50, 55 and so on to 100" in objection(table("200"), "", bid)


def test_a_bid_must_beat_the_last_even_a_partners():
    state = table("200", "bid 90, pass")
    assert legal(state) == "pass, bid 95, bid 100"
    assert objection(state, "", "bid 90") == "Bid more than 90, or pass."


def test_a_pass_is_final():
    assert table("200", "pass, bid 50, bid 55, bid 60").turn == 1


def test_three_passes_and_a_bid_end_the_auction():
    state = table("200", "pass, bid 50, bid 55, pass, bid 70")
    assert state.hand.contract is None
    assert after(state, "pass").hand.contract == Contract(1, PointBid(70))


def test_the_dealer_may_bid_after_three_passes():
    assert table("500", "pass, pass, pass, bid 6S").hand.contract.declarer == 3


@pytest.mark.parametrize(("house", "bid"), [("200", "bid 100"), ("500 australian", "bid 10NT")])
def test_the_highest_bid_ends_the_auction_at_once(house, bid):
    assert table(house, bid).hand.contract == Contract(0, parse_move(bid))


@pytest.mark.parametrize("house", ["200", "500"])
def test_four_passes_throw_the_hand_in_and_pass_the_deal(house):
    state = table(house, "pass, pass, pass, pass", totals=(40, -60), scored=2)
    assert (state.step, state.totals, state.scored, state.winner) == (Done(), (40, -60), 2, None)
    assert (state.next_deal().hand.dealer, state.next_deal().number) == (0, 2)


def test_dealer_must_bid():
    assert legal(table("200", "pass, pass, pass")).startswith("pass, bid 50")
    assert legal(table("200 dealer-must-bid=on", "pass, pass, pass")).startswith("bid 50")
    assert legal(table("200 dealer-must-bid=on", "pass, pass, bid 95")) == "pass, bid 100"


def test_bids_of_500_rank_by_their_value():
    house = rules("500")
    assert [house.value(bid) for bid in house.ladder] == list(range(40, 521, 20))
    assert " ".join(bid.name for bid in house.ladder[:6]) == "6S 6C 6D 6H 6NT 7S"


def test_no_trump_without_the_joker_is_allowed_with_a_warning():
    house, bid = rules("500"), TrickBid(7, None)
    assert objection(table("500"), "AS", "bid 7NT") is None
    assert "joker" in house.warning(cards("AS"), bid)
    assert house.warning(cards("JK"), bid) is None
    assert house.warning(cards("AS"), TrickBid(7, Suit.HEARTS)) is None


def test_no_trump_needs_joker():
    state = table("500 no-trump-needs-joker=on")
    assert "must show JK" in objection(state, "AS", "bid 7NT")
    assert objection(state, "JK", "bid 7NT") is objection(state, "AS", "bid 7H") is None
    assert str(after(state, "bid 7NT").hand.shown) == "((0, JK),)"
    assert table("500", "bid 7NT").hand.shown == ()


@pytest.mark.parametrize(
    ("misere", "allowed"),
    [
        ("off", []),
        ("after-seven", ["bid 7S", "bid 7NT"]),
        ("any-time", ["", "bid 6NT", "bid 7S", "bid 7NT"]),
    ],
)
def test_when_misere_may_be_bid(misere, allowed):
    standing = ["", "bid 6NT", "bid 7S", "bid 7NT", "bid 8S"]
    house = f"500 misere={misere}"
    assert [bid for bid in standing if "bid misere" in legal(table(house, bid))] == allowed


def test_eight_spades_beats_misere_though_it_is_worth_less():
    assert legal(table("500 misere=any-time", "bid misere")).startswith("pass, bid 8S,")


def test_open_misere_ranks_between_ten_diamonds_and_ten_hearts():
    assert legal(table("500", "bid 10D")) == "pass, bid 10H, bid 10NT"
    house = "500 open-misere=on"
    assert legal(table(house, "bid 10D")) == "pass, bid open-misere, bid 10H, bid 10NT"
    assert legal(table(house, "bid open-misere")) == "pass, bid 10H, bid 10NT"


def test_one_round_auction():
    calls = "bid 6S, bid 7S, pass, bid 7H"
    assert table("500", calls).hand.phase is Phase.AUCTION
    assert table("500 auction=one-round", calls).hand.contract.declarer == 3


def test_only_the_first_two_seats_may_inkle():
    assert objection(table("500", "pass, pass"), "", "bid 6H") is None
    assert objection(table("500 six=inkle", "pass"), "", "bid 6H") is None
    assert "first two" in objection(table("500 six=inkle", "pass, pass"), "", "bid 6H")


def test_an_inkle_is_no_contract():
    assert table("500", "bid 6NT, pass, pass, pass").hand.contract.declarer == 0
    state = table("500 six=inkle", "bid 6NT, pass, pass, pass")
    assert (state.step, state.totals, state.scored) == (Done(), (0, 0), 0)
    assert table("500 six=inkle", "bid 6NT, pass, bid 7S, pass, pass").hand.contract.declarer == 2
