"""Forwards to `cardpeer.inputs.hand_line`, for tests/tui/replay/test_reel.py alone."""

from cardpeer.inputs.hand_line import parse_open_hand as parse_open_hand
