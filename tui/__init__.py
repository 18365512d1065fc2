"""The screens, and plain play by lines. Textual is imported only when a screen is opened.

Programs may rely on `__all__`. The other names here are for the command line alone.
"""

from client import Farewell, Seating
from tui.launch import (
    preferred_bot_level,
    run_home,
    run_lesson as run_lesson,
    run_plain,
    run_plain_lesson as run_plain_lesson,
    run_plain_reading as run_plain_reading,
    run_reading as run_reading,
    run_replay,
    run_table,
)

__all__ = [
    "Farewell",
    "Seating",
    "preferred_bot_level",
    "run_home",
    "run_plain",
    "run_replay",
    "run_table",
]
