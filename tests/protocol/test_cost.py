"""What a deal costs one peer, counted in group operations rather than timed."""

from collections import Counter
from dataclasses import replace

from protocol import Kind, Referee
from protocol.group import Ed25519
from tests.protocol.scripted_hands import REAL
from tests.support.match import Match


class Counting(Ed25519):
    def __init__(self):
        self.counts = Counter()
        self.is_element = REAL.is_element

    def mul(self, k, p):
        self.counts["fixed-base" if p == self.generator else "variable-base"] += 1
        return REAL.mul(k, p)


def cost_of_a_deal(seat):
    """From the first commit until the seat has read its cards. It checks its own entries too."""
    match, group = Match(group=REAL), Counting()
    peer = Referee(group)
    peer.accept(match.referee.records[0])
    while (due := peer.position.due).kind is not Kind.MOVE:
        position = peer.position if due.seat == seat else replace(peer.position, group=REAL)
        peer.accept(match.seats[due.seat].entry(position))
    assert len(match.seats[seat].view(peer.position).cards) == 10
    return group.counts


def test_a_verified_deal_of_500_costs_a_peer_under_3000_multiplications_ed25519():
    for seat in range(4):
        counts = cost_of_a_deal(seat)
        assert 4 * 4 * 43 < counts["variable-base"] <= 2200
        assert counts["variable-base"] + counts["fixed-base"] < 3000
