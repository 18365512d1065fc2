"""Every phase, as Chromium lays it out and as axe-core judges it."""

from pathlib import Path

import pytest

from tests.support.browser import SIDEWAYS, SMALLEST, USUAL
from tests.support.requirements import unavailable
from tests.webui.phases import PHASES, at_phase, resize

pytestmark = pytest.mark.long

AXE = Path(__file__).parents[2] / "tools/page/node_modules/axe-core/axe.min.js"
TELEVISION = (1280, 720)
FAULTS = """async () => (await axe.run({resultTypes: ["violations"]})).violations
    .filter((fault) => ["serious", "critical"].includes(fault.impact))
    .flatMap((fault) => fault.nodes.map((node) => `${fault.id}: ${node.html}`))"""
# Only a page of reading, and a panel, may scroll, and then only downwards.
OUT_OF_SIGHT = """() => [...document.querySelectorAll("button, input, p, .seat, .card, .corner")]
    .filter((each) => each.checkVisibility() && !each.closest(".unseen"))
    .filter((each) => {
        const box = each.getBoundingClientRect();
        const scrolls = each.closest(".page, .contents, .chat, #entry");
        const isTooHigh = !scrolls && (box.top < -1 || box.bottom > innerHeight + 1);
        return isTooHigh || box.left < -1 || box.right > innerWidth + 1;
    })
    .map((each) => each.outerHTML.slice(0, 120))"""
# The side of the largest square in which a touch reaches nothing else.
TARGETS = """(selector) => [...document.querySelectorAll(selector)].map((target) => {
    const box = target.getBoundingClientRect();
    let above = [], largest = 0;
    for (let y = box.top + 1; y < box.bottom; y += 2) {
        const row = [];
        for (let x = box.left + 1; x < box.right; x += 2) {
            const at = row.length, isHit = target.contains(document.elementFromPoint(x, y));
            const beside = Math.min(row[at - 1] ?? 0, above[at] ?? 0, above[at - 1] ?? 0);
            row.push(isHit ? 1 + beside : 0);
        }
        [above, largest] = [row, Math.max(largest, ...row)];
    }
    return 2 * largest;
})"""
MISSED_IN_THE_MIDDLE = """() => [...document.querySelectorAll(".held")].filter((card) => {
    const {left, top, width, height} = card.getBoundingClientRect();
    return !card.contains(document.elementFromPoint(left + width / 2, top + height / 2));
}).map((card) => card.ariaLabel)"""
NAMES = list(PHASES)


@pytest.mark.parametrize("names", [NAMES[at::4] for at in range(4)], ids=lambda names: names[0])
async def test_each_phase_fits_every_screen_with_no_serious_fault(names, phones, tmp_path):
    if not AXE.exists():
        unavailable("axe-core is not installed: npm ci --prefix tools/page")
    faults = []
    for name in names:
        async with at_phase(name, phones, tmp_path, SMALLEST, reduced_motion="reduce") as (page, _):
            await page.evaluate(AXE.read_text(encoding="utf-8") + ";0")
            for size, theme in (
                (SMALLEST, "dark"),
                (SIDEWAYS, ""),
                (USUAL, ""),
                (TELEVISION, "light"),
            ):
                await page.emulate_media(color_scheme=theme or None)
                await resize(page, size)
                found = await page.evaluate(OUT_OF_SIGHT)
                found += await page.evaluate(FAULTS) if theme else []
                faults += [f"{name} at {size}: {fault}" for fault in found]
    assert faults == []


@pytest.mark.parametrize("size", [SMALLEST, SIDEWAYS])
@pytest.mark.parametrize(
    ("name", "selector", "count", "least"),
    [("kitty-guided", ".held", 15, 34), ("auction-500", ".cell", 28, 30)],
)
async def test_fifteen_cards_and_every_bid_can_be_hit(
    name, selector, count, least, size, phones, tmp_path
):
    async with at_phase(name, phones, tmp_path, size) as (page, _):
        sides = await page.evaluate(TARGETS, selector)
        assert len(sides) == count and min(sides) >= least
        assert await page.evaluate("document.documentElement.scrollHeight") <= size[1]


@pytest.mark.parametrize("name", ["play-500", "kitty-of-five"])
async def test_a_tap_in_the_middle_of_a_card_s_button_reaches_it(name, phones, tmp_path):
    async with at_phase(name, phones, tmp_path, SMALLEST) as (page, _):
        for size in (SMALLEST, USUAL, SIDEWAYS, TELEVISION):
            await resize(page, size)
            assert await page.evaluate(MISSED_IN_THE_MIDDLE) == []
