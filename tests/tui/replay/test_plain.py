import asyncio

import pytest

from archive import Home
from client import Reading
from protocol import audit
from tests.support import transcripts as made
from tests.support.eventful import eventful
from tests.support.forged import first_hand_of, with_a_false_proof
from tests.support.processes import ROOT, run
from tests.support.proofs import ProofChecks
from tests.support.stand_in import STAND_IN
from tests.tui.typist import Typist
from tui.plain.replay import PlainReplay


async def heard(match, *lines):
    typist = Typist(lines)
    await PlainReplay(typist, Reading.of(audit(match.transcript(), STAND_IN))).run()
    return typist.heard


async def test_every_move_of_a_match_is_read_out_and_it_ends_on_the_verdict():
    match = made.whole()
    hands = audit(match.transcript(), STAND_IN).hands
    told = await heard(match, *[""] * sum(len(hand.moves) + 1 for hand in hands))
    assert told.startswith("This transcript: valid.") and "Hand 2 of 2, auction." in told
    assert told.count(" trick to ") == sum(len(hand.state.hand.tricks) for hand in hands)
    assert told.endswith("Every signature, proof and rule holds.\nThis is the end.\n")
    assert not set(told) & set("♠♥♦♣")


@pytest.mark.parametrize(
    ("lines", "last"),
    [
        (["back"], "This is the start."),
        (["next", "back"], "Back to: "),
        (["trick", "trick"], " trick to "),
        (["HAND 2", "table"], "Hand 2 of 2, auction. Nobody has called yet."),
        (["hand", "hand"], "This is the last hand."),
        (["hand 3"], "The hands are 1 to 2."),
        (["hand -1"], "not a command"),
        (["cards"], "The kitty: "),
        (["end", "score"], "The score: Ann and Cy"),
        (["quit", "score"], " deals."),
    ],
)
async def test_each_command_answers(lines, last):
    assert last in (await heard(made.whole(), *lines)).splitlines()[-1]


async def test_take_backs_are_read_out():
    assert "Ann takes back a bid of 8" in await heard(eventful(), *[""] * 6)


class Listener(Typist):
    """Types each line once it has heard the words before it."""

    def __init__(self, *steps):
        super().__init__()
        self._steps, self._said = iter(steps), asyncio.Event()

    def write(self, text):
        super().write(text)
        self._said.set()

    say_waiting = write

    async def read(self):
        words, answer = next(self._steps)
        while words not in self.heard:
            self._said.clear()
            await self._said.wait()
        return answer()


async def test_an_unchecked_file_says_so_and_a_fault_brings_the_listener_back(
    tmp_path, monkeypatch
):
    (path := tmp_path / "m").write_bytes(data := with_a_false_proof())
    checks = ProofChecks(monkeypatch)
    checks.held_from = len(first_hand_of(data))
    listener = Listener(
        ("can now be heard, unchecked", lambda: "hand 3"),
        ("% done", lambda: "score"),
        ("Hand 3 of 3, unchecked, auction", lambda: checks.release() or "verdict"),
        ("The check is done", lambda: "hand 3"),
        ("", lambda: None),
    )
    await PlainReplay(listener, Reading.open(path, Home.at(tmp_path), STAND_IN)).run()
    assert listener.heard.startswith("This transcript: unchecked 0%.")
    *_, done, where, refused = listener.heard.splitlines()
    assert listener.heard.count("% done") <= 4
    assert done.startswith("The check is done: cheated. In hand 2, trick 3") and "taken out" in done
    assert (where, refused) == ("You are at hand 2 of 2, trick 2.", "The hands are 1 to 2.")


@pytest.mark.long
def test_lines_written_beforehand_wait_for_the_verdict():
    done = run("replay", "--plain", ROOT / "tests/vectors/format-1/200.cardpeer", stdin="end\n")
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("This transcript: valid.") and "unchecked" not in done.stdout
