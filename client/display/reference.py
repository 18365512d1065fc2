"""What can be looked up at any time: the rules, and what makes the game fair."""

from functools import lru_cache

from client.display.parts import FairnessShown, RulesShown
from client.state import TableState
from client.wording import fairness, rulebook
from client.wording.rulebook import Passage
from client.wording.tone import Remark, Tone
from engine import Rules, describe


@lru_cache(maxsize=4)
def rules_shown(rules: Rules) -> RulesShown:
    description = describe(rules)
    passages = tuple(rulebook.passages(description))
    return RulesShown(description.title, passages, rulebook.SCORE_CARD, description.score_card)


def fairness_shown(now: TableState) -> FairnessShown | None:
    if now.terms is None:
        return None
    was_caught = now.caught is not None
    return FairnessShown(
        standing=Remark(fairness.standing(was_caught), Tone.BAD if was_caught else Tone.GOOD),
        fingerprint=now.fingerprint,
        advice=fairness.READ_ALOUD,
        promised=Passage("Guaranteed", fairness.promised(now.terms), is_list=True),
        not_promised=Passage("Not guaranteed", fairness.not_promised(now.terms), is_list=True),
    )
