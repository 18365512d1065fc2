"""Rules from a later cardpeer are a reason to upgrade, never damage or a host's trick."""

import pytest

from engine import RulesError, choose_rules
from p2p import Resume, Stopped, TableError, YourTurn


@pytest.fixture
def forget_the_rule(monkeypatch):
    """Rules that are read after this lack the option `hands`. A host's were read before."""

    def choose_older_rules(game, options):
        if "hands" in dict(options):
            raise RulesError("There is no such rule.")
        return choose_rules(game, options=options)

    return lambda: monkeypatch.setattr("protocol.terms.choose_rules", choose_older_rules)


def assert_told_to_upgrade(stopped):
    assert "rules that this cardpeer does not know. Upgrade cardpeer" in stopped.reason


@pytest.mark.parametrize("watch", [False, True], ids=["guest", "watcher"])
async def test_whoever_joins_a_lobby_with_unknown_rules_is_told_to_upgrade(
    room, forget_the_rule, watch
):
    host = await room.host(bots=2)
    forget_the_rule()
    guest = await room.join(host, "East", watch, unattended=True)
    assert_told_to_upgrade(await guest.next(Stopped))
    assert not guest.setup.home.seats.exists()


async def test_a_watcher_of_a_match_under_unknown_rules_is_told_to_upgrade(room, forget_the_rule):
    host = await room.host(bots=3)
    await host.next(YourTurn)
    forget_the_rule()
    watcher = await room.join(host, "Television", watch=True)
    assert_told_to_upgrade(await watcher.next(Stopped))


async def test_a_seat_saved_under_unknown_rules_says_to_upgrade_and_is_left_whole(
    room, forget_the_rule, monkeypatch
):
    host = await room.host(bots=3)
    turn = await host.next(YourTurn)
    await host.close()
    forget_the_rule()
    with pytest.raises(TableError, match=r"newer cardpeer\. Upgrade to resume it"):
        await room.open("North", Resume())
    monkeypatch.setattr("protocol.terms.choose_rules", choose_rules)
    assert await (await room.open("North", Resume())).next(YourTurn) == turn
