"""One person's view of a table, with no toolkit: what they see and may do now, as data.

The exports are listed in `__init__.pyi`, and each loads on first use.
"""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
