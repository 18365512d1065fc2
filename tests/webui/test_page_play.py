"""Playing on the page, by touch and by keys."""

import pytest

from engine import parse_move
from p2p import Notice, Said
from tests.client.scripted import in_hearts, mid_hand, table
from tests.support.browser import SMALLEST, button, expect, still
from tests.webui.phases import LONG_NAMES, at_phase, proposing
from tests.webui.scripted_laptop import laptop_at

pytestmark = pytest.mark.long

# Both taps in one go, so that a busy machine cannot pull them apart. The second lands on whatever
# is at that spot as soon as the page has been redrawn.
DOUBLE_TAP = """(first) => new Promise((done, fail) => {
    setTimeout(() => fail(new Error("The first tap did nothing")), 20000);
    const {left, top, width, height} = first.getBoundingClientRect();
    const tap = () => document.elementFromPoint(left + width / 4, top + height / 4)
        .dispatchEvent(new MouseEvent("click", {bubbles: true, detail: 1}));
    const observer = new MutationObserver(() => { observer.disconnect(); done(tap()); });
    observer.observe(document.getElementById("bar"), {childList: true, subtree: true});
    tap();
})"""
COUNT_ALERTS = """window.alerts = [];
    navigator.vibrate = () => alerts.push("buzz");
    OscillatorNode.prototype.start = () => alerts.push("sound");
    OscillatorNode.prototype.stop = () => {};"""


async def double_tap(page, name):
    await button(page, name).tap(trial=True)
    await still(page)
    await button(page, name).evaluate(DOUBLE_TAP)


async def all_heard(page, laptop):
    """The socket keeps order, so once a line of chat has come, so has every press before it."""
    await button(page, "Chat").tap()
    await page.get_by_role("textbox").fill("done")
    await button(page, "Send").tap()
    for _ in range(50):
        if (await laptop.next_heard())["type"] == "say":
            return await button(page, "Close").tap()
    raise AssertionError("The chat never came")


async def test_a_card_is_played_by_a_tap_on_it_and_one_on_its_button(phones, tmp_path):
    async with laptop_at(mid_hand(), tmp_path) as laptop:
        page = await phones.open(laptop.url, SMALLEST)
        await double_tap(page, "queen of spades")
        await all_heard(page, laptop)
        assert laptop.table.made == []
        await button(page, "Play queen of spades").tap()
        trick = page.get_by_role("group", name="Trick", exact=True)
        await expect(trick.get_by_role("img", name="You: queen of spades")).to_be_visible()
        assert laptop.table.made == [parse_move("play QS")]


async def test_a_double_tap_does_not_answer_the_question_that_it_raises(phones, tmp_path):
    async with laptop_at(table().deal(), tmp_path) as laptop:
        page = await phones.open(laptop.url, SMALLEST)
        await button(page, "7 no-trump, worth 220").tap()
        await double_tap(page, "Bid 7 no-trump")
        await all_heard(page, laptop)
        assert laptop.table.made == []
        await button(page, "Bid 7 no-trump anyway").tap()
        await expect(page.get_by_role("group", name="Dee")).to_contain_text("bid 7NT")


async def test_a_button_is_deaf_as_it_appears(phones, tmp_path):
    async with laptop_at(proposing(), tmp_path) as laptop:
        page = await phones.open(laptop.url)
        await button(page, "Answer").evaluate(
            "(answer) => { answer.click(); document.querySelector('dialog .button').click(); }"
        )
        await button(page, "Refuse").tap()
        await all_heard(page, laptop)
        assert laptop.table.asked[:-1] == [("answer", False)]


async def test_keys_alone_bid_discard_and_play(phones, tmp_path):
    it = table().deal()
    it.others_answer = True
    async with laptop_at(it, tmp_path) as laptop:
        page = await phones.open(laptop.url, has_touch=False, is_mobile=False)
        focused = page.locator(":focus")

        async def press(*keys, confirming=None):
            for key in keys:
                await page.keyboard.press(key)
            if confirming:
                await expect(focused).to_have_accessible_name(confirming)
                await expect(focused).to_be_enabled()
                await page.keyboard.press("Enter")

        await button(page, "Pass").wait_for()
        await press("ArrowRight", "ArrowDown", "ArrowRight", "Enter", confirming="Bid 7 clubs")
        await page.get_by_text("0 of 3 marked").wait_for()
        await press(
            "Enter", "ArrowRight", "Space", "ArrowRight", "Enter", confirming="Discard these"
        )
        await page.get_by_text("Choose a card").wait_for()
        await press("ArrowLeft")
        name = await focused.get_attribute("aria-label")
        it.send(Said("Bo", 1, "A redraw"))
        await page.get_by_text("Bo: A redraw").wait_for(state="attached")
        await press("Enter", confirming=f"Lead {name}")
        await button(page, "Last trick").wait_for()
        assert [type(move).__name__ for move in it.made] == ["TrickBid", "Discard", "Play"]


async def test_names_chat_and_notices_stay_text(phones, tmp_path):
    markup = "<img src=x onerror=alert(1)><b>&amp;"
    async with laptop_at(mid_hand(names=LONG_NAMES), tmp_path) as laptop:
        page = await phones.open(laptop.url)
        await expect(page.get_by_role("group", name=LONG_NAMES[1])).to_contain_text(LONG_NAMES[1])
        laptop.table.send(Said(LONG_NAMES[3], 3, markup), Notice(markup))
        await expect(page.locator("#toasts p")).to_have_count(2)
        await expect(page.locator("#toasts")).to_contain_text(f"{LONG_NAMES[3]}: {markup}")
        await button(page, "Chat, unread").tap()
        await expect(page.get_by_role("dialog")).to_contain_text(markup)
        assert await page.locator("img").count() == 0


async def test_what_is_being_typed_outlasts_a_redraw(phones, tmp_path):
    async with at_phase("chat", phones, tmp_path, SMALLEST) as (page, laptop):
        await page.get_by_role("textbox").fill("Well pl")
        laptop.table.send(Said("Cy", 3, "Ouch")).moves("*, *")
        await page.get_by_role("dialog").get_by_text("Ouch").wait_for()
        await page.keyboard.type("ayed\n")
        await expect(page.get_by_role("textbox")).to_have_value("")
        assert (await laptop.next_heard())["type"] == "hello"
        assert await laptop.next_heard() == {"type": "say", "text": "Well played"}


async def test_our_turn_rings_buzzes_and_is_spoken_unless_that_is_turned_off(phones, tmp_path):
    async with laptop_at(in_hearts(), tmp_path) as laptop:
        page = await phones.open(laptop.url)
        await page.evaluate(COUNT_ALERTS + "0")
        await all_heard(page, laptop)  # A browser makes no sound before it has been touched.
        laptop.table.until_our_turn()
        await expect(page.locator("#spoken")).to_contain_text("Your turn")
        assert await page.evaluate("alerts.splice(0)") == ["buzz", "sound", "sound"]
        await button(page, "Menu").tap()
        await button(page, "Settings").tap()
        for label in ("Sound on your turn", "Buzz on your turn"):
            await button(page.get_by_role("group", name=label), "off").tap()
        laptop.table.moves("*")
        await expect(page).to_have_title("cardpeer")
        laptop.table.until_our_turn()
        await expect(page).to_have_title("Your turn · cardpeer")
        assert await page.evaluate("alerts") == []


async def test_the_look_is_this_phone_s_own_and_is_remembered(phones, tmp_path):
    colours = """() => [document.body, ...document.querySelectorAll(".held .card")]
        .map((each) => getComputedStyle(each).color)"""
    async with at_phase("settings", phones, tmp_path, SMALLEST) as (page, _):
        text, *cards = await page.evaluate(colours)
        await button(page, "light").tap()
        await button(page, "four").tap()
        await page.reload()
        await button(page, "Hint").wait_for()
        new_text, *new_cards = await page.evaluate(colours)
        assert (len(set(cards)), len(set(new_cards))) == (2, 4) and new_text != text


@pytest.mark.parametrize(("motion", "flights"), [("no-preference", 5), ("reduce", 0)])
async def test_cards_fly_to_the_trick_and_on_to_its_winner(motion, flights, phones, tmp_path):
    async with laptop_at(in_hearts().moves("*, *, *, *"), tmp_path) as laptop:
        page = await phones.open(laptop.url, reduced_motion=motion)
        await expect(page.locator(".trick .played")).to_have_count(4)
        await page.evaluate(
            """() => {
                const animate = Element.prototype.animate;
                window.flights = 0;
                Element.prototype.animate = function (...how) {
                    flights += 1;
                    return animate.apply(this, how);
                };
            }"""
        )
        laptop.table.moves("*")
        await expect(page.locator(".played")).to_have_count(1)
        assert await page.evaluate("flights") == flights
