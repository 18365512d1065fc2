"""Claims, concessions and forfeits under random rules, held against the second referee."""

from collections import Counter
from copy import copy
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from engine import GAMES, SEATS, ClaimRest, Concede, Manner, Phase, forfeit, parse_card
from tests.engine.claim_solver import wins_every_trick
from tests.engine.oracle import RANKS, Oracle, points
from tests.engine.test_properties import hands, spelled

FEW, MANY = 30, 100
"""Hands of each game."""


@cache
def played(game, count):
    return list(hands(game, count))


def turns(game, count):
    """Each position with a seat on turn, and the second referee there, which moves on after."""
    for positions in played(game, count):
        end = positions[-1]
        house, dealer = end.start.rules, end.start.hand.dealer
        oracle = Oracle(game, house.settings, dealer, map(spelled, end.dealt), spelled(end.kitty))
        for position, move in zip(positions, end.moves, strict=False):
            yield position, oracle
            oracle.make(str(move))


def forked(oracle):
    fork = copy(oracle)
    fork.hands, fork.piles = [*map(set, oracle.hands)], [*map(list, oracle.piles)]
    fork.trick, fork.leads, fork.winners = map(list, (oracle.trick, oracle.leads, oracle.winners))
    return fork


def live_cards(position):
    return set(spelled(position.state.rules.card_set - position.state.hand.played))


def height(oracle, card):
    """Within its suit."""
    if card == "JK":
        return 30
    is_bower = oracle.game == "500" and card[0] == "J" and oracle.suit(card) == oracle.trump
    return 20 + (card[-1] == oracle.trump) if is_bower else RANKS.index(card[:-1])


def strong_holding(oracle, live, size, chance):
    """The tops of suits, trumps above all, with a stray card or two: near the edge of a claim."""
    pool, held, strays = sorted(live), [], chance.choice([0, 0, 1, 2])
    suits = [oracle.trump] * chance.randrange(8) + chance.sample("SCDH", chance.randint(1, 4))
    while len(held) < size:
        suit = chance.choice(suits)
        of_suit = [card for card in pool if oracle.suit(card) == suit]
        if not of_suit:
            suits = [each for each in suits if each != suit] or sorted(map(oracle.suit, pool))
            continue
        is_stray = size - len(held) <= strays
        card = chance.choice(of_suit) if is_stray else max(of_suit, key=lambda c: height(oracle, c))
        pool.remove(card)
        held.append(card)
    return set(held)


def leads(game, count, most=10):
    """Positions on lead, in which the cards not yet played are dealt afresh to favour the leader.

    Each comes with the leader's cards and the unseen ones. Random play alone seldom gives a claim.
    """
    chance = Random(game)
    for position, oracle in turns(game, count):
        size, seat = len(oracle.hands[oracle.turn]), oracle.turn
        if oracle.trick or oracle.discarding or oracle.misere or not oracle.trump:
            continue
        if not 2 <= size <= most:
            continue
        for _ in range(2):
            held = strong_holding(oracle, live_cards(position), size, chance)
            unseen = live_cards(position) - held
            rest, dealt = chance.sample(sorted(unseen), len(unseen)), forked(oracle)
            dealt.hands = [
                set(held) if each == seat else {rest.pop() for _ in held} for each in range(SEATS)
            ]
            *cards, discarded = (frozenset(map(parse_card, each)) for each in (*dealt.hands, rest))
            yield replace(position, held=tuple(cards), discarded=discarded), dealt, held, unseen


def may(position, kind):
    return any(isinstance(move, kind) for move in position.view(position.state.turn).may)


def must_be_accepted(oracle, held, unseen):
    """The least that the rules promise, in their own words."""
    trumps, their_trumps = (
        [card for card in cards if oracle.suit(card) == oracle.trump or card == "JK"]
        for cards in (held, unseen)
    )
    if oracle.joker_suit:  # It is then a card of that suit in every respect.
        trumps = []
    are_highest = all(
        height(oracle, card) > height(oracle, other)
        for card in held
        for other in unseen
        if oracle.suit(card) == oracle.suit(other)
    )
    return are_highest and (len(trumps) == len(held) or len(trumps) >= len(their_trumps))


def hides_the_score(oracle, side, unseen):
    """Whether what `side` would take with the rest depends on a discard."""
    return oracle.on("kitty") and side == oracle.declarer % 2 and points(unseen) > 0


def result(position):
    return position.totals, position.winner


@pytest.mark.parametrize(
    ("count", "most"), [(FEW, 3), pytest.param(MANY, 5, marks=pytest.mark.long)]
)
@pytest.mark.parametrize("game", GAMES)
def test_an_accepted_claim_wins_every_trick_however_the_cards_lie(game, count, most):
    seen = Counter()
    for position, oracle, held, unseen in leads(game, count, most):
        if may(position, ClaimRest):
            assert wins_every_trick(oracle, held, unseen), (oracle.trump, held, unseen)
            seen["beyond the promise"] += not must_be_accepted(oracle, held, unseen)
            seen["no-trump" if oracle.trump == "NT" else "trumps"] += 1
            seen[len(held)] += 1
        elif not seen["refuted"]:
            seen["refuted"] += not wins_every_trick(oracle, held, unseen)
    corners = ("beyond the promise", "no-trump", "trumps", "refuted", *range(2, most + 1))
    assert all(seen[corner] for corner in corners), seen


@pytest.mark.parametrize("game", GAMES)
def test_every_claim_that_the_rules_promise_is_accepted_and_scores_as_played_out(game):
    chance, seen = Random(0), Counter()
    for position, oracle, held, unseen in leads(game, FEW):
        seat, start = oracle.turn, position.start
        if seat != oracle.declarer and hides_the_score(oracle, seat % 2, unseen):
            assert not may(position, ClaimRest)
            seen["hidden"] += 1
        elif must_be_accepted(oracle, held, unseen):
            assert may(position, ClaimRest), (oracle.trump, held, unseen)
        if not may(position, ClaimRest):
            continue
        claimed = position.after(ClaimRest())
        shown = position.discarded if hides_the_score(oracle, seat % 2, unseen) else frozenset()
        assert claimed.moves[-1] == ClaimRest(position.held[seat], shown)
        assert claimed.state.hand.tricks == position.state.hand.tricks
        play_out_from_the_top(oracle, chance)
        assert result(claimed.state) == oracle.result(start.totals, start.scored)
        if oracle.all_passed:
            seen["all-pass"] += 1
        else:
            seen["bidders" if seat % 2 == oracle.declarer % 2 else "defenders"] += 1
        seen["points in a shown discard"] += points(spelled(shown)) > 0
        seen["slam"] += "slam" in " ".join(claimed.state.hand.outcome.story)
        seen["stops short"] += bool(oracle.hands[seat])
    corners = {
        "200": ["hidden", "points in a shown discard"],
        "500": ["slam", "stops short", "all-pass"],
    }
    assert all(seen[corner] for corner in ("bidders", "defenders", *corners[game])), seen


def play_out_from_the_top(oracle, chance):
    """The seat on lead draws trumps and keeps a joker of no suit for last. The rest is chance."""
    seat = oracle.turn

    def order(move):
        card = move.split()[1]
        suit = oracle.suit(card)
        return suit != "NT", suit == oracle.trump, height(oracle, card)

    while oracle.turn is not None:
        assert oracle.turn == seat
        oracle.make(max(sorted(oracle.leads_open()), key=order))
        while oracle.trick:
            cards = sorted(card for move in oracle.legal() for card in move - {"play"})
            oracle.make(f"play {chance.choice(cards)}")
    assert oracle.winners[-1] == seat


def given_up(position, oracle, seat):
    """The result if this seat's side takes no more, or None where that rests on a discard."""
    oracle, others, start = forked(oracle), 1 - seat % 2, position.start
    if hides_the_score(oracle, others, live_cards(position)):
        return None
    if not oracle.misere:
        oracle.give_the_rest(others)
    elif others != oracle.declarer % 2:
        oracle.winners.append(oracle.declarer)
    oracle.fined = is_barred_from_conceding(oracle, seat)
    return oracle.result(start.totals, start.scored)


def is_barred_from_conceding(oracle, seat):
    return oracle.rule.get("set-costs") == "taken" and seat % 2 == oracle.declarer % 2


@pytest.mark.parametrize("count", [FEW, pytest.param(MANY, marks=pytest.mark.long)])
@pytest.mark.parametrize("game", GAMES)
def test_a_conceded_or_forfeited_hand_scores_as_if_the_others_took_the_rest(game, count):
    chance, seen = Random(0), Counter()
    for position, oracle in turns(game, count):
        state, seat, leaver = position.state, oracle.turn, chance.randrange(SEATS)
        if oracle.bidding:
            assert position.view(seat).may == ()
            assert forfeit(state, leaver) is None
            continue
        forfeited = forfeit(state, leaver)
        assert (forfeited and result(forfeited)) == given_up(position, oracle, leaver)
        seen["void"] += forfeited is None
        seen["fined"] += is_barred_from_conceding(oracle, leaver)

        expected = given_up(position, oracle, seat)
        is_allowed = expected and oracle.trump and not is_barred_from_conceding(oracle, seat)
        assert may(position, Concede) == bool(is_allowed)
        if is_allowed:
            conceded = position.after(Concede()).state
            assert result(conceded) == expected
            assert (conceded.hand.early_end.manner, conceded.turn) == (Manner.CONCEDED, None)
            seen["mid-trick"] += bool(oracle.trick)
            seen["discard"] += state.hand.phase is Phase.DISCARD
            seen["misere"] += oracle.misere
            seen["all-pass"] += oracle.all_passed
            seen["slam"] += "slam" in " ".join(conceded.hand.outcome.story)
            seen["stops short"] += game == "500" and not oracle.on("play-out")
    corners = {
        "200": ["void", "fined"],
        "500": ["discard", "misere", "slam", "stops short", "all-pass"],
    }
    assert all(seen[corner] for corner in ("mid-trick", *corners[game])), seen


@pytest.mark.parametrize("game", GAMES)
def test_a_claim_or_a_concession_is_never_among_the_legal_moves(game):
    offered = set()
    for position, *_ in leads(game, FEW, most=3):
        view = position.view(position.state.turn)
        offered |= set(spelled(view.may))
        assert not {"claim", "concede"} & set(spelled(view.legal_moves))
        assert position.view((view.seat + 1) % SEATS).may == ()
    assert offered == {"claim", "concede"}


@pytest.mark.parametrize("game", GAMES)
def test_a_hand_knows_who_made_each_move(game):
    for positions in played(game, FEW):
        end = positions[-1]
        seats = tuple(position.state.turn for position in positions[:-1])
        assert end.state.hand.who_made(end.moves) == seats
