"""Getting in, and coming back."""

from dataclasses import replace

import pytest

from tests.client.scripted import in_hearts, mid_hand
from tests.support.browser import button, expect
from tests.webui.phases import ASK_NAME
from tests.webui.scripted_laptop import laptop_at
from webui.encoding import encode

pytestmark = pytest.mark.long

NO_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Refused", "SecurityError"); }})"""


NOTING_BUZZES = "window.buzzes = 0; navigator.vibrate = () => ++buzzes"


def hello(token=None, key=None):
    return {"type": "hello", "token": token, "key": key}


@pytest.mark.parametrize("can_store", [True, False])
async def test_a_phone_that_scanned_comes_back_by_its_token(can_store, phones, tmp_path):
    async with laptop_at(mid_hand(), tmp_path, ASK_NAME) as laptop:
        page = await phones.open("about:blank")
        if not can_store:
            await page.add_init_script(NO_STORAGE)
        await page.goto(f"{laptop.url}#scanned")
        assert await laptop.next_heard() == hello(key="scanned")
        await expect(page).to_have_url(laptop.url)
        await page.get_by_text(ASK_NAME["trust"]).wait_for()
        await page.get_by_label("Your name").fill(" Dee ")
        await button(page, "Play").tap()
        assert await laptop.next_heard() == {"type": "enter", "name": "Dee", "watch": False}
        laptop.greeting = None
        await laptop.socket.send_json({"type": "token", "token": "ours"})
        await laptop.socket.close()
        assert await laptop.next_heard() == hello("ours", "k")
        await page.reload()
        assert await laptop.next_heard() == (hello("ours", "k") if can_store else hello())


async def test_a_refused_key_is_forgotten_and_the_pin_asked_for(phones, tmp_path):
    async with laptop_at(mid_hand(), tmp_path, {"type": "pin", "error": ""}) as laptop:
        page = await phones.open(f"{laptop.url}#old")
        await page.get_by_label("PIN").fill("123 456")
        await button(page, "Join").tap()
        assert await laptop.next_heard() == hello(key="old")
        assert await laptop.next_heard() == {"type": "pin", "pin": "123456"}
        await laptop.socket.send_json(ASK_NAME | {"away": ["Bo Jo"]})
        await button(page, "I am Bo Jo: let me back in").tap()
        assert await laptop.next_heard() == {"type": "return", "name": "Bo Jo"}
        await laptop.socket.send_json({"type": "waiting", "text": "Asking."})
        await button(page, "Cancel").tap()
        assert await laptop.next_heard() == hello(key="k")
        await page.get_by_label("PIN").wait_for()
        await page.reload()
        assert await laptop.next_heard() == hello()


@pytest.mark.parametrize("waits", [False, True])
async def test_someone_with_no_seat_enters_again_by_themselves_unless_told_why_not(
    phones, tmp_path, waits
):
    watching = {"type": "enter", "name": "Eve", "watch": not waits}
    async with laptop_at(in_hearts(seat=None), tmp_path, ASK_NAME) as laptop:
        session = laptop.person.session
        session.state = replace(session.state, plays=waits)
        session.changed()
        page = await phones.open(laptop.url)
        await page.get_by_label("Your name").fill("Eve")
        await button(page, "Play" if waits else "Just watch").tap()
        await button(page, "Menu").wait_for()
        await laptop.socket.close()
        heard = [await laptop.next_heard() for _ in range(4)]
        assert heard == [hello(), watching, hello(key="k"), watching]
        laptop.greeting = ASK_NAME | {"error": "You were removed."}
        await laptop.socket.close()
        await expect(page.get_by_role("alert")).to_have_text("You were removed.")
        await expect(page.get_by_label("Your name")).to_have_value("Eve")


async def test_while_cut_off_the_cards_stay_and_no_press_is_kept_for_later(phones, tmp_path):
    async with laptop_at(mid_hand(), tmp_path) as laptop:
        page = await phones.open(laptop.url)
        await button(page, "queen of spades").tap()
        await button(page, "Play queen of spades").wait_for()
        laptop.is_reachable = False
        await laptop.socket.close()
        await expect(page.get_by_role("status")).to_contain_text("Reconnecting")
        await button(page, "Play queen of spades").tap()
        await expect(page.get_by_role("status")).to_contain_text("same Wi-Fi")
        laptop.is_reachable = True
        await expect(page.get_by_role("status")).to_be_empty()
        await button(page, "jack of spades").tap()
        await button(page, "Play jack of spades").wait_for()
        assert laptop.table.made == []


async def test_a_socket_that_falls_silent_is_given_up(phones, tmp_path):
    async with laptop_at(mid_hand(), tmp_path) as laptop:
        laptop.answers_pings = False
        await phones.open(laptop.url)
        assert [await laptop.next_heard(), await laptop.next_heard()] == [hello(), hello()]


async def test_a_tab_that_was_replaced_stays_away_until_it_is_asked(phones, tmp_path):
    async with laptop_at(mid_hand(), tmp_path) as laptop:
        page = await phones.open("about:blank")
        await page.clock.install()
        sockets = []
        page.on("websocket", lambda socket: sockets.append(socket))
        await page.goto(laptop.url)
        await button(page, "Menu").wait_for()
        await laptop.socket.send_json({"type": "replaced"})
        await button(page, "Play here").wait_for()
        await page.evaluate("dispatchEvent(new Event('online'))")
        await page.clock.run_for(60_000)
        await expect(page.locator(".held").first).to_be_hidden()
        assert len(sockets) == 1
        await button(page, "Play here").tap()
        await button(page, "queen of spades").wait_for()


async def test_a_closing_laptop_is_explained_and_waited_for(phones, tmp_path):
    async with laptop_at(mid_hand(), tmp_path) as laptop:
        page = await phones.open(laptop.url)
        await button(page, "Menu").tap()
        laptop.is_reachable = False
        await laptop.socket.send_json(
            {"type": "closed", "text": "Ana closed the table.", "changes": {}}
        )
        await laptop.socket.close()
        await expect(page.get_by_role("status")).to_have_text("Ana closed the table.")
        await expect(button(page, "queen of spades")).to_be_visible()
        laptop.is_reachable = True
        await expect(page.get_by_role("status")).to_be_empty()


async def test_a_seat_that_has_stopped_is_told_so_once_though_the_page_keeps_asking(
    phones, tmp_path
):
    async with laptop_at(mid_hand(), tmp_path) as laptop:
        page = await phones.open("about:blank")
        await page.add_init_script(NOTING_BUZZES)
        changes = encode(laptop.person.display)
        assert changes["call"]
        laptop.greeting = {"type": "closed", "text": "The disk is full.", "changes": changes}
        await page.goto(laptop.url)
        await button(page, "queen of spades").tap()
        news = await page.get_by_text("The disk is full.").element_handle()
        for _ in range(3):
            assert await laptop.next_heard() == hello()
            await laptop.socket.close()
        assert await news.evaluate("(news) => [news.isConnected, buzzes]") == [True, 0]


async def test_the_transcript_is_fetched_with_the_token_and_saved(phones, tmp_path):
    async with laptop_at(in_hearts(options={"hands": 1}).finish(), tmp_path) as laptop:
        page = await phones.open(laptop.url)
        await button(page, "On to the result").wait_for()
        await laptop.socket.send_json({"type": "token", "token": "ours"})
        await button(page, "On to the result").tap()
        async with page.expect_download() as saving:
            await button(page, "Save the transcript").tap()
        saved = await saving.value
        assert saved.suggested_filename == "evening.cardpeer"
        assert (await saved.path()).read_text() == "Bearer ours"
