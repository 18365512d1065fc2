"""One person's view of a table, with no toolkit: what they see and may do now, as data.

It exports nothing to other programs, which play through `p2p`. `__init__.pyi` lists what cardpeer's
own packages take from it, and each name loads on first use.
"""

import lazy_loader

__getattr__, __dir__, _ = lazy_loader.attach_stub(__name__, __file__)

__all__: list[str] = []
