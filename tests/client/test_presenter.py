import asyncio
import json
from dataclasses import replace

import pytest

from bots import Advice
from engine import Discard, Pass, parse_move
from p2p import (
    Caught,
    Chair,
    LobbyChanged,
    Notice,
    Onlooker,
    Presence,
    ProposalDropped,
    Proposed,
    Rotation,
    Said,
    Searching,
)
from tests.client.presenting import main_button, person_at, walk
from tests.client.scripted import (
    CHAIRS,
    CHEAT,
    CODE,
    in_hearts,
    joker_in_hand,
    lobby,
    mid_hand,
    table,
)
from webui.encoding import encode

PROPOSAL = Proposed("Ana", ((1, Chair("Robin", "easy")),), False, ("Dee",), True)


def said(display):
    return " ".join(line.text for line in display.prompt.lines)


async def test_a_card_is_only_chosen_however_often_it_is_pressed(tmp_path):
    async with person_at(mid_hand(), tmp_path) as person:
        assert main_button(person.display) is None
        await person.press("QS", "QS", "QS")
        assert person.table.made == []
        assert [str(held.card) for held in person.display.hand if held.is_chosen] == ["QS"]
        await person.press("Play QS")
        assert person.table.made == [parse_move("play QS")]


async def test_a_button_drawn_for_one_card_does_not_play_another(tmp_path):
    async with person_at(mid_hand(), tmp_path) as person:
        await person.press("QS")
        [stale] = person.ids("Play QS")
        await person.press("JS", stale)
        assert person.table.made == []


async def test_a_button_of_one_turn_does_nothing_in_the_next(tmp_path):
    async with person_at(table().deal(), tmp_path) as person:
        await person.press("Pass")
        [stale] = person.ids("Confirm pass")
        await person.press(stale)
        person.table.finish().deal().until_our_turn()
        await person.settle()
        await person.press("On to the next hand", "Pass", stale)
        assert person.table.made == [Pass()] and person.ids("Confirm pass")


async def test_an_id_from_before_a_restart_does_nothing(tmp_path):
    async with person_at(mid_hand(), tmp_path) as person:
        await person.press("QS")
        [stale] = person.ids("Play QS")
    async with person_at(mid_hand(), tmp_path) as person:
        await person.press("QS", stale, "", "move", "card:AS")
        assert person.table.made == []


async def test_a_card_that_cannot_be_played_says_why(tmp_path):
    async with person_at(mid_hand(), tmp_path) as person:
        await person.press("QS", "AD")
        assert said(person.display) == "You must follow spades."
        assert main_button(person.display) is None


async def test_a_repeated_press_does_not_take_a_discard_back(tmp_path):
    async with person_at(table().deal().moves("bid 7S, pass, pass, pass"), tmp_path) as person:
        first, second, third, fourth, *_ = person.display.hand
        await person.press(first.id, first.id, second.id, third.id, fourth.id)
        assert said(person.display).startswith("You have marked 3 already")
        await person.press(str(second.card), fourth.id, "Discard these")
        assert person.table.made == [Discard(frozenset({first.card, third.card, fourth.card}))]


async def test_a_led_joker_calls_for_a_suit_only_once_that_is_confirmed(tmp_path):
    async with person_at(joker_in_hand(), tmp_path) as person:
        await person.press("JK", "Lead JK", "Hearts", "Clubs", "Clubs")
        assert person.table.made == []
        await person.press("Call for clubs")
        assert person.table.made == [parse_move("play JK C")]


async def test_the_joker_s_suit_can_be_named_instead(tmp_path):
    async with person_at(joker_in_hand(), tmp_path) as person:
        await person.press("JK", "Lead JK", "Back", "Hearts", "Name hearts")
        assert person.table.made == [parse_move("joker H")]


async def test_an_unwise_bid_is_asked_about(tmp_path):
    async with person_at(table().deal(), tmp_path) as person:
        await person.press("7NT", "Bid 7NT")
        assert "do not hold the joker" in said(person.display) and person.table.made == []
        await person.press("Bid 7NT anyway")
        assert person.table.made == [parse_move("bid 7NT")]


def slow_hints(person):
    """Each that is asked for, as a future."""
    asked = []

    def hint(view):
        asked.append(asyncio.get_running_loop().create_future())
        return asked[-1]

    person.session.hint = hint
    return asked


async def test_a_hint_chooses_but_does_not_play_and_is_searched_for_once(tmp_path):
    async with person_at(mid_hand(), tmp_path) as person:
        asked = slow_hints(person)
        await person.press("Hint", "Hint")
        [advice] = asked
        advice.set_result(Advice(parse_move("play JS"), "It is the lower."))
        await person.settle()
        assert said(person.display) == "Play JS · It is the lower."
        assert main_button(person.display).label == "Play JS" and person.table.made == []


async def test_a_choice_calls_off_a_hint_that_has_not_come(tmp_path):
    async with person_at(mid_hand(), tmp_path) as person:
        asked = slow_hints(person)
        await person.press("Hint", "QS")
        assert asked[0].cancelled() and main_button(person.display).label == "Play QS"


async def test_an_answer_goes_only_to_the_proposal_that_was_shown(tmp_path):
    async with person_at(mid_hand().send(PROPOSAL), tmp_path) as person:
        again = [ProposalDropped("Withdrawn."), PROPOSAL]
        for updates in (again, [replace(PROPOSAL, by="Cy")], [PROPOSAL]):
            [stale] = person.ids("Agree")
            person.table.send(*updates)
            await person.settle()
            await person.press(stale)
        assert person.table.asked == []
        [agree] = person.ids("Agree")
        person.table.send(replace(PROPOSAL, undecided=("Dee", "Cy")))
        await person.settle()
        await person.press(agree, agree)
        assert person.table.asked == [("answer", True)]


@pytest.mark.parametrize(
    ("third", "asked"), [(Chair("Cy", agreed=True), [("agree", True)]), (Chair("Eve"), [])]
)
async def test_agreeing_outlasts_another_s_agreeing_but_not_another_player(third, asked, tmp_path):
    it = lobby(1, (*CHAIRS[:2], Chair("Cy"), CHAIRS[3]))
    async with person_at(it, tmp_path) as person:
        [agree] = person.ids("Agree and play")
        it.send(LobbyChanged(it.rules, (*CHAIRS[:2], third, CHAIRS[3]), 1, 0, CODE))
        await person.settle()
        await person.press(agree)
        assert it.asked == asked


async def test_the_lobby_says_who_knows_cards_and_never_gives_the_code(tmp_path):
    chairs = (CHAIRS[0], Chair("Dee", carrier="Ana"), *CHAIRS[2:])
    async with person_at(lobby(1, chairs), tmp_path) as person:
        shown = person.display.lobby
        assert [chair.name for chair in shown.chairs] == ["Dee", "", "Robin", "Ana"]
        assert "Ana's laptop knows their cards" in shown.trust[0]
        assert CODE not in json.dumps(encode(person.display))
        await person.press("Sit here")
        assert person.table.asked == [("sit", 2)]


async def test_no_path_on_the_laptop_is_shown(tmp_path):
    aside = tmp_path / "transcripts" / "a. b.cardpeer"
    notices = Notice(f"It was mended. The file as it was is {aside}."), Notice(f"See {aside}")
    it = mid_hand().send(*notices, Caught(CHEAT, "Bo", None, aside))
    async with person_at(it, tmp_path) as person:
        assert [notice.text for notice in person.display.notices] == ["It was mended."]
        assert person.display.has_transcript
        assert not any(tmp_path.name in str(part) for part in walk(person.display))


@pytest.mark.parametrize(
    ("make", "answer", "asked"),
    [
        (mid_hand, "Leave for good", [("abandon",)]),
        (lambda: lobby(1, CHAIRS), "Leave", []),
        (lambda: in_hearts(seat=None), "Leave", []),
        (lambda: in_hearts(options={"hands": 1}).finish(), "Leave", []),
    ],
)
async def test_leaving_is_confirmed_and_abandons_a_match_under_way(make, answer, asked, tmp_path):
    async with person_at(make(), tmp_path) as person:
        await person.press("leave", "Stay")
        assert person.display.confirmation is None
        await person.press("leave")
        *_, yes = person.display.confirmation.buttons
        assert yes.label == answer and not person.has_left
        await person.press(yes.id)
        assert person.has_left and person.table.asked == asked


async def test_a_bot_plays_once_that_is_confirmed_until_the_seat_is_taken_back(tmp_path):
    async with person_at(mid_hand(), tmp_path) as person:
        await person.press("Let a bot play for you")
        assert person.table.asked == []
        await person.press("Yes, play for me", "QS")
        assert main_button(person.display).label == "Take your seat back"
        await person.press("Take your seat back")
        assert person.table.asked == [("let_bot_play", "easy"), ("let_bot_play", None)]


async def test_the_call_is_new_for_each_turn_and_for_nothing_else(tmp_path):
    async with person_at(mid_hand(), tmp_path) as person:
        first = person.display.call
        person.table.send(Said("Bo", 1, "Hurry"), Presence(frozenset({3}), frozenset()))
        await person.settle()
        await person.press("QS")
        assert first and person.display.call == first
        await person.press("Play QS")
        assert person.display.call == ""
        person.table.until_our_turn()
        await person.settle()
        assert person.display.call not in ("", first)


async def test_a_rematch_is_asked_for_once_and_leads_to_its_lobby(tmp_path):
    it = in_hearts(options={"hands": 1}).finish()
    async with person_at(it, tmp_path) as person:
        await person.press("On to the result")
        [rematch] = person.ids("Next match")
        await person.press(rematch, rematch)
        assert it.asked == [("rematch",)] and person.display.result.title.text == "You win"
        it.send(LobbyChanged(it.rules, CHAIRS, 1, 0, CODE))
        await person.settle()
        assert person.display.lobby and not person.display.result


@pytest.mark.parametrize("is_open", [False, True], ids=["being sought", "open"])
async def test_a_tap_on_next_match_counts_though_another_s_has_overtaken_it(is_open, tmp_path):
    it = in_hearts(options={"hands": 1}).finish()
    async with person_at(it, tmp_path) as person:
        await person.press("On to the result")
        [tap], opened = person.ids("Next match"), LobbyChanged(it.rules, CHAIRS, 1, 0, CODE)
        it.send(opened if is_open else Searching(has_signed=False))
        await person.settle()
        await person.press(tap)
        it.send(opened)
        await person.settle()
        assert person.display.lobby and it.asked == []


@pytest.mark.parametrize(
    ("label", "third", "asked"),
    [
        ("Agree and play", "Cy", ("agree", True)),
        ("New partners", "Cy", ("rotate", Rotation.NEW_PARTNERS)),
        ("Stand up", "Gus", ("stand", True)),
    ],
)
async def test_a_tap_in_the_lobby_outlasts_other_buttons_coming(label, third, asked, tmp_path):
    it = lobby(1, CHAIRS)

    def seated(name, *onlookers):
        chairs = (*CHAIRS[:2], Chair(name), CHAIRS[3])
        return LobbyChanged(it.rules, chairs, 1, 0, CODE, onlookers=onlookers, matches_played=1)

    async with person_at(it.send(seated("Cy")), tmp_path) as person:
        [tap] = person.ids(label)
        it.send(seated(third, Onlooker("Eve", None, True)))
        await person.settle()
        assert person.ids("Everyone in turn")
        await person.press(tap, tap)
        assert it.asked == [asked]


async def test_a_tap_in_the_menu_outlasts_the_turn_moving_on(tmp_path):
    async with person_at(mid_hand(), tmp_path) as person:
        await person.press("Let a bot play for you", "Yes, play for me")
        before = person.display.menu
        [tap] = (each.id for each in before if each.label == "Take your seat back")
        person.table.moves("play QS, *")
        await person.settle()
        assert [each.label for each in person.display.menu] != [each.label for each in before]
        await person.press(tap)
        assert person.table.asked[-1] == ("let_bot_play", None)
