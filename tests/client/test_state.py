from dataclasses import replace

import pytest

from client import TableState, leaving
from client.state import MAX_CHAT_KEPT
from engine import Moved, Scored, View
from p2p import (
    Caught,
    Chair,
    Chartered,
    Happened,
    Notice,
    Presence,
    Proposed,
    Said,
    Started,
    WentOn,
)
from tests.client.scripted import (
    CHAIRS,
    CHEAT,
    CODE,
    FINGERPRINT,
    TRANSCRIPT,
    in_hearts,
    lobby,
    mid_hand,
    second_hand,
    state_of,
    table,
)

BO_IS_AWAY = Presence(frozenset({1}), frozenset())
PROPOSAL = Proposed("Ana", ((1, Chair("Robin", "easy")),), False, ("Dee",), True)


def test_an_update_gives_a_new_state_and_leaves_the_old_one():
    before = TableState(code=CODE)
    after = before.after(BO_IS_AWAY)
    assert (before, after.presence) == (TableState(code=CODE), BO_IS_AWAY)
    assert after.after(Notice("Anything.")) == after


def test_the_turn_is_ours_from_being_asked_until_something_happens():
    it = in_hearts()
    state = state_of(it)
    assert state.turn is None and state.view == it.view
    state = state_of(it.until_our_turn(), state)
    assert state.turn == it.view and state.keeps_others_waiting
    assert state_of(it.moves("*"), state).turn is None


@pytest.mark.parametrize(
    "update",
    [
        Caught(CHEAT, "Bo", None, TRANSCRIPT),
        WentOn((1, 2, 3), True),
        Chartered(table().terms, 0),
        Started(table().terms, FINGERPRINT, table().deal().view),
    ],
    ids=lambda update: type(update).__name__,
)
def test_there_is_no_turn_once_the_hand_cannot_go_on(update):
    state = state_of(mid_hand())
    assert state.turn and state.after(update).turn is None


def test_a_bot_holds_the_turn_only_while_it_plays():
    state = replace(state_of(mid_hand()), auto="easy")
    assert state.turn is None and not state.keeps_others_waiting
    assert replace(state, auto=None).turn == state.view


def test_the_totals_change_with_the_score_and_not_with_the_last_card():
    state, seen = TableState(), {}
    for update in in_hearts().finish().unread():
        state = state.after(update)
        if isinstance(update, Happened):
            seen[type(update.event)] = (state.totals, len(state.sheet))
    assert seen[Moved] == ((0, 0), 0)
    assert seen[Scored] == (state.view.state.totals, 1) and any(state.totals)


def test_a_continuation_keeps_the_sheet_and_a_rematch_does_not():
    it = second_hand()
    state = state_of(it.send(PROPOSAL, Said("Bo", 1, "Bye")))
    view = View(state.sheet[0].next_deal(), 0)
    continued = state.after(Started(replace(it.terms, continues=object()), FINGERPRINT, view))
    assert (continued.sheet, continued.proposal) == (state.sheet, None) and state.sheet
    rematch = state_of(table().start(), state)
    assert (rematch.sheet, rematch.totals, rematch.chat) == ((), (0, 0), state.chat)


def test_only_the_latest_chat_is_kept():
    lines = [Said("Bo", 1, str(number)) for number in range(MAX_CHAT_KEPT + 5)]
    assert state_of(table().send(*lines)).chat == tuple(lines[5:])


def test_whoever_runs_a_cheating_bot_is_missing_too_unless_it_is_us():
    caught = Caught(CHEAT, "Bo", None, TRANSCRIPT)
    assert state_of(table(bots=(1,), seat=2).start().send(caught)).missing == {0, 1}
    assert state_of(table(bots=(1,), seat=0).start().send(caught)).missing == {1}


def test_leaving_is_said_to_cost_what_it_does():
    assert "saved" in leaving.cost(state_of(mid_hand()))
    assert "others" not in leaving.cost(state_of(mid_hand(code=None)))
    assert "takes over" in leaving.cost(state_of(lobby(0, CHAIRS)))
    assert "closes" in leaving.cost(state_of(lobby(0, (CHAIRS[0], None, *CHAIRS[2:]))))
    assert "freed" in leaving.cost(state_of(lobby(1, CHAIRS)))
    assert not leaving.cost(state_of(in_hearts(seat=None)))


@pytest.mark.parametrize(("replaced", "is_kept"), [(1, True), (0, False)])
def test_hearing_that_others_went_on_hides_no_proposal_that_needs_us(replaced, is_kept):
    proposal = Proposed("Cy", ((replaced, Chair("Robin", "easy")),), False, ("Dee",), False)
    state = replace(TableState(), seat=0).after(proposal).after(WentOn((1,), False))
    assert state.proposal == (proposal if is_kept else None)
    asked = TableState().after(PROPOSAL).after(WentOn((1,), False))
    assert asked.asks_us
