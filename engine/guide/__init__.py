"""The rules in force, in plain words."""

from engine.five_hundred import FiveHundred
from engine.guide import five_hundred, presets, two_hundred
from engine.guide.parts import Description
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
    preset, changes = presets.nearest_preset(rules)
    name = presets.short_name(preset, changes)
    return Description(
        title=f"{rules.game}, {name}",
        sections=tuple(sections),
        score_card=score_card,
        differences=tuple(presets.difference(rules, key) for key in rules.differences),
        offer=offer if rules.usual_preset and not rules.differences else None,
        preset=preset,
        changes=changes,
        name=name,
        summary=f"{rules.game}, {presets.full_name(preset, changes)}",
    )
