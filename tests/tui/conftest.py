import pytest
from textual.css.stylesheet import Stylesheet

PARSED = {}


@pytest.fixture(autouse=True)
def parse_each_stylesheet_once(monkeypatch):
    """Textual parses all its styles again for each app, and for each change of theme."""
    parse = Stylesheet._parse_rules

    def parse_once(sheet, *arguments, **options):
        key = (frozenset(sheet._variables.items()), arguments, frozenset(options.items()))
        if key not in PARSED:
            PARSED[key] = parse(sheet, *arguments, **options)
        return PARSED[key]

    monkeypatch.setattr(Stylesheet, "_parse_rules", parse_once)
