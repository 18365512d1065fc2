"""The screens, and plain play by lines. Textual is imported only when a screen is opened."""

from client import Farewell, Seating
from tui.launch import (
    preferred_bot_level,
    run_home,
    run_lesson,
    run_plain,
    run_plain_lesson,
    run_plain_reading,
    run_reading,
    run_replay,
    run_table,
)

__all__ = [
    "Farewell",
    "Seating",
    "preferred_bot_level",
    "run_home",
    "run_lesson",
    "run_plain",
    "run_plain_lesson",
    "run_plain_reading",
    "run_reading",
    "run_replay",
    "run_table",
]
