from dataclasses import replace
from typing import get_args

import pytest

from client import actions
from engine import IllegalMove, parse_move
from p2p import Chair, Latecomer, Presence, Proposed, SeatsWanted
from tests.client.scripted import (
    CHAIRS,
    catch_up,
    in_hearts,
    lobby,
    mid_hand,
    session_at,
    state_of,
    table,
)

EVE = Latecomer("Eve", b"e")
REQUESTS = {
    actions.SendChat(" hello\x1b "): ("say", "hello"),
    actions.LetBotPlay(True): ("let_bot_play", "easy"),
    actions.AgreeToStart(False): ("agree", False),
    actions.TakeChair(2): ("sit", 2),
    actions.EmptyChair(3): ("remove", 3),
    actions.AddBot(): ("add_bot", "easy"),
    actions.DrawPartners(): ("draw_partners",),
    actions.ProposeSeats(frozenset({1}), ((3, EVE),), 1): ("propose", {1: "easy", 3: EVE}, 1),
    actions.AskToTakeBack(): ("ask_to_take_back",),
    actions.AnswerRequest(b"id", True): ("answer_request", b"id", True),
    actions.NudgeSeat(1): ("nudge", 1),
    actions.SayFarewell(): ("say_farewell",),
    actions.AnswerProposal(True): ("answer", True),
    actions.AskForSeat(): ("ask_for_seat",),
    actions.WatchOthers(): ("follow",),
    actions.AskForRematch(): ("rematch",),
    actions.AbandonMatch(): ("abandon",),
}


def labels(it):
    return [label for label, _ in actions.decisions(state_of(it))]


def proposal(by, asks_us):
    return Proposed(by, ((1, Chair("Robin", "easy")),), False, ("Cy",), asks_us)


async def test_every_action_becomes_its_request(tmp_path):
    assert {
        *map(type, REQUESTS),
        actions.MakeMove,
        actions.LeaveAfterHand,
        *get_args(actions.PhoneAction),
    } == set(get_args(actions.TableAction))
    it = table()
    async with session_at(it, tmp_path) as session:
        for action in (*REQUESTS, actions.SendChat(" \x1b")):
            session.act(action)
    assert it.asked == list(REQUESTS.values()) and it.is_closed


async def test_a_move_ends_the_turn_at_once_and_an_illegal_one_does_not(tmp_path):
    it = mid_hand()
    async with session_at(it, tmp_path) as session:
        await catch_up(session, it)
        turn = session.state.turn
        with pytest.raises(IllegalMove):
            session.act(actions.MakeMove(turn, parse_move("play AD")))
        assert session.state.turn is turn
        session.act(actions.MakeMove(turn, parse_move("play QS")))
        assert session.state.turn is None and it.made == [parse_move("play QS")]


async def test_a_late_move_does_not_use_up_the_next_turn(tmp_path):
    it = mid_hand()
    late = actions.MakeMove(it.view, it.plainest())
    async with session_at(it.moves("*").until_our_turn(), tmp_path) as session:
        await catch_up(session, it)
        session.act(late)
        assert session.state.turn == it.view and it.made == []


async def test_a_rematch_and_a_seat_are_asked_for_once(tmp_path):
    for it, action in (
        (in_hearts(options={"hands": 1}).finish(), actions.AskForRematch()),
        (in_hearts(seat=None), actions.AskForSeat()),
    ):
        async with session_at(it, tmp_path) as session:
            await catch_up(session, it)
            assert actions.open_now(session.state) == [action]
            session.act(action)
            assert actions.open_now(session.state) == []


def test_only_the_host_arranges_the_lobby():
    assert labels(lobby(1, CHAIRS)) == ["Agree and play", "Partner Ana"]
    assert labels(lobby(None, CHAIRS)) == []
    assert labels(lobby(0, CHAIRS)) == [
        *("Add a bot", "Partner Dee", "Partner Robin", "Draw for partners", "Hold the start"),
        *("Remove Dee", "Remove Robin"),
    ]


def test_a_latecomer_takes_one_empty_seat_and_bots_take_the_rest():
    it = mid_hand().send(Presence(frozenset({1, 3}), frozenset()), SeatsWanted((EVE,)))
    assert actions.decisions(state_of(it)) == [
        ("Go on with a bot for Bo and Cy", actions.ProposeSeats(frozenset({1, 3}))),
        ("Seat Eve in place of Bo", actions.ProposeSeats(frozenset({3}), ((1, EVE),))),
        ("Seat Eve in place of Cy", actions.ProposeSeats(frozenset({1}), ((3, EVE),))),
    ]


def test_a_proposal_is_answered_by_the_others_and_withdrawn_by_its_proposer():
    assert labels(mid_hand().send(proposal("Ana", True))) == ["Agree", "Refuse"]
    assert labels(mid_hand().send(proposal("Ana", False))) == ["Refuse after all"]
    assert labels(mid_hand().send(proposal("Dee", False))) == ["Withdraw the proposal"]


def test_a_proposal_to_replace_us_does_not_stop_us_from_proposing():
    us = ((state_of(in_hearts()).seat, Chair("Robin", "easy")),)
    table = in_hearts().send(replace(proposal("Ana", False), changes=us))
    assert labels(table) == ["Ana is holding us up: go on with a bot instead"]


def test_a_slow_player_can_be_replaced_but_not_in_solo_play():
    assert labels(in_hearts()) == ["Ana is holding us up: go on with a bot instead"]
    assert labels(in_hearts(code=None, bots=(1, 2, 3))) == []
