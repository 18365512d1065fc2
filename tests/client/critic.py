"""A stand-in for the bot that reviews a match."""

from bots import Advice
from engine import Play


class Critic:
    """An adviser that would have opened the play with another card."""

    def __init__(self):
        self.asked, self.is_closed = [], False

    async def review(self, view, move):
        self.asked.append((view, move))
        if isinstance(move, Play) and not view.state.hand.played:
            return Advice(next(m for m in view.legal_moves if m != move), "It keeps [/bad] back.")
        return None

    def close(self):
        self.is_closed = True
