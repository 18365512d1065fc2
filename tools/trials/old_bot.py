"""The release's `strong`, run by the release's own Python: a hand's moves in, a move out.

It follows the hand on its own engine, and gives its bot the view of the seat on turn.
"""

import json
import sys

import bots
from engine import FaceUp, State, choose_rules, parse_card, parse_move


def main() -> None:
    position, known = None, None
    for line in sys.stdin:
        asked = json.loads(line)
        hand, moves = asked["hand"], asked["hand"].pop("moves")
        if hand != known or len(moves) < len(position.moves):
            standard = choose_rules(hand["game"])
            rules = standard.from_settings({key: hand["rules"][key] for key in standard.settings})
            state = State.new(rules, hand["dealer"], tuple(hand["before"]), scored=hand["scored"])
            dealt = [[parse_card(card) for card in cards] for cards in hand["dealt"]]
            position, known = FaceUp.deal(state, dealt), hand
        for move in moves[len(position.moves) :]:
            position = position.after(parse_move(move))
        view = position.view(position.state.turn)
        print(bots.advise("strong", view, asked["seed"], effort=asked["effort"]).move, flush=True)


if __name__ == "__main__":
    main()
