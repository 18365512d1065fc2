"""The bots' fast model of play is the engine's, under every house rule."""

from bots.masks import JOKER_LEADS, LANE_OF, POINT_STEP, bits
from engine import Misere, Play, TwoHundred, side_of
from tests.bots.positions import face_up, in_play, random_positions, view_of


def taken(state):
    step = POINT_STEP if isinstance(state.rules, TwoHundred) else 1
    return state.rules.taken(state.hand, side_of(state.hand.first_leader)) // step


def totals_at(state, hand, amount):
    """From those of `state`, if the side that led first in `hand` takes so much."""
    side = side_of(hand.first_leader)
    if hand.contract:
        taken = amount * (POINT_STEP if isinstance(state.rules, TwoHundred) else 1)
        opposed = hand.auction.has_bid(1 - side)
        change = state.rules.change(hand.contract, taken, state.totals, opposed)
    else:
        change = state.rules.change_at_all_pass(side, amount, state.totals)
    return tuple(map(sum, zip(state.totals, change, strict=True)))


def plays(model):
    free = 0 if model.led else model.masks.free_joker
    places = [bit.bit_length() for bit in bits(model.legal() & ~free)]
    ways = [way for way in JOKER_LEADS if LANE_OF[way] & model.joker_lanes()]
    return set(map(model.masks.play_at, places + (ways if model.legal() & free else [])))


def test_the_model_agrees_with_the_engine_on_turns_legal_plays_tricks_and_scores():
    met = set()
    for seed in range(240):
        model = None
        for position in random_positions(seed):
            state, hand = position.state, position.state.hand
            if model and isinstance(move := position.moves[-1], Play):
                model.play(model.masks.place(move))
                met.add("joker names a suit" if move.names else "play")
            elif in_play(position):
                model = face_up(position)
            if model is None:
                continue
            assert model.taken == taken(state), seed
            if state.turn is None:
                assert totals_at(position.start, hand, model.taken) == state.totals, seed
                assert model.tricks_left == 0 or not state.rules.play_out, seed
                continue
            assert model.seat == state.turn, seed
            assert plays(model) == {m for m in view_of(position).legal_moves if isinstance(m, Play)}
            assert not any(
                held & barred for held, barred in zip(model.hands, model.barred, strict=True)
            )
            flags = {"must beat": model.masks.must_beat, "named joker": hand.ranking.joker_suit}
            flags["all-pass"] = hand.is_all_pass
            flags["free joker"] = model.masks.leads_freely and model.masks.free_joker
            met |= {name for name, flag in flags.items() if flag}
            met.add(hand.bid.name if isinstance(hand.bid, Misere) else "play")
    assert met == {
        "play",
        "joker names a suit",
        "must beat",
        "named joker",
        "all-pass",
        "free joker",
        "misere",
        "open-misere",
    }
