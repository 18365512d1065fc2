"""What is sent and stored does not depend on what the classes are called."""

import re
from pathlib import Path
from typing import get_args

import pytest

from p2p.common.messages import Message
from p2p.match.notes import Content
from p2p.net.handshake import Step
from protocol.transcript import Item

DOCS = Path(__file__).parents[2] / "docs"


@pytest.mark.parametrize("union", [Message, Content, Step, Item])
def test_every_tag_is_written_out_unique_and_in_the_specification(union):
    text = "".join((DOCS / page).read_text(encoding="utf-8") for page in ("wire.md", "protocol.md"))
    tags = [kind._tag for kind in get_args(union)]
    assert len(set(tags)) == len(tags)
    assert set(tags) <= set(re.findall(r'[`"]([a-z]+)(?=[`"])', text))
