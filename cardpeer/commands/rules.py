"""`cardpeer rules`: the rules in force, as text for a terminal."""

from collections.abc import Iterator

import click

from archive import Home
from cardpeer.arguments.rules import rules_options
from cardpeer.terminal import heading, paragraph
from client import Settings, glance_at
from engine import Description, Rules, ScoreCard, describe


@click.command(epilog="Example: cardpeer rules 500 --rules australian --rule target=1000")
@rules_options
def rules(rules: Rules) -> None:
    """The rules in force, in plain words, with the score card."""
    click.echo("\n".join([*_page(describe(rules)), *_saved(glance_at(Home.default()))]))


def _saved(settings: Settings) -> Iterator[str]:
    if settings.saved_rules:
        yield heading("Your saved rules, for --rules")
    for name, rules in settings.saved_rules.items():
        yield paragraph(f"{name}: {describe(rules).summary}.", rest="    ")


def _page(description: Description) -> Iterator[str]:
    yield click.style(description.title, bold=True, underline=True)
    if description.summary != description.title:
        yield paragraph(f"In full: {description.summary}.")
    if description.offer:
        yield paragraph(f"{description.offer} Choose a preset with --rules.")
    for section in description.sections:
        yield heading(section.title)
        yield paragraph(" ".join(section.sentences))
    if card := description.score_card:
        yield heading("The score card")
        yield from _table(card)
        yield paragraph(" ".join(card.notes))
    if description.differences:
        yield heading("Changed from the standard rules")
        for difference in description.differences:
            yield paragraph(str(difference), rest="    ")


def _table(card: ScoreCard) -> Iterator[str]:
    for row in (card.columns, *card.rows):
        cells = zip(row, card.columns, strict=True)
        yield "".join(cell.rjust(len(column) + 2) for cell, column in cells)
