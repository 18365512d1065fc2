"""`format-2/` has the caches that version 0.2 kept of one transcript: never make them anew.

Each is used for as long as its edition stands. After that it is ignored, and costs only time.
"""

import shutil
from pathlib import Path

import pytest

from archive import History, Home, Summary
from archive.summaries import LAYOUT
from archive.verified import CHECKS
from engine import REVISION
from protocol import VERSION, audit
from tests.protocol.scripted_hands import REAL
from tests.support.proofs import ProofChecks

HERE = Path(__file__).parent
TRANSCRIPT = HERE.parent / "vectors" / "format-2" / "500.cardpeer"
DIGESTS_STAND = (CHECKS, VERSION, REVISION) == (1, 2, 1)


@pytest.mark.long
@pytest.mark.parametrize(
    ("cache", "stands"), [("verified", DIGESTS_STAND), ("summaries", DIGESTS_STAND and LAYOUT == 7)]
)
def test_a_stored_cache_spares_every_proof_or_is_ignored(cache, stands, tmp_path, monkeypatch):
    shutil.copytree(HERE / "format-2" / cache, tmp_path / cache)
    checks, history = ProofChecks(monkeypatch), History(Home.at(tmp_path), paths=[TRANSCRIPT])
    history.verify(processes=False)
    assert (checks.take() == 0) == stands
    assert history.matches[0].summary == Summary.of(audit(TRANSCRIPT.read_bytes(), REAL))
