from random import Random

from bots.advice import Advice
from bots.learned.turn import Turn
from engine import Move, View


def advise(view: View, chance: Random, effort: float) -> Advice:
    return Advice(Turn(view).best(), "x.")
