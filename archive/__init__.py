"""Transcripts at rest: the data folder, verifying many, history and standings.

The exports are listed in `__init__.pyi`. Each loads on first use, so the home screen can find the
settings without waiting for the cryptography.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
