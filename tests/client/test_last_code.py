"""`last-code` here is as a release wrote it: never make it anew."""

import shutil
from pathlib import Path

from archive import Home
from client import tonights_code
from p2p import Code


def test_a_code_that_version_0_2_kept_is_offered_again(tmp_path):
    shutil.copyfile(Path(__file__).with_name("last-code"), tmp_path / "last-code")
    assert tonights_code(Home.at(tmp_path)) == Code.parse("7-maple-otter-lamp")
