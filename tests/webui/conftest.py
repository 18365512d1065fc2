import pytest

from tests.support import browser


@pytest.fixture
async def phones():
    async with browser.phones() as opened:
        yield opened
