"""Prints what `p2p.browse` hears as JSON Lines. `Machine.browse` runs it inside a namespace."""

import asyncio
import json
from dataclasses import asdict

from archive import Home
from p2p import Setup, browse


async def main():
    async for tables in browse(Setup("Guest", Home.default(), choose=None)):
        listed = [
            asdict(table) | {"addresses": list(map(str, table.addresses))} for table in tables
        ]
        print(json.dumps({"event": "tables", "tables": listed}), flush=True)


if __name__ == "__main__":
    asyncio.run(main())
