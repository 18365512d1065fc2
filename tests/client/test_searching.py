"""What a person sees, and may do, while the table is lost before its match began."""

import pytest

from client import Farewell, actions, leaving, status
from p2p import Chartered, LobbyChanged, Searching
from tests.client.scripted import CHAIRS, CODE, catch_up, lobby, session_at, state_of


def lost(has_signed):
    return lobby(1, CHAIRS).send(Searching(has_signed))


def test_a_guest_who_has_not_signed_waits_and_has_nothing_to_lose():
    state = state_of(lost(has_signed=False))
    assert (state.lobby, state.has_saved_seat) == (None, False)
    assert status.headline(state) == "Looking for the lobby."
    assert "another laptop takes over" in " ".join(status.details(state))
    assert actions.open_now(state) == []
    assert (leaving.cost(state), leaving.farewell(state)) == ("", Farewell())


def test_a_guest_who_has_signed_may_leave_and_resume_or_abandon():
    state = state_of(lost(has_signed=True))
    assert (state.lobby, state.has_saved_seat, state.is_under_way) == (None, True, False)
    assert status.headline(state) == "Looking for the table."
    assert "give it up" in " ".join(status.details(state))
    assert actions.open_now(state) == [actions.AskForRematch(), actions.AbandonMatch()]
    assert "cardpeer resume" in leaving.cost(state)
    assert leaving.farewell(state) == Farewell(
        "Your seat is saved. To take it again: cardpeer resume"
    )


async def test_after_abandoning_no_saved_seat_is_promised(tmp_path):
    it = lost(has_signed=True)
    async with session_at(it, tmp_path) as session:
        await catch_up(session, it)
        session.act(actions.AbandonMatch())
    assert it.asked == [("abandon",)] and leaving.farewell(session.state) == Farewell()


@pytest.mark.parametrize("has_signed", [False, True])
def test_the_lobby_ends_the_search(has_signed):
    it = lost(has_signed)
    state = state_of(it.send(LobbyChanged(it.rules, CHAIRS, 1, 0, CODE)))
    assert state == state_of(lobby(1, CHAIRS))


def test_the_charter_ends_the_search():
    it = lost(has_signed=True)
    state = state_of(it.send(Chartered(it.terms, 1)))
    assert (state.searching, status.headline(state), state.is_under_way) == (None, "", True)
