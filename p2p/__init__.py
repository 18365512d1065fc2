"""A peer on the network: the lobby, links and gossip, discovery, and what it keeps on disk.

`open_table` takes a `Setup` and an `Intent`, and gives a `Table`: requests go in, and `Update`s
come out. Its names are listed in `__init__.pyi`, and each loads on first use.
"""

import lazy_loader

__getattr__, __dir__, _listed = lazy_loader.attach_stub(__name__, __file__)

_OWN_USE = {"BOT_NAMES", "Allowance", "Rate", "check_port", "seats_to_resume"}
"""For cardpeer's own packages, and not promised to other programs."""
__all__ = [name for name in _listed if name not in _OWN_USE]
