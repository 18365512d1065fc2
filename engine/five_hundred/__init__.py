"""500: bid for tricks, with a kitty, bowers and a joker."""

from engine.five_hundred.rules import TRICKS, TRUMPS, FiveHundred

__all__ = ["TRICKS", "TRUMPS", "FiveHundred"]
