"""That an installed cardpeer serves the phones' page."""

import json
import os
import subprocess
import threading
import urllib.request

HOSTING = "host --phones --no-seat --json --bind 127.0.0.1 --port 0 --phones-port 0"
PATIENCE = 120


def check_page(folder, static):
    """The one in this folder must serve every file of `static`, byte for byte."""
    inherited = {key: value for key, value in os.environ.items() if key != "PYTHONPATH"}
    with subprocess.Popen(
        [folder / "bin" / "cardpeer", *HOSTING.split()],
        cwd=folder,
        env=inherited | {"CARDPEER_HOME": str(folder / "home")},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
    ) as laptop:
        (deadline := threading.Timer(PATIENCE, laptop.kill)).start()
        try:
            origin = json.loads(laptop.stdout.readline())["phones"].partition("/#")[0]
            files = {f"/static/{path.name}": path for path in static.iterdir()}
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            for name, path in (files | {"/": static / "index.html"}).items():
                with direct.open(origin + name, timeout=PATIENCE) as response:
                    assert response.read() == path.read_bytes(), name
        finally:
            deadline.cancel()
            laptop.kill()
