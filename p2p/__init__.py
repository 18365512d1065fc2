"""A peer on the network: the lobby, links and gossip, discovery, and what it keeps on disk.

`open_table` takes a `Setup` and an `Intent`, and gives a `Table`: requests go in, and `Update`s
come out. The exports are listed in `__init__.pyi`, and each loads on first use.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
