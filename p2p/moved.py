"""Names of `archive` that were released as `p2p`'s, and that programs may still import from it."""

from archive import *  # noqa: F403
from archive import (
    deaf_to_interrupts as deaf_to_interrupts,
    local_time as local_time,
    size_of as size_of,
    usable_cores as usable_cores,
)
