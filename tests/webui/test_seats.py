"""Phones taking seats, leaving them and coming back, over the page's socket."""

import asyncio
import json
import re
from itertools import chain

import pytest

from client import actions, leaving, status
from client.phones import carrier, phone
from engine import ClaimRest, Dealt
from p2p import HandOpened, Happened, Join, Notice, Resume, TableError, saved_seats
from protocol import audit
from tests.support.deals import stack_first_deal
from tests.support.phones import agree, is_decided, main_button, one_hand
from tests.support.stand_in import STAND_IN
from tests.support.tables import CODE, NAMES

CLAIMED_AT_ONCE = (
    "AD KD QD JD 10D 9D 8D 7D 5D",
    "AS KS QS JC 10C 9C 8H 7H 6D",
    "AC KC QC JH 10H 9H 8S 7S 5S",
    "AH KH QH JS 10S 9S 8C 7C 5C",
)


def has_result(display):
    return display.get("result")


def is_dealt(display):
    return display.get("hand")


def held(display):
    return [each["card"]["code"] for each in display["hand"]]


def cards_in(value):
    """Every card, as a card or as a word in a sentence."""
    if isinstance(value, dict):
        value = {key: part for key, part in value.items() if key not in ("token", "key")}
        if "rank" in value:
            return {"JK" if value["rank"] == "joker" else f"{value['rank']}{value['suit']}"}
        value = list(value.values())
    if isinstance(value, list):
        return set().union(*map(cards_in, value))
    return set(re.findall(r"\b(?:(?:10|[4-9AKQJ])[SHDC]|JK)\b", str(value)))


async def play_out(phones):
    await asyncio.gather(*(each.play_on(has_result) for each in phones))


@pytest.mark.parametrize(
    "deal", [None, pytest.param(CLAIMED_AT_ONCE, marks=pytest.mark.long)], ids=["any", "claimed"]
)
async def test_a_phone_is_sent_no_card_hidden_from_its_seat_and_never_the_code(
    evening, monkeypatch, deal
):
    if deal:
        stack_first_deal(monkeypatch, *deal)
    laptop = await evening.host(one_hand("200", ("kitty", "on")))
    phones = await evening.sit(laptop, *NAMES)
    await play_out(phones)
    ended = await laptop.until(lambda state: state.ended)
    report = audit(ended.transcript.read_bytes(), STAND_IN)
    assert report.verdict == "valid"
    assert not any(u.view.cards for u in laptop.updates if isinstance(u, Happened))

    await laptop.until(lambda state: state.opened)
    # The first hand. If it was tied, there was another.
    opened = next(u.hand for u in laptop.updates if isinstance(u, HandOpened))
    tricks = opened.state.hand.tricks
    assert not deal or (len(tricks) == 1 and isinstance(opened.moves[-1], ClaimRest))
    plays = [str(card) for trick in tricks for _, card in trick.plays]
    dealt = sum(map(len, opened.dealt))  # More than were played, if the rest were claimed.
    for seat, each in enumerate(phones):
        own = {*opened.dealt[seat], *(opened.kitty if seat == opened.state.hand.declarer else ())}
        during = [message.get("changes", message) for message in each.heard]
        during = during[: next(at for at, sent in enumerate(during) if sent.get("score"))]
        played, claimed = 0, set()
        for sent in during:
            if table := sent.get("table"):
                shown = cards_in([table["trick"], table["lastTrick"]])
                played = max([played, *(plays.index(card) + 1 for card in shown)])
                assert played <= dealt - sum(s["hidden"] for s in table["seats"][1:]) + 4
            if "the rest" in str(sent.get("event")):
                claimed = set(map(str, opened.moves[-1].cards | opened.moves[-1].discarded))
            # The rules, the order of trumps and the guide name cards as anyone could.
            said = {k: v for k, v in sent.items() if k not in ("rules", "ranking", "tip")}
            assert cards_in(said) <= {*map(str, own), *plays[:played], *claimed}
        assert cards_in(during) >= set(map(str, own)) and played >= len(plays) / 2
        # One word of the code alone may be in the fingerprint.
        assert not re.search(r"maple\W+otter\W+lamp", json.dumps(each.heard))
        assert str(evening.folder) not in json.dumps(each.heard)


async def test_a_phone_cannot_press_another_seats_buttons(evening):
    laptop = await evening.host(bots=2)
    phones = await evening.sit(laptop, "Ana", "Ben")
    await asyncio.gather(*(each.until(is_dealt) for each in phones))
    await laptop.until(lambda state: state.view and state.view.state.turn in (0, 1))
    turn = laptop.state.view.state.turn
    mover, other = phones[turn], phones[1 - turn]
    await mover.until(lambda display: display["call"])
    choice = next(c["id"] for c in chain(*mover.display["picker"]["rows"]) if c["label"] == "Pass")
    await mover.send("press", id=choice)
    confirm = await mover.until(lambda display: main_button(display))
    state = laptop.session._carrier.phones[turn].session.state
    for id_ in (choice, confirm):
        await other.send("press", id=id_)
    await other.catch_up()
    assert laptop.session._carrier.phones[turn].session.state.turn is state.turn is not None
    await mover.send("press", id=confirm)
    await laptop.until(lambda now: turn in now.view.state.hand.auction.passed)


async def test_a_second_tab_takes_over_with_the_same_cards(evening):
    laptop = await evening.host(bots=3)
    (first,) = await evening.sit(laptop, "Ana")
    await first.until(is_dealt)
    second = await evening.connect(laptop, first.token)
    await first.next("replaced")
    await first.reading
    assert held(await second.until(lambda d: is_dealt(d) and d)) == held(first.display)
    await play_out([second])


@pytest.mark.long
async def test_resume_brings_the_phones_back_at_the_same_address_with_nothing_typed(evening):
    laptop = await evening.host(bots=2)
    phones = await evening.sit(laptop, "Ana", "Ben")
    await asyncio.gather(*(each.until(is_dealt) for each in phones))
    before = laptop.state.phones
    assert "carries Ana and Ben" in leaving.cost(laptop.state)
    assert "cardpeer resume" in leaving.farewell(laptop.state).words
    await laptop.close()
    assert "saved" in (await phones[0].next("closed"))["text"]

    laptop = await evening.laptop(Resume(), phones=False, phones_port=None)
    assert (laptop.state.phones.url, laptop.state.phones.pin) == (before.url, before.pin)
    back = [await evening.connect(laptop, each.token) for each in phones]
    for was, each in zip(phones, back, strict=True):
        await each.until(is_dealt)
        assert held(each.display) == held(was.display)
    await play_out(back)
    await laptop.until(lambda state: state.ended)
    assert laptop.state.takes_no_seat and laptop.state.seat is None
    await laptop.close()
    assert saved_seats(laptop.session.setup.home) == []


@pytest.mark.long
async def test_a_guest_with_a_seat_carries_a_phone_and_resumes_both(evening):
    host = await evening.host(bots=1, has_seat=True, auto="easy", phones=False)
    assert host.state.phones is None
    join = Join(CODE, host.session.table.entrance)
    guest = await evening.laptop(join, "Gil", auto="easy", phones=False)
    await guest.until(lambda state: state.lobby)
    guest.session.act(actions.InvitePhones())
    await guest.until(lambda state: state.phones)
    (ana,) = await evening.sit(guest, "Ana")
    await host.until(lambda state: state.lobby.chairs[2])
    assert "Gil's laptop knows their cards" in status.who_knows_cards(host.state.lobby)[0]
    guest.session.act(actions.AgreeToStart(True))
    await ana.until(is_dealt)
    await guest.close()
    await host.until(lambda state: state.presence.away == {1, 2})

    guest = await evening.laptop(Resume(), "Gil", auto="easy", phones=False)
    await play_out([await evening.connect(guest, ana.token)])
    await guest.until(lambda state: state.ended)
    dealt = [u for u in guest.updates if isinstance(u, Happened) and isinstance(u.event, Dealt)]
    assert {update.view.seat for update in dealt} == {1}


async def test_a_phone_that_lost_its_token_is_let_back_from_the_laptop_and_all_are_told(
    evening, monkeypatch
):
    monkeypatch.setattr(phone, "AWAY_AFTER", 0)
    laptop = await evening.host(bots=2)
    ana, ben = await evening.sit(laptop, "Ana", "Ben")
    await ana.until(is_dealt)
    new, pest = await evening.scan(laptop), await evening.scan(laptop)
    await pest.send("return", name="Ana")
    assert "is here" in (await pest.next("name"))["error"]
    await ana.socket.close()
    await ben.until(lambda d: d["seats"] and d["seats"]["headline"]["text"] == "Ana is away.")

    for each in (pest, new):
        await each.send("return", name="Ana")
        waiting = await each.next("waiting")
    number = re.search(r"phone \d+", waiting["text"])[0]
    (give,) = (a for label, a in actions.decisions(laptop.state) if f"seat to {number}" in label)
    laptop.session.act(give)
    await new.until(is_dealt)
    assert held(new.display) == held(ana.display)
    assert "did not give" in (await pest.next("name"))["error"] and not pest.display
    await ben.until(lambda display: "another phone into Ana's seat" in str(display["notices"]))
    await laptop.until(lambda state: not state.presence.away)
    assert any("another phone" in u.text for u in laptop.updates if isinstance(u, Notice))
    await (await evening.connect(laptop, ana.token)).next("pin")


async def test_a_page_that_has_fallen_silent_is_away_until_it_speaks(evening, monkeypatch):
    laptop = await evening.host(bots=3)
    (ana,) = await evening.sit(laptop, "Ana")
    await ana.until(is_dealt)
    (carried,) = laptop.session._carrier.phones
    with monkeypatch.context() as patched:
        patched.setattr(phone, "ASLEEP_AFTER", 0)
        await laptop.until(lambda state: 0 in state.presence.away)
    assert carried.is_here
    carried._heard_at -= phone.ASLEEP_AFTER
    await ana.catch_up()
    await laptop.until(lambda state: not state.presence.away)


async def test_a_laptop_that_leaves_at_the_end_leaves_its_phones_the_result(evening):
    laptop = await evening.host(bots=3)
    (ana,) = await evening.sit(laptop, "Ana")
    await ana.play_on(is_decided)
    await laptop.until(lambda state: state.ended)
    await laptop.session._carrier.close()
    again = await evening.connect(laptop, ana.token)
    for page in (ana, again):
        assert "match is over" in (await page.next("closed"))["text"]
        assert page.display["result"]["verdict"]["tone"] == "good"
    assert [message["type"] for message in again.heard] == ["closed"]


@pytest.mark.long
async def test_the_laptop_in_the_middle_follows_its_phones_when_the_first_is_replaced(
    evening, monkeypatch
):
    monkeypatch.setattr(phone, "AWAY_AFTER", 0)
    laptop = await evening.host(bots=2)
    ana, ben = await evening.sit(laptop, "Ana", "Ben")
    await ana.until(is_dealt)
    await ana.socket.close()
    await ben.press("Go on with a bot for Ana")
    await play_out([ben])
    await laptop.until(lambda state: state.ended)
    assert laptop.state.terms.people == (1,) and laptop.state.terms.machine_of(0) == "Sam"


@pytest.mark.long
async def test_phones_have_a_rematch_that_a_new_phone_can_watch(evening):
    laptop = await evening.host(bots=2)
    phones = await evening.sit(laptop, "Ana", "Ben")
    await play_out(phones)
    first = await laptop.until(lambda state: state.ended and state.terms)
    await phones[1].press("Next match")
    await phones[0].press("Next match")
    await laptop.until(lambda state: state.lobby)
    watcher = await evening.enter(laptop, "Cy", watch=True)
    await agree(phones[1])
    await agree(phones[0])
    await asyncio.gather(*(each.until(is_dealt) for each in phones))
    await play_out(phones)
    await watcher.until(has_result)
    second = await laptop.until(lambda state: state.ended and state.terms)
    assert second.match != first.match and second.members[0].carrier == "Sam"
    assert not any(message.get("changes", {}).get("hand") for message in watcher.heard)


@pytest.mark.long
async def test_phones_find_the_next_lobby_on_a_laptop_that_was_resumed_on_another_port(evening):
    laptop = await evening.host(bots=2)
    phones = await evening.sit(laptop, "Ana", "Ben")
    await asyncio.gather(*(each.until(is_dealt) for each in phones))
    await laptop.close()
    laptop = await evening.laptop(Resume())
    phones = [await evening.connect(laptop, each.token) for each in phones]
    await play_out(phones)
    await phones[0].press("Next match")
    lobby = await laptop.until(
        lambda state: state.lobby and all(state.lobby.chairs) and state.lobby
    )
    assert lobby.is_host and [chair.name for chair in lobby.chairs[:2]] == ["Ana", "Ben"]


async def test_a_phone_that_is_removed_cannot_come_back_by_the_qr_code_or_the_pin(evening):
    laptop = await evening.host()
    old = laptop.state.phones
    stranger, other_tab = await evening.enter(laptop, "Sly"), await evening.scan(laptop)
    await laptop.until(lambda state: state.lobby.chairs[0])
    laptop.session.act(actions.Remove(0))
    assert "removed you" in (await stranger.next("pin"))["error"]
    new = await laptop.until(lambda state: state.phones.key != old.key and state.phones)
    await stranger.send("pin", pin=old.pin)
    await other_tab.send("enter", name="Sly", watch=False)
    again = await evening.connect(laptop, stranger.token, old.key)
    for tab in (stranger, other_tab, again):
        await tab.next("pin")
        await tab.catch_up()
        assert new.key not in str(tab.heard)
    assert (await evening.enter(laptop, "Ana")).display["lobby"]


async def test_who_cannot_sit_is_told_why_and_can_try_again(evening, monkeypatch):
    monkeypatch.setattr(carrier, "MAX_PHONES", 2)
    laptop = await evening.host(bots=3)
    ana, ben = await evening.enter(laptop, "Ana"), await evening.scan(laptop)
    await laptop.until(lambda state: None not in state.lobby.chairs)
    for name in ("\u202e ", "x" * 17):
        await ben.send("enter", name=name, watch=True)
        assert "a name" in (await ben.next("name"))["error"]
    await evening.enter(laptop, "Cy", watch=True)
    await ben.send("enter", name="Ben", watch=True)
    assert "2 phones already" in (await ben.next("name"))["error"]

    await ana.press("Leave")
    await ana.send("press", id=(await ana.until(lambda d: d["confirmation"]))["buttons"][-1]["id"])
    await laptop.until(lambda state: len(state.phones.phones) == 1 and None in state.lobby.chairs)
    await ben.send("enter", name="\x1b[31m<b>Ben", watch=False)
    await laptop.until(lambda state: state.lobby.chairs[0])
    assert laptop.state.lobby.chairs[0].name == "[31m<b>Ben"


async def test_abandoning_on_the_laptop_gives_up_the_seats_that_it_carries(evening):
    laptop = await evening.host(bots=3)
    (ana,) = await evening.sit(laptop, "Ana")
    await ana.until(is_dealt)
    assert actions.AskForSeat() not in actions.open_now(laptop.state)
    assert actions.AbandonMatch() in actions.open_now(laptop.state)
    laptop.session.act(actions.AbandonMatch())
    await laptop.close()
    assert saved_seats(laptop.session.setup.home) == []


@pytest.mark.long
async def test_a_host_who_was_waiting_for_a_seat_still_waits_after_a_resume(evening):
    laptop = await evening.host(bots=3)
    phone = await evening.enter(laptop, "Ana")
    laptop.session.table.stand(waits=True)
    await laptop.until(lambda state: state.plays)
    await agree(phone)
    await phone.until(is_dealt)
    await laptop.close()
    laptop = await evening.laptop(Resume())
    await laptop.until(lambda state: state.view)
    assert laptop.state.plays and not laptop.state.takes_no_seat


async def test_a_file_that_stops_a_phone_s_seat_is_named_on_the_laptop_alone(evening, monkeypatch):
    laptop = await evening.host(bots=3)
    (ana,) = await evening.sit(laptop, "Ana")
    await ana.until(is_dealt)
    told, folder = [], laptop.session.setup.home.transcripts
    monkeypatch.setattr(laptop.session.table, "notify", told.append)
    laptop.session._carrier.find(ana.token).session.table.fail(TableError(f"{folder} is full."))
    assert (await ana.next("closed"))["text"] == phone.FILE_TROUBLE
    again = await evening.connect(laptop, ana.token)
    assert (await again.next("closed"))["text"] == phone.FILE_TROUBLE
    assert f"Ana's seat has stopped. {folder} is full." in told


async def test_leaving_the_lobby_just_as_the_match_begins_gives_up_the_seat(evening):
    laptop = await evening.host(bots=3)
    (ana,) = await evening.sit(laptop, "Ana")
    await ana.until(is_dealt)
    laptop.session._carrier.find(ana.token)._leave()  # All that the lobby's "Leave" does.
    assert (await ana.next("name", "closed"))["type"] == "name"
    await laptop.until(lambda state: state.presence.gone and not state.phones.phones)
    await laptop.close()
    assert saved_seats(laptop.session.setup.home) == []


async def test_a_laptop_that_closes_waits_for_a_phone_that_has_just_left(evening):
    laptop = await evening.host(bots=3)
    ana = await evening.enter(laptop, "Ana")
    leaver, may_finish = laptop.session._carrier.find(ana.token), asyncio.Event()
    leaver.session.table._peer.post(may_finish.wait)  # As a slow disk would hold it up.
    leaver._leave()
    await ana.next("name")
    closing = asyncio.create_task(laptop.session._carrier.close())
    for _ in range(20):
        await asyncio.sleep(0)
    assert not closing.done()
    may_finish.set()
    await closing
