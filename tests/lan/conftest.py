import pytest

from tests.lan.namespaces import Lan, why_not
from tests.support.requirements import unavailable


@pytest.fixture
async def lan(tmp_path):
    if reason := why_not():
        unavailable(reason)
    made = Lan(tmp_path)
    yield made
    await made.close()
