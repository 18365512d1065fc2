"""Serves the page for one person at a scripted table, and admits anyone."""

import asyncio
from contextlib import asynccontextmanager

from aiohttp import web

from tests.client.presenting import person_at
from tests.support.tables import PATIENCE
from webui.encoding import encode
from webui.server import _POLICY, STATIC


class ScriptedLaptop:
    def __init__(self, person, greeting):
        self.person, self.table, self.url = person, person.table, None
        self.greeting = greeting
        """The answer to a hello, in the place of the display."""
        self.heard = asyncio.Queue()
        """All that pages have sent, but for pings."""
        self.is_reachable = self.answers_pings = True
        self.socket = None

    async def next_heard(self):
        return await asyncio.wait_for(self.heard.get(), PATIENCE)

    async def page(self, request):
        headers = {"Content-Security-Policy": _POLICY.format(request.host)}
        return web.FileResponse(STATIC / "index.html", headers=headers)

    async def transcript(self, request):
        headers = {"Content-Disposition": 'attachment; filename="evening.cardpeer"'}
        return web.Response(text=request.headers["Authorization"], headers=headers)

    async def talk(self, request):
        if not self.is_reachable:
            raise web.HTTPServiceUnavailable
        self.socket = socket = web.WebSocketResponse()
        await socket.prepare(request)
        showing = None
        try:
            async for frame in socket:
                match message := frame.json():
                    case {"type": "ping"}:
                        if self.answers_pings:
                            await socket.send_json({"type": "pong"})
                        continue
                    case {"type": "hello"} if self.greeting:
                        await socket.send_json(self.greeting)
                    case {"type": "hello" | "enter"}:
                        showing = asyncio.create_task(self._keep_showing(socket))
                    case {"type": "press", "id": id_}:
                        self.person.presenter.press(id_)
                    case {"type": "say", "text": text}:
                        self.person.presenter.say(text)
                self.heard.put_nowait(message)
        finally:
            if showing:
                showing.cancel()
        return socket

    async def _keep_showing(self, socket):
        sent = None
        while not socket.closed:
            self.person.changed.clear()
            changes, sent = encode(self.person.display, sent), self.person.display
            await socket.send_json({"type": "display", "changes": changes})
            await self.person.changed.wait()


@asynccontextmanager
async def laptop_at(table, folder, greeting=None):
    async with person_at(table, folder) as person:
        laptop, app = ScriptedLaptop(person, greeting), web.Application()
        app.router.add_get("/", laptop.page)
        app.router.add_get("/socket", laptop.talk)
        app.router.add_get("/transcript", laptop.transcript)
        app.router.add_static("/static", STATIC)
        runner = web.AppRunner(app, shutdown_timeout=0.1)
        await runner.setup()
        await web.TCPSite(runner, "127.0.0.1", 0).start()
        laptop.url = f"http://127.0.0.1:{runner.addresses[0][1]}/"
        try:
            yield laptop
        finally:
            await runner.cleanup()
