"""Tests that need something which not every machine has."""

import os

import pytest


def unavailable(reason):
    """Skips the test, except in CI, where a skip would pass unnoticed and so the test fails."""
    if os.environ.get("CI") == "true":
        pytest.fail(f"CI must run this test: {reason}", pytrace=False)
    pytest.skip(reason)
