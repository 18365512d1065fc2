"""Debian's Chromium, as a phone."""

import shutil
from contextlib import asynccontextmanager

from tests.support.requirements import unavailable

SMALLEST, USUAL, SIDEWAYS = (320, 568), (390, 844), (844, 390)
FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
PATIENCE = 60_000
"""Milliseconds for anything to appear, on a busy machine."""


class Phones:
    def __init__(self, browser):
        self._browser = browser
        self.errors = []
        """What any page threw, and whatever its content security policy refused."""

    async def open(self, url, size=USUAL, **options):
        """A page on a phone of its own, with its own storage. The options are a context's."""
        viewport = dict(zip(("width", "height"), size, strict=True))
        options = {"has_touch": True, "is_mobile": True, "color_scheme": "dark"} | options
        context = await self._browser.new_context(viewport=viewport, **options)
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda error: self.errors.append(error.error.stack))
        context.on("console", self._note)
        page = await context.new_page()
        await page.goto(url)
        return page

    def _note(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)


@asynccontextmanager
async def phones():
    """Fails at the end if any page had an error."""
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if chromium is None:
        unavailable("Chromium is not installed")
    try:
        from playwright.async_api import async_playwright
    except ImportError:
        unavailable("Playwright is not installed")
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium, args=FLAGS)
        opened = Phones(browser)
        try:
            yield opened
        finally:
            await browser.close()
    assert opened.errors == []


def expect(subject):
    """Playwright's, which a module cannot import at its top: not every machine has it."""
    from playwright import async_api

    async_api.expect.set_options(timeout=PATIENCE)
    return async_api.expect(subject)


def button(page, name):
    """Tapping it waits out the moment for which a new button is deaf."""
    return page.get_by_role("button", name=name, exact=True)


async def still(page):
    """Until every animation that has an end has reached it."""
    await page.evaluate(
        """() => Promise.allSettled(document.getAnimations()
            .filter((each) => each.effect.getComputedTiming().endTime < Infinity)
            .map((each) => each.finished))"""
    )
