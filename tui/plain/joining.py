"""Asking for whatever is missing before a table can be opened."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from p2p import Address, Code, Intent, Join, NoTableFound, Sighting, TableError, browse
from tui.plain.console import Console
from tui.table.company import Company
from tui.table.visit import Visit
from tui.words.lobby import sighted

LISTENING = 2.5
"""Seconds spent hearing which tables there are."""


async def ask(console: Console, question: str) -> str:
    """An empty answer, or none, is an empty string."""
    console.say(question)
    return await console.read() or ""


async def open_asking(console: Console, visit: Visit, intent: Intent) -> Company:
    """Raises `TableError`."""
    if isinstance(intent, Join) and intent.code is None:
        if not intent.at:
            await _list_tables(console, visit)
        intent = replace(intent, code=await _ask_code(console))
    try:
        return await visit.open(intent)
    except NoTableFound:
        question = "No table was heard. What address does the host's screen show after --at?"
        if not isinstance(intent, Join) or not (address := await ask(console, question)):
            raise
    return await visit.open(replace(intent, at=(Address.parse(address),)))


async def _list_tables(console: Console, visit: Visit) -> None:
    heard: tuple[Sighting, ...] = ()
    with suppress(TimeoutError):
        async with asyncio.timeout(LISTENING):
            async for sightings in browse(visit.setup):
                heard = sightings
    for sighting in heard:
        console.say(sighted(sighting))


async def _ask_code(console: Console) -> Code:
    while text := await ask(console, "What is the table's code?"):
        try:
            code = Code.parse(text)
        except TableError as error:
            console.say(str(error))
            continue
        likelier = code.corrected()
        if likelier == code:
            return code
        answer = await ask(console, f"Did you mean {likelier}? Type yes or no.")
        return likelier if answer.lower().startswith("y") else code
    raise TableError("No code was given. The host's screen shows it.")
