"""Brings the games' part of docs/rules.md up to date: `python -m tools.make_rules_page`."""

import textwrap
from pathlib import Path

from engine import GAMES, Choice, choose_rules, describe, describe_presets

PAGE = Path(__file__).resolve().parents[1] / "docs" / "rules.md"
END_OF_PROSE = "-->\n"
TOLD_IN_FULL = {
    "500": [
        ("australian", "The joker at no-trump"),
        ("australian", "Misère"),
        ("american", "The joker at no-trump"),
        ("american", "Misère"),
        ("all-pass=no-trump", "When all four pass"),
    ]
}
"""House rules that take more than their one sentence in the table of options."""


def current_page():
    prose, mark, _ = PAGE.read_text(encoding="utf-8").partition(END_OF_PROSE)
    return prose + mark + "".join(f"\n{block}\n" for game in GAMES for block in _game(game))


def _game(game):
    kind, description = GAMES[game], describe(choose_rules(game))
    yield f"## {game}"
    yield _paragraph(["These are the standard rules.", description.offer or ""])
    for section in description.sections:
        yield _paragraph([f"**{section.title}.**", *section.sentences])
    if card := description.score_card:
        yield _table(card.columns, card.rows)

    yield f"### House rules for {game}"
    yield "The first value of each option is the standard one."
    rows = [row for key, option in kind.options().items() for row in _option(key, option)]
    yield _table(("Option", "Value", "Meaning"), rows)
    presets = [
        (f"`{name}`", line, ", ".join(f"`{k}={v}`" for k, v in kind.presets[name].items()))
        for name, line in describe_presets(game).items()
    ]
    yield _table(("Preset", "In short", "Options"), presets)

    for name, title in TOLD_IN_FULL.get(game, ()):
        how = {"options": [name.split("=")]} if "=" in name else {"preset": name}
        (section,) = (s for s in describe(choose_rules(game, **how)).sections if s.title == title)
        yield _paragraph([f"**{title}, under `{name}`.**", *section.sentences])


def _option(key, option):
    if isinstance(option, Choice):
        for value, meaning in option.meanings.items():
            first = value == option.default
            needs = "" if first else _needs(option)
            yield (f"`{key}`" if first else "", f"`{value}`", meaning + needs)
    else:
        yield (f"`{key}`", f"`{option.default}`", option.meaning(option.default))
        yield ("", f"N, from {option.allowed[0] or 1} to {option.allowed[-1]}", option.meaning("N"))


def _needs(option):
    others = "".join(f" or `{value}`" for value in option.will_do)
    return f" Needs `{'='.join(option.needs)}`{others}." if option.needs else ""


def _paragraph(sentences):
    return textwrap.fill(" ".join(sentences), 100, break_on_hyphens=False)


def _table(columns, rows):
    lines = [f"| {' | '.join(row)} |" for row in (columns, *rows)]
    return "\n".join([lines[0], "|---" * len(columns) + "|", *lines[1:]])


if __name__ == "__main__":
    PAGE.write_text(current_page(), encoding="utf-8", newline="\n")
