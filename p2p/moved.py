"""Names of `archive` that were released as `p2p`'s, and that programs may still import from it."""

from archive import *  # noqa: F403
