"""The page for phones, and its server. Nothing is loaded until a phone is invited.

It exports nothing to other programs. `serve` is for cardpeer's own screens.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from client import Carrier, PageServer


async def serve(carrier: Carrier, host: str, ports: Sequence[int]) -> PageServer:
    """Serve the page on the first of these ports that is free. Raises `OSError`."""
    from webui.listener import bind
    from webui.server import HttpServer

    return HttpServer(carrier, await bind(host, ports))


__all__: list[str] = []
