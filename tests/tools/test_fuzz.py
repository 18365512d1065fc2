"""The fuzz targets stay in working order, and whatever the fuzzer once found stays mended."""

import pytest

from tools.fuzz.run import FINDINGS
from tools.fuzz.targets import TARGETS


@pytest.mark.parametrize(
    "name", [pytest.param(name, marks=[pytest.mark.long] * (name == "phone")) for name in TARGETS]
)
def test_a_target_takes_its_seeds_refuses_them_cut_short_and_survives_past_findings(name):
    target = TARGETS[name]()
    for seed in target.seeds:
        assert target.check(seed)
        assert not target.check(seed[:-1])
    for finding in FINDINGS.glob(f"{name}-*"):
        target.check(finding.read_bytes())
