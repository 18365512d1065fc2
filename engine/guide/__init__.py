"""The rules in force, in plain words."""

from engine.five_hundred import FiveHundred
from engine.guide import five_hundred, two_hundred
from engine.guide.parts import Description, Difference
from engine.rules import Rules
from engine.two_hundred import TwoHundred


def describe(rules: Rules) -> Description:
    """Enough to teach the game as this table plays it."""
    if isinstance(rules, TwoHundred):
        sections, score_card = two_hundred.sections(rules), None
    else:
        assert isinstance(rules, FiveHundred)
        sections = five_hundred.sections(rules)
        score_card = five_hundred.score_card(rules)
    offer = f"Most tables play {rules.game} by the preset '{rules.usual_preset}'."
    return Description(
        title=f"{rules.game}, {rules.preset or 'house'} rules",
        sections=tuple(sections),
        score_card=score_card,
        differences=tuple(
            Difference(key, setting, rules.meaning(key))
            for key, setting in rules.differences.items()
        ),
        offer=offer if rules.usual_preset and not rules.differences else None,
    )
