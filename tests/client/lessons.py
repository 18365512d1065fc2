"""Ways through a lesson."""

from functools import cache

from client import Lesson, prompts
from engine import Discard, NameTrump, Play


@cache
def main_line(game):
    """Each step, reached by the first of the moves that are accepted."""
    steps = [Lesson.of(game)]
    for _ in steps[0].script.steps[1:]:
        last = steps[-1]
        steps.append(last.after(last.accepted[0]) if last.task else last.go_on())
    return tuple(steps)


def presses_at(lesson):
    """On a phone, as `Person.press` takes them."""
    match lesson.accepted[0] if lesson.task else None:
        case None:
            return ["Go on"]
        case Discard(cards):
            return [*map(str, cards), "Discard these"]
        case Play(card):
            return [str(card), prompts.order(lesson.view, card)]
        case NameTrump(suit) as move:
            return [suit.plural.capitalize(), prompts.order(lesson.view, move)]
        case bid:
            return [f"choose:{bid}", prompts.order(lesson.view, bid)]


def presses_to(game, number):
    return [press for lesson in main_line(game)[: number - 1] for press in presses_at(lesson)]


def keys_at(lesson):
    """On the screen, by typing."""
    match lesson.accepted[0] if lesson.task else None:
        case None:
            return ["enter"]
        case Discard(cards):
            return [*(key for card in cards for key in (*str(card).lower(), "enter")), "y"]
        case Play(card):
            return [*str(card).lower(), "enter"]
        case NameTrump(suit):
            return ["n", suit.lower(), "enter"]
        case bid:
            return [*bid.name.lower(), "enter"]


def keys_to(game, number):
    return [key for lesson in main_line(game)[: number - 1] for key in keys_at(lesson)]
