from pathlib import Path

import pytest

from archive import Home


@pytest.mark.parametrize(
    ("written", "meant"),
    [("~/cards", Path.home() / "cards"), ("~no-such-user/cards", Path("~no-such-user/cards"))],
)
def test_a_tilde_in_cardpeer_home_is_read_as_a_shell_would(monkeypatch, written, meant):
    monkeypatch.setenv("CARDPEER_HOME", written)
    assert Home.default() == Home.at(meant.absolute())
