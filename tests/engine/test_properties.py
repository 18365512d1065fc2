"""Seeded random play under random rules, with a second referee watching every move."""

from collections import Counter
from random import Random

import pytest

from engine import (
    GAMES,
    JOKER,
    SEATS,
    Discard,
    IllegalMove,
    Misere,
    NameJoker,
    NameTrump,
    Pass,
    Phase,
    Play,
    PointBid,
    State,
    Suit,
    TrickBid,
    card_points,
    parse_move,
)
from tests.engine.oracle import Oracle
from tests.engine.positions import random_deal, random_hand, random_move, rules
from tests.support.rules import random_rules

PRESETS = [f"{game} {preset}" for game, kind in GAMES.items() for preset in kind.presets]
CARDS = rules("500 deck=45").cards
PUBLIC_MOVES = [
    Pass(),
    Misere(),
    Misere(open=True),
    *(PointBid(points) for points in (45, 50, 52, 55, 75, 100, 105)),
    *(TrickBid(tricks, trump) for tricks in (5, 6, 7, 8, 10, 11) for trump in (Suit.CLUBS, None)),
    *(NameTrump(trump) for trump in (*Suit, None)),
    *(NameJoker(suit) for suit in Suit),
    *(Play(card) for card in CARDS),
    *(Play(card, suit) for card in (JOKER, CARDS[0]) for suit in Suit),
]


def hands(game, count):
    """Every position of so many hands, each with its own rules, dealer and score."""
    for seed in range(count):
        chance = Random(f"{game} {seed}")
        house = random_rules(GAMES[game], chance)
        totals = tuple(chance.randrange(-house.target + 5, house.target, 5) for _ in range(2))
        start = State.new(house, chance.randrange(SEATS), totals, scored=chance.randrange(4))
        positions = [random_deal(start, chance)]
        while positions[-1].state.turn is not None:
            assert len(positions) < 140, f"Hand {seed} does not end."
            positions.append(positions[-1].after(random_move(positions[-1], chance)))
        yield positions


@pytest.fixture(scope="module", params=[("200", 150), ("500", 450)], ids=["200", "500"])
def played(request):
    return list(hands(*request.param))


def spelled(cards):
    return [str(card) for card in cards]


def test_turns_legal_moves_tricks_and_scores_are_the_second_referees(played):
    for seed, positions in enumerate(played):
        end = positions[-1]
        start, house = end.start, end.start.rules
        dealt = map(spelled, end.dealt)
        oracle = Oracle(house.game, house.settings, start.hand.dealer, dealt, spelled(end.kitty))
        for position, move in zip(positions, end.moves, strict=False):
            assert position.state.turn == oracle.turn, seed
            if position.state.hand.phase is not Phase.DISCARD or seed % 10 == 0:
                moves = spelled(position.view(oracle.turn).legal_moves)
                assert {frozenset(move.split()) for move in moves} == oracle.legal(), seed
                assert len(moves) == len(set(moves)) > 0, seed
            oracle.make(str(move))
        assert oracle.turn is None, seed
        assert [trick.winner for trick in end.state.hand.tricks] == oracle.winners, seed
        assert (end.state.totals, end.state.winner) == oracle.result(start.totals, start.scored)


def rare_rules(ends):
    """Those that made a difference to some hand."""
    met = set()
    for end in ends:
        rule, hand = end.start.rules.settings, end.state.hand
        calls, leads = hand.auction.calls, [trick.led for trick in hand.tricks]
        is_200, has_failed = end.start.rules.game == "200", hand.contract and not hand.outcome.made
        corners = {
            "one round": is_200 and len(calls) == SEATS and len(hand.auction.passed) < SEATS - 1,
            "a raised least bid": hand.bid == PointBid(75) and rule["least-bid"] == "75",
            "all-pass": hand.is_all_pass,
            "re-entry": any(
                c != Pass() and (s, Pass()) in calls[:n] for n, (s, c) in enumerate(calls)
            ),
            "a free joker": rule.get("joker") == "leads-freely"
            and not (hand.ranking and hand.ranking.suit_of(JOKER))
            and any(
                t.cards[0] == JOKER and t.led in leads[:n] for n, t in enumerate(hand.tricks[:-1])
            ),
            "capped": hand.outcome and "cannot lift" in " ".join(hand.outcome.story),
            "paid to defenders": has_failed and rule.get("set") == "to-defenders",
            "cheap misère": hand.bid == Misere() and rule["misere-worth"] in ("210", "230"),
        }
        met |= {name for name, is_met in corners.items() if is_met}
    return met


def test_the_random_hands_reach_the_rare_corners(played):
    ends = [positions[-1] for positions in played]
    moves = Counter(str(move) for end in ends for move in end.moves)
    rare = {
        "200": ["trump NT", "bid 100"],
        "500": ["bid misere", "bid open-misere", "joker H", "play JK S", "bid 10NT"],
    }
    assert all(moves[move] for move in rare[ends[0].start.rules.game])
    assert {end.state.winner for end in ends} == {None, 0, 1}
    assert (
        rare_rules(ends)
        == {
            "200": {"one round", "a raised least bid"},
            "500": {
                "all-pass",
                "re-entry",
                "a free joker",
                "paid to defenders",
                "cheap misère",
                "capped",
            },
        }[ends[0].start.rules.game]
    )
    assert {end.state.hand.outcome and end.state.hand.outcome.made for end in ends} == {
        None,
        False,
        True,
    }


def test_a_move_is_accepted_exactly_when_it_is_listed_as_legal(played):
    chance = Random(0)
    for position in chance.sample([p for positions in played for p in positions[:-1]], 600):
        view = position.view(position.state.turn)
        discards = [
            Discard(frozenset(chance.sample(sorted(pool, key=str), min(count, len(pool)))))
            for pool in (view.cards, CARDS)
            for count in (0, 3, 4, 5)
        ]
        listed = set(view.legal_moves)
        for move in PUBLIC_MOVES + discards:
            try:
                position.after(move)
            except IllegalMove:
                assert move not in listed
            else:
                assert move in listed


def test_only_the_seat_on_turn_has_moves(played):
    for position in (p for positions in played[:20] for p in positions):
        for seat in set(range(SEATS)) - {position.state.turn}:
            assert position.view(seat).legal_moves == ()
            assert position.view(seat).objection(Pass())


def test_cards_are_conserved(played):
    for position in (p for positions in played for p in positions):
        state, hand = position.state, position.state.hand
        table = [card for trick in (*hand.tricks, hand.trick) if trick for card in trick.cards]
        untaken = () if hand.contract else position.kitty
        held = [card for cards in position.held for card in cards]
        everywhere = [*held, *table, *position.discarded, *untaken]
        assert len(everywhere) == len(state.rules.cards)
        assert set(everywhere) == set(state.rules.cards)
        assert set(table) == hand.played
        assert state.cards_held(len(table) % SEATS) == len(position.held[len(table) % SEATS])


def test_every_legal_move_can_be_proved(played):
    """What it shows is held, and no card that it denies is held, shown or long gone."""
    for position in (p for positions in played[::3] for p in positions[:-1]):
        state = position.state
        if state.hand.phase is not Phase.DISCARD:
            view = position.view(state.turn)
            for claim in map(state.claim, view.legal_moves):
                assert set(claim.shows) <= view.cards
                assert claim.denies <= set(state.rules.cards) - view.cards - state.hand.played


def test_the_public_state_does_not_depend_on_the_discard(played):
    choices = (
        p for positions in played[:30] for p in positions if p.state.hand.phase is Phase.DISCARD
    )
    for position in choices:
        moves = position.view(position.state.turn).legal_moves
        assert position.after(moves[0]).state == position.after(moves[-1]).state


def test_every_move_reads_back_from_its_notation(played):
    for move in {move for positions in played for move in positions[-1].moves}:
        assert parse_move(str(move)) == move


@pytest.mark.parametrize("house", ["200", "200 kitty"])
def test_a_hand_of_200_always_holds_100_points(house):
    ends = [random_hand(State.new(rules(house), 0), Random(seed)) for seed in range(30)]
    totals = {
        sum(end.start.rules.taken(end.state.hand, side) for side in (0, 1))
        + card_points(end.discarded)
        for end in ends
        if end.state.hand.contract
    }
    assert totals == {100}


@pytest.mark.parametrize("house", PRESETS)
def test_a_random_match_ends_with_the_deal_passing_left(house):
    chance, state = Random(house), State.new(rules(house), 2)
    for number in range(1, 200):
        assert (state.number, state.hand.dealer) == (number, (number + 1) % SEATS)
        state = random_hand(state, chance).state
        if state.winner is not None:
            break
        state = state.next_deal()
    assert max(map(abs, state.totals)) >= state.rules.target
