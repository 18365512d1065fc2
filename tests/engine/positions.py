"""Setting up positions in a line or two.

A `State` knows nobody's cards, so a test can script the public moves and then ask what any
holding could do. Seat 3 deals, so seat 0 calls first.
"""

from functools import cache
from itertools import permutations

from engine import (
    JOKER,
    SEATS,
    Discard,
    Expose,
    Exposed,
    FaceUp,
    Give,
    Given,
    NameTrump,
    Phase,
    Play,
    State,
    View,
    apply,
    card_points,
    choose_rules,
    parse_card,
    parse_move,
    side_of,
)


@cache
def rules(text):
    """From "500", "500 australian" or "200 kitty no-trump=on"."""
    game, *words = text.split()
    preset = next((word for word in words if "=" not in word), "standard")
    return choose_rules(game, preset, [word.split("=") for word in words if "=" in word])


def cards(text):
    return frozenset(map(parse_card, text.split()))


def after(state, script):
    """Make moves, separated by commas. A bare card is played; `discard` lays cards away."""
    for text in filter(None, map(str.strip, script.split(","))):
        spelled = text if text[0].islower() else f"play {text}"
        state, _ = apply(state, Discard() if text == "discard" else parse_move(spelled))
        if isinstance(state.step, Give):
            state, _ = apply(state, Given())
    return state


def table(house, script="", totals=(0, 0), scored=0):
    state, _ = apply(State.new(rules(house), 3, totals, scored=scored), Given())
    return after(state, script)


def contract(house, bid, script="", *, contested=False, **match):
    """Seat 0 has bought the contract and discarded. If `contested`, seat 1 has made a bid."""
    state = table(house, **match)
    if contested:
        state = after(state, f"pass, {state.rules.ladder[0]}")
    elif bid == "misere":
        state = after(state, "bid 7S, pass, bid 7C, pass")
    state = after(state, f"bid {bid}")
    while state.hand.phase is Phase.AUCTION:
        state = after(state, "pass")
    if state.hand.phase is Phase.DISCARD:
        state = after(state, "discard")
    return after(state, script)


def view(state, held=""):
    return View(state, state.turn, cards(held))


def legal(state, held=""):
    """The legal moves of the seat on turn, were it holding these cards, as `after` reads them."""
    return ", ".join(str(move).removeprefix("play ") for move in view(state, held).legal_moves)


def objection(state, held, move):
    return view(state, held).objection(parse_move(move))


def _won_by(state, side, trick):
    """Play these cards as one trick, in an order that gives it to `side`."""
    for order in permutations(trick):
        tried = state
        for card in order:
            tried, _ = apply(tried, Play(card))
        if side_of(tried.hand.tricks[-1].winner) == side:
            return apply(tried, Exposed(frozenset()))[0] if tried.step == Expose(0) else tried
    raise AssertionError(f"No order of {trick} gives the trick to side {side}.")


def taking_tricks(state, sides):
    """Play on, each trick going to the next of `sides` ("0010"), until they or the hand end."""
    deck = [card for card in state.rules.cards if card != JOKER and card not in state.hand.played]
    size = state.hand.players
    for index, side in enumerate(sides):
        if state.hand.phase is not Phase.OVER:
            state = _won_by(state, int(side), deck[index * size : (index + 1) * size])
    return state


def taking_points(state, points, discarded=""):
    """Play a hand of 200 out, with spades trump, so that side 0 takes these points."""
    deck = sorted(set(state.rules.cards) - cards(discarded))
    blanks = [card for card in deck if not card_points([card])]
    piles = [[], []]
    for card in sorted(set(deck) - set(blanks), key=lambda card: (-card_points([card]), card)):
        piles[card_points([*piles[0], card]) > points].append(card)
    while len(piles[0]) % SEATS:
        piles[0].append(blanks.pop())
    piles[1] += blanks
    state = after(state, "trump S")
    for side, pile in enumerate(piles):
        for index in range(0, len(pile), SEATS):
            state = _won_by(state, side, pile[index : index + SEATS])
    assert state.rules.taken(state.hand, 0) == points
    return state


def random_deal(start, chance):
    return FaceUp.from_deck(start, chance.sample(start.rules.cards, len(start.rules.cards)))


def random_move(position, chance):
    """Any legal move, but not so evenly that every auction would end at the top."""
    moves = position.view(position.state.turn).legal_moves
    if position.state.hand.phase is Phase.AUCTION:
        special = [move for move in moves if str(move).endswith(("misere", "7NT", " 100"))]
        moves = chance.choice([moves[:1]] * 5 + [moves[:6], special or moves[:1], moves])
    elif NameTrump(None) in moves:
        moves = chance.choice([moves, moves, [NameTrump(None)]])
    return chance.choice(moves)


def random_hand(start, chance):
    position = random_deal(start, chance)
    for _ in range(100):
        if position.state.turn is None:
            return position
        position = position.after(random_move(position, chance))
    raise AssertionError("The hand did not end.")
