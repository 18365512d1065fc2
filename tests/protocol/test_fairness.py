"""One honest seat makes a deal uniform. Seeded chi-square tests, and biases that they catch."""

import random
from collections import Counter
from dataclasses import replace
from itertools import permutations, product

import pytest

from engine import choose_rules
from protocol import Kind, Seat, random_below, random_permutation
from protocol.effects import advance
from protocol.elgamal import cards_by_point
from protocol.payloads import PAYLOADS
from tests.protocol.scripted_hands import Moment, first, scripted_hand, shuffled
from tests.support.match import Match
from tests.support.stand_in import STAND_IN

LIMIT = 3.3
"""Standard deviations. A fair source strays further in one run of a thousand."""


def deviation(seen, cells, freedom, scale=1.0):
    """How far the chi-square statistic lies from that of a uniform source (Wilson-Hilferty)."""
    counts, cells = Counter(seen), list(cells)
    expected = counts.total() / len(cells)
    assert expected >= 5 and set(counts) <= set(cells)
    statistic = scale * sum((counts[cell] - expected) ** 2 / expected for cell in cells)
    variance = 2 / (9 * freedom)
    return abs((statistic / freedom) ** (1 / 3) - 1 + variance) / variance**0.5


def card_against_position(orders):
    """Each order fills every row and column once, which the scale allows for."""
    n, cards = len(orders[0]), sorted(set(orders[0]), key=str)
    seen = [pair for order in orders for pair in enumerate(order)]
    return deviation(seen, product(range(n), cards), (n - 1) ** 2, (n - 1) / n)


def test_every_order_of_a_small_deck_is_as_likely():
    def swapping_with_any(rng):
        order = list(range(4))
        for i in range(4):
            j = rng.randrange(4)
            order[i], order[j] = order[j], order[i]
        return tuple(order)

    rng, orders = random.Random(1), list(permutations(range(4)))
    fair = [tuple(random_permutation(rng.randbytes, 4)) for _ in range(12_000)]
    biased = [swapping_with_any(rng) for _ in range(12_000)]
    assert deviation(fair, orders, 23) < LIMIT < deviation(biased, orders, 23)


def test_a_random_number_is_reduced_from_512_bits():
    assert random_below(lambda size: b"\xff" * size, 2**600) == 2**512 - 1


def card_against_next(orders):
    """A deck that is only cut passes the test of position, but not this one."""
    cards = sorted(orders[0], key=str)
    seen = [pair for order in orders for pair in zip(order, (*order[1:], order[0]), strict=True)]
    n = len(cards)
    return deviation(seen, permutations(cards, 2), n * n - 3 * n + 1, (n - 2) / (n - 1))


@pytest.mark.long
def test_one_honest_shuffle_is_enough_though_three_seats_do_not_permute_at_all():
    match = Match(choose_rules("200"), group=STAND_IN).play(lambda p: p.due.kind is Kind.SHUFFLE)
    start, deck = Moment(match.referee, match.seats), match.rules.cards
    x = sum(seat.secret(start.position) for seat in match.seats)
    cards, orders = cards_by_point(STAND_IN, deck), []
    for trial in range(180):
        match.referee = start.referee()
        for _ in range(4):
            is_honest = match.position.due.seat == trial % 4
            match.referee.accept(match.next_entry() if is_honest else shuffled(match, range(36)))
        orders.append([cards[card.decrypt(STAND_IN, x)] for card in match.position.dealing.deck])

    halves = [match.rng.sample(deck[:18], 18) + match.rng.sample(deck[18:], 18) for _ in orders]
    cuts = [deck[i:] + deck[:i] for i in match.rng.choices(range(36), k=180)]
    assert card_against_position(orders) < LIMIT < card_against_position(halves)
    assert card_against_next(orders) < LIMIT < card_against_next(cuts)


def test_the_slot_of_a_card_after_the_discard_says_nothing_of_where_it_came_from():
    moment = first(Kind.HIDE)
    position = moment.position
    seat = Seat(moment.seat.number, moment.seat._seed, random.Random(1).randbytes)
    orders = [seat.read(position, seat.payload(position, moment.move).deck) for _ in range(150)]
    assert all(set(order[-3:]) == moment.move.cards for order in orders)
    assert len(seat.view(position).kitty - moment.move.cards) == 2
    assert card_against_position([order[:-3] for order in orders]) < LIMIT
    assert card_against_position([order[-3:] for order in orders]) < LIMIT
    assert card_against_position([orders[0][:-3]] * 150) > LIMIT


def test_any_one_coin_makes_the_first_dealer_uniform_and_changes_the_fingerprint():
    moment, rng = scripted_hand()[7], random.Random(1)
    last = PAYLOADS[Kind.REVEAL].decode(moment.entry.content.payload)
    for honest in range(4):
        begun = []
        for _ in range(60):
            coins = [*moment.position.dealing.coins, last.coin]
            coins[honest] = rng.randbytes(32)
            dealing = replace(moment.position.dealing, coins=tuple(coins[:3]))
            position = replace(moment.position, dealing=dealing)
            begun += advance(position, replace(last, coin=coins[3]), bytes(32), False)[1]
        assert deviation([b.state.hand.dealer for b in begun], range(4), 3) < LIMIT
        assert len({b.fingerprint for b in begun}) == 60
