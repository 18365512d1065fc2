import pytest

from archive import Tally
from archive.summaries import Player, ScoredContract
from engine import GAMES, choose_rules


@pytest.mark.parametrize("game", GAMES)
def test_the_best_bid_reads_as_its_name_and_keeps_its_value(game):
    ann = Player("Ann", is_bot=False)
    for bid in choose_rules(game, list(GAMES[game].presets)[-1]).ladder:
        best = Tally(game, (ann,), best=ScoredContract("", ann, (ann,), bid.name, 0, True)).cells[
            -1
        ]
        assert (best, best.parts) == (bid.name, (bid,))
