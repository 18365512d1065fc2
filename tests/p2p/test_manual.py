import re

import pytest


@pytest.mark.long
def test_the_manuals_program_plays_a_match_to_a_valid_transcript(pytestconfig, capsys):
    page = (pytestconfig.rootpath / "docs" / "architecture.md").read_text(encoding="utf-8")
    exec(re.search(r"```python\n(.*?)```", page, re.S)[1], {})
    assert re.fullmatch(r"valid -?\d+ -?\d+\n", capsys.readouterr().out)
