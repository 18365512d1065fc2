"""Matches between any four players, dealt and counted as the arena does."""

import json
import subprocess
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from random import Random

import bots
from bots.bidding import AuctionNode, Worth
from bots.masks import mask_of
from cardpeer.arena.match import MAX_HANDS, MatchResult, Performance
from engine import SEATS, FaceUp, Move, Phase, Rules, State, open_hand_json, parse_move, side_of

Player = Callable[[FaceUp, int], Move]
"""From a position and a seed to the move of the seat on turn."""


def level(name: str, effort: float = 1.0) -> Player:
    def choose(position: FaceUp, seed: int) -> Move:
        return bots.advise(name, position.view(position.state.turn), seed, effort=effort).move

    return choose


def timid(position: FaceUp, seed: int) -> Move:
    """`steady`, but it bids as if its hand were worth a trick less, or 7.5 points less."""
    view = position.view(position.state.turn)
    if view.state.hand.phase is not Phase.AUCTION:
        return bots.advise("steady", view).move
    node, worth = AuctionNode(view.state, view.state.hand.auction), Worth(mask_of(view.cards))
    for measure in {strain.measure for strain in node.strains}:
        worth[measure] -= 1.5 if view.state.rules.game == "200" else 1.0
    return node.choose(worth)


def released(python: Path, effort: float) -> Player:
    """The release's `strong`, in a process that ends with this one."""
    command = [python, "-I", Path(__file__).with_name("old_bot.py")]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def choose(position: FaceUp, seed: int) -> Move:
        asked = {"hand": open_hand_json(position), "seed": seed, "effort": effort}
        print(json.dumps(asked), file=process.stdin, flush=True)
        return parse_move(process.stdout.readline())

    return choose


def hands(rules: Rules, teams: Sequence[Player], seed: int, number: int) -> Iterator[FaceUp]:
    """Each hand of a match, once it is over. In odd matches the players move one seat along."""
    pair, swapped = divmod(number, 2)
    chance = Random(f"{seed}/{pair}")
    state, bot_seed = State.new(rules, chance.randrange(SEATS)), chance.getrandbits(32)
    for _ in range(MAX_HANDS):
        position = FaceUp.from_deck(state, chance.sample(rules.cards, len(rules.cards)))
        while (seat := position.state.turn) is not None:
            position = position.after(teams[seat ^ swapped](position, bot_seed))
        yield position
        if position.state.winner is not None:
            return
        state = position.state.next_deal()


def result(played: Sequence[FaceUp], number: int) -> MatchResult:
    records, last = (Performance(), Performance()), played[-1].state
    by_side = records[::-1] if number % 2 else records
    for hand in (position.state.hand for position in played):
        if hand.contract and hand.outcome:
            by_side[side_of(hand.declarer)].contracts += 1
            by_side[side_of(hand.declarer)].made += hand.outcome.made
    for side, record in enumerate(by_side):
        record.points, record.wins = last.totals[side], int(last.winner == side)
    all_passed = sum(position.state.hand.is_all_pass for position in played)
    return MatchResult(number, len(played), records, all_passed)
