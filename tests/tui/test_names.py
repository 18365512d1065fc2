"""Long names: whole where there is room, and never alike where there is not."""

from hypothesis import HealthCheck, given, settings, strategies as st
from rich.cells import cell_len

from engine import Text, parse_card
from p2p import Presence
from protocol import MAX_NAME
from tests.client.scripted import in_hearts
from tests.tui.player import seated
from tui.glyphs import drawn
from tui.plain.console import spoken
from tui.widgets.fitting import told_apart, wrapped

ALIKE = ("Maximiliana-Rose", "Maximiliana-Rosa", "Maximiliana-R 2", "Maximiliano-Rose")
TEXT = st.text("ab東 …:1", min_size=1, max_size=MAX_NAME)
REPEATABLE = settings(
    derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)


@REPEATABLE
@given(
    st.lists(
        TEXT.map(lambda end: ("a" * MAX_NAME + end)[-MAX_NAME:]) | TEXT,
        min_size=4,
        max_size=4,
        unique=True,
    ),
    st.integers(4, 2 * MAX_NAME),
)
def test_cut_names_fit_and_differ(names, width):
    cuts = told_apart(tuple(names), width)
    assert len(set(cuts)) == 4 and max(map(cell_len, cuts)) <= width
    assert list(cuts) == names or max(map(cell_len, names)) > width


def test_a_cut_keeps_what_sets_a_name_apart():
    assert told_apart(("Christopher", "Christophe", "Alexandra", "Bo"), 7) == (
        "Chris…r",
        "Chris…e",
        "Alexan…",
        "Bo",
    )


@REPEATABLE
@given(st.text("ab東 ", max_size=60), st.integers(4, 30), st.integers(0, 2))
def test_wrapping_fits_and_loses_only_spaces(text, width, hang):
    lines = wrapped(text, width, hang)
    assert max(map(cell_len, lines)) <= width
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")


async def test_the_score_sheet_and_a_menu_show_the_longest_names_whole(tmp_path):
    it = in_hearts(names=ALIKE).finish()
    async with seated(tmp_path, it) as player:
        assert player.screen.count(ALIKE[2]) == 4 and "…" not in player.screen
        it.send(Presence(frozenset({1, 2, 3}), frozenset()))
        await player.until(lambda: player.sees("are away"))
        await player.press("g")
        offer = player.screen.partition("Go on with a bot for")[2].partition("Not now")[0]
        assert all(name in offer for name in ALIKE[1:])
        await player.click_text(ALIKE[3])
        assert it.asked == [("propose", dict.fromkeys((1, 2, 3), "easy"), None)]


async def test_a_watcher_sees_each_side_named_in_full_in_its_corner(tmp_path):
    async with seated(tmp_path, in_hearts(names=ALIKE, seat=None)) as player:
        table = player.screen.split("\n", 1)[1]
        assert all(table.count(name) >= 2 for name in ALIKE) and "…" not in table


def test_a_name_that_reads_like_a_card_is_neither_drawn_nor_spoken_as_one():
    line = Text("7H, 8NT and 9♥ beat the ", parse_card("7H"))
    assert drawn(line) == "7H, 8NT and 9♥ beat the 7♥"
    assert spoken(line) == "7H, 8NT and 9♥ beat the 7 of hearts"
