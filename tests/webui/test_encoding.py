import json
import re

from tests.client.presenting import person_at
from tests.webui.phases import PHASES
from webui.encoding import encode
from webui.server import STATIC


def shapes(value):
    """The keys of each object in it."""
    if isinstance(value, dict):
        yield frozenset(value)
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            yield from shapes(each)


async def test_every_object_that_is_sent_has_a_type_in_the_page(tmp_path):
    text = (STATIC / "types.js").read_text(encoding="utf-8")
    declared = set()
    for _ in range(3):  # The innermost braces first.
        for body in re.findall(r"{([^{}]*)}", text):
            declared.add(frozenset(re.findall(r"(\w+):", body)))
        text = re.sub(r"{[^{}]*}", "", text)
    sent = set()
    for phase in PHASES.values():
        async with person_at(phase.table(), tmp_path) as person:
            await person.press(*phase.presses)
            sent.update(shapes(json.loads(json.dumps(encode(person.display)))))
    assert len(sent) > 25 and sent - declared == {frozenset({"code", "rank", "suit", "name"})}


def test_the_page_is_small_and_names_nothing_outside_itself():
    files = {path.name: path.read_bytes() for path in STATIC.iterdir()}
    assert sum(map(len, files.values())) < 110_000
    hosts = re.findall(rb"https?://([\w.]+)", b"".join(files.values()))
    assert set(hosts) == {b"www.w3.org"}  # The name of SVG's namespace, which is never fetched.
