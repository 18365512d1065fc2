from dataclasses import replace
from typing import get_args

import pytest

from client import actions, evening, status
from engine import IllegalMove, choose_rules, parse_move
from p2p import Chair, Latecomer, Presence, Proposed, Rotation, SeatsWanted
from protocol import TableOptions
from tests.client.scripted import (
    CHAIRS,
    FULL,
    catch_up,
    in_hearts,
    late_in_the_evening,
    lobby,
    mid_hand,
    session_at,
    state_of,
    table,
)

EVE = Latecomer("Eve", b"e")
KITTY = choose_rules("200", "kitty")
REQUESTS = {
    actions.SendChat(" hello\x1b "): ("say", "hello"),
    actions.LetBotPlay(True): ("let_bot_play", "easy"),
    actions.AgreeToStart(False): ("agree", False),
    actions.TakeChair(2): ("sit", 2),
    actions.Remove(3): ("remove", 3),
    actions.StandBy(waits=True): ("stand", True),
    actions.StandDown(1): ("stand_down", 1),
    actions.SeatNext(Rotation.IN_TURN): ("rotate", Rotation.IN_TURN),
    actions.ChangeRules(KITTY, TableOptions()): ("change_rules", KITTY, TableOptions()),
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
    assert labels(lobby(1, FULL)) == ["Agree and play", "Partner Ana", "Partner Bo", "Stand up"]
    assert labels(lobby(0, CHAIRS)) == [
        *("Add a bot", "Partner Dee", "Partner Robin", "Draw for partners", "Hold the start"),
        "Stand up",
    ]
    people = [
        [label for label, _ in actions.about_people(state_of(lobby(seat, CHAIRS)).lobby)]
        for seat in (0, 1)
    ]
    assert people == [["Take Robin away", "Have Dee stand up", "Remove Dee"], []]


def test_a_guest_is_asked_to_agree_only_once_they_know_whom_they_play_with():
    assert labels(lobby(1, CHAIRS)) == ["Partner Ana", "Stand up"]


def test_a_watcher_can_take_an_empty_chair_or_a_bots():
    assert actions.decisions(state_of(lobby(None, CHAIRS)))[0] == ("Sit down", actions.TakeChair(2))
    assert labels(lobby(None, FULL)) == ["Sit down for Robin", "Wait for a seat"]


def test_after_a_match_anyone_who_plays_can_seat_the_next():
    ways = ["Everyone in turn", "Losers sit out", "New partners", "The same again"]
    assert labels(late_in_the_evening(None, 1)) == [*ways, "Only watch"]
    assert labels(late_in_the_evening(None, 3)) == ["Wait for a seat"]


async def test_a_bot_plays_for_someone_only_until_the_match_ends(tmp_path):
    it = in_hearts(options={"hands": 1})
    async with session_at(it, tmp_path) as session:
        session.act(actions.LetBotPlay(True))
        it.finish()
        await catch_up(session, it)
        assert session.state.auto is None and it.asked[-1] == ("let_bot_play", None)


def test_a_guest_is_told_of_new_options_as_of_new_rules():
    before = state_of(lobby(1, FULL))
    now = before.after(replace(before.lobby, options=TableOptions(hints=False)))
    assert evening.news(before, now).endswith("There are no hints during the match.")
    assert evening.news(now, now.after(replace(now.lobby, host=1))) == "You are the host now."


def test_a_wish_for_a_seat_is_not_hidden_behind_other_news():
    wish = "Eve would like a seat."
    for news in (Presence(frozenset({1}), frozenset()), proposal("Ana", asks_us=True)):
        headline = status.headline(state_of(mid_hand(bots=(3,)).send(news, SeatsWanted((EVE,)))))
        assert headline.endswith(f". {wish}")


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
