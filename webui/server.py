"""The HTTP server: the page's files, its socket, and a phone's transcript."""

import asyncio
import logging
import socket
from pathlib import Path

from aiohttp import hdrs, web

from client import Carrier
from p2p import Address, Allowance
from webui import limits
from webui.connections import Strangers
from webui.listener import PageListener
from webui.tab import Tab

STATIC = Path(__file__).parent / "static"
# Not `mimetypes`: on Windows it reads the registry, which often calls a script plain text.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "connect-src 'self' ws://{}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class HttpServer(web.Server):
    def __init__(self, carrier: Carrier, bound: socket.socket) -> None:
        # A stranger's malformed request must not print over the screen.
        logging.getLogger("aiohttp").setLevel(logging.CRITICAL + 1)
        super().__init__(
            self._respond,
            access_log=None,
            max_line_size=limits.HEADER,
            max_field_size=limits.HEADER,
            auto_decompress=False,
        )
        self.port: int = bound.getsockname()[1]
        self._carrier, self._strangers = carrier, Strangers()
        self._requests, self._downloads = Allowance(limits.REQUESTS), Allowance(limits.DOWNLOADS)
        self._transports: dict[web.RequestHandler, asyncio.Transport] = {}
        files = (path for path in STATIC.iterdir() if path.suffix in _TYPES)
        self._files = {f"/static/{path.name}": path for path in files}
        self._files["/"] = STATIC / "index.html"
        self._listener = PageListener(bound, self)

    async def close(self) -> None:
        """The phones' tabs get a moment to be told why."""
        await self._listener.close()
        self._strangers.close_all()
        self.pre_shutdown()
        await self.shutdown(limits.GOODBYE_TIME / 2)

    def connection_made(self, handler: web.RequestHandler, transport: asyncio.Transport) -> None:
        super().connection_made(handler, transport)
        self._transports[handler] = transport
        self._strangers.add(transport)

    def connection_lost(
        self, handler: web.RequestHandler, exc: BaseException | None = None
    ) -> None:
        super().connection_lost(handler, exc)
        if transport := self._transports.pop(handler, None):
            self._strangers.remove(transport)

    async def _respond(self, request: web.BaseRequest) -> web.StreamResponse:
        await self._requests.wait()
        host, transport = request.headers.get(hdrs.HOST, ""), request.transport
        origin, is_socket = request.headers.get(hdrs.ORIGIN), request.path == "/socket"
        if transport is None or host not in _own_names(transport):
            raise web.HTTPForbidden(text="Open the address that the laptop's screen shows.")
        if origin != f"http://{host}" and (is_socket or origin is not None):
            raise web.HTTPForbidden(text="Only the table's own page may ask that.")
        if request.method not in (hdrs.METH_GET, hdrs.METH_HEAD):
            raise web.HTTPMethodNotAllowed(request.method, [hdrs.METH_GET, hdrs.METH_HEAD])
        if is_socket:
            return await self._talk(request, transport)
        is_transcript = request.path == "/transcript"
        response = await self._transcript(request) if is_transcript else self._file(request)
        response.headers.update({**_HEADERS, "Content-Security-Policy": _POLICY.format(host)})
        return response

    def _file(self, request: web.BaseRequest) -> web.Response:
        if (path := self._files.get(request.path)) is None:
            raise web.HTTPNotFound(text="There is no such page. Scan the QR code again.")
        response = web.Response(
            body=path.read_bytes(), content_type=_TYPES[path.suffix], charset="utf-8"
        )
        response.enable_compression()
        return response

    async def _transcript(self, request: web.BaseRequest) -> web.Response:
        """Of a match that is over or stopped. Like any transcript, it hides every live card."""
        token = request.headers.get(hdrs.AUTHORIZATION, "").removeprefix("Bearer ")
        if (phone := self._carrier.find(token)) is None:
            raise web.HTTPForbidden(text="This phone is not at the table.")
        state = phone.session.state
        if (outcome := state.caught or state.ended) is None:
            raise web.HTTPNotFound(text="The transcript can be saved once the match is over.")
        if not self._downloads.take():
            raise web.HTTPTooManyRequests(text="Try again in a moment.")
        path = outcome.transcript
        if request.transport:
            self._strangers.give_time(request.transport)
        return web.Response(
            body=await asyncio.to_thread(path.read_bytes),
            content_type="application/octet-stream",
            headers={hdrs.CONTENT_DISPOSITION: f'attachment; filename="{path.name}"'},
        )

    async def _talk(
        self, request: web.BaseRequest, transport: asyncio.Transport
    ) -> web.StreamResponse:
        def on_seated(is_seated: bool) -> None:
            (self._strangers.remove if is_seated else self._strangers.add)(transport)
            self._strangers.give_time(transport)

        websocket = web.WebSocketResponse(
            timeout=limits.GOODBYE_TIME,
            heartbeat=limits.HEARTBEAT,
            compress=False,
            max_msg_size=limits.MESSAGE,
        )
        await websocket.prepare(request)
        self._strangers.give_time(transport)
        try:
            await Tab(websocket, self._carrier, request.remote or "", on_seated).run()
        except Exception as error:
            self._carrier.fail(error)
        await websocket.close()
        return websocket


def _own_names(transport: asyncio.Transport) -> list[str]:
    """The address that was dialled. A name could be anyone's, pointed here by their own DNS."""
    host, port, *_ = transport.get_extra_info("sockname")
    hosts = [host, "localhost"] if host in ("127.0.0.1", "::1") else [host]
    names = [str(Address(each, port)) for each in hosts]
    return [name.removesuffix(":80") for name in names]
