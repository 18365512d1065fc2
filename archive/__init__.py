"""Transcripts at rest: the data folder, verifying many, history and standings.

Programs may rely on `__all__`. `__init__.pyi` also lists what only cardpeer's own packages share.
Each name loads on first use, so the home screen can find the settings without the cryptography.
"""

import lazy_loader

__getattr__, _, _ = lazy_loader.attach_stub(__name__, __file__)

__all__ = [
    "THREADED",
    "TRANSCRIPT_SUFFIX",
    "History",
    "Home",
    "PastMatch",
    "Tally",
    "audit_file",
    "audit_files",
    "latest_transcript",
    "partnership_tallies",
    "player_tallies",
    "transcripts_in",
]
__dir__ = __all__.copy
