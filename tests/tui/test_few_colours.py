"""Whatever differs in full colour still differs in 256 colours, and in 16."""

from itertools import combinations, pairwise

import pytest
from rich.color import Color, ColorSystem
from rich.segment import Segment
from rich.style import Style

from tests.tui import camera
from tests.tui.scenes import SCENES
from tui.few_colours import in_few_colours
from tui.look import (
    BLACK,
    BLUE,
    CHALK,
    CHOSEN,
    EDGE,
    FAINT,
    GOLD,
    GREEN,
    PALETTES,
    PAPER,
    PURPLE,
    RED,
    SHADES,
)

SYSTEMS = {256: ColorSystem.EIGHT_BIT, 16: ColorSystem.STANDARD}


def drawn_in(colour, palette, count):
    """The number that the terminal is sent."""
    segment = Segment("x", Style(color=Color.parse(colour)))
    [(_, style, _)] = in_few_colours(palette, count).apply([segment], None)
    return style.color.downgrade(SYSTEMS[count]).number


def seen_together(p):
    words = (p.text, p.muted, p.accent, p.good, p.bad)
    yield (p.room, p.bar, p.raised, p.back)
    yield from ((ground, *words) for ground in (p.room, p.bar, p.raised))
    yield (p.room, p.rim, p.felt)
    yield (p.felt, p.well, p.back, PAPER, GOLD, FAINT)
    yield (p.felt, p.well, CHALK, FAINT)
    yield (p.felt, PAPER, CHOSEN, p.faded, p.back, EDGE)
    yield from ((face, BLACK, RED, GREEN, BLUE, PURPLE, EDGE) for face in (PAPER, CHOSEN))
    yield (p.faded, BLACK, EDGE, *SHADES.values())


@pytest.mark.parametrize("count", SYSTEMS)
@pytest.mark.parametrize("palette", PALETTES.values(), ids=PALETTES)
def test_colours_that_are_seen_together_stay_apart(palette, count):
    pairs = (pair for group in seen_together(palette) for pair in combinations(group, 2))
    assert not [p for p in pairs if len({drawn_in(each, palette, count) for each in p}) == 1]


@pytest.mark.long
@pytest.mark.parametrize("count", SYSTEMS)
@pytest.mark.parametrize("theme", PALETTES)
@pytest.mark.parametrize("name", ["auction-200", "play-500", "lobby-host"])
async def test_on_a_screen_no_letter_and_no_edge_is_lost(name, theme, count, tmp_path):
    async with SCENES[name](tmp_path) as player:
        player.app.change_settings(theme=theme)
        await player.settle()
        await player.settle()
        picture = camera.cells(player.app)
    palette = PALETTES[theme]
    pairs = {cell[1:3] for line in picture for cell in line if cell.colour}
    pairs |= {(a.background, b.background) for line in picture for a, b in pairwise(line)}
    if (theme, count) == ("light", 16):  # Cards are then outlined.
        pairs = {pair for pair in pairs if set(pair) != {PAPER, palette.room}}
    merged = [p for p in pairs if len({drawn_in(each, palette, count) for each in p}) < len(set(p))]
    assert len(pairs) > 10 and not merged
