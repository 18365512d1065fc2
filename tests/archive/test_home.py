import os
from pathlib import Path

import pytest

from archive import Home

# Windows looks no user up, and takes their folder to lie beside ours.
NOBODY = Path.home().with_name("no-such-user") if os.name == "nt" else Path("~no-such-user")


@pytest.mark.parametrize(
    ("written", "meant"),
    [("~/cards", Path.home() / "cards"), ("~no-such-user/cards", NOBODY / "cards")],
)
def test_a_tilde_in_cardpeer_home_is_read_as_a_shell_would(monkeypatch, written, meant):
    monkeypatch.setenv("CARDPEER_HOME", written)
    assert Home.default() == Home.at(meant.absolute())
