"""Running `cardpeer audit` in this process, and reading what it gives."""

import json
from functools import partial

import pytest
from click.testing import CliRunner

from archive import audit_files
from cardpeer.commands import audit as command
from cardpeer.dispatch import cardpeer
from tests.cardpeer.test_page import text_of
from tests.support.stand_in import STAND_IN


@pytest.fixture(name="run")
def run_audit(tmp_path, monkeypatch):
    """Writes each keyword's bytes to a file of that name, and audits in the stand-in group."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(
        command, "audit_files", partial(audit_files, group=STAND_IN, processes=False)
    )

    def run(*arguments, **files):
        for name, data in files.items():
            (tmp_path / name).write_bytes(data)
        return CliRunner().invoke(cardpeer, ["audit", *arguments, *files], catch_exceptions=False)

    return run


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def prose(result):
    return " ".join(result.stdout.split())


def page_text(tmp_path):
    return " ".join(text_of((tmp_path / "out.html").read_text(encoding="utf-8")).split())
