"""One person's view of a table, with no toolkit: what they see and may do now, as data.

Programs may rely on `__all__`. `__init__.pyi` also lists what only cardpeer's own packages share.
Each name loads on first use.
"""

import lazy_loader

__getattr__, _, _ = lazy_loader.attach_stub(__name__, __file__)

__all__ = ["MakeMove", "Seating", "SendChat", "Session", "TableState"]
__dir__ = __all__.copy
