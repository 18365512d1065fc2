"""A chosen deal at a real table, for a test that needs a certain kind of hand."""

from engine import parse_card
from protocol import Kind, Seat
from protocol.proofs import shuffle


def stack_first_deal(monkeypatch, *hands):
    """From the dealer's left, with the other cards in the kitty. For peers in this process only.

    The first seat's shuffle stacks the deck and the others' leave it so. All are proved as usual.
    """
    payload = Seat.payload

    def stacking(seat, position, move=None):
        if position.due.kind is not Kind.SHUFFLE or position.state.number > 1:
            return payload(seat, position, move)
        deck = position.to_shuffle
        order = list(range(len(deck))) if position.dealing.shuffles else _order(position, hands)
        return shuffle.prove(position.context, position.joint_key, deck, order, seat._entropy)

    monkeypatch.setattr(Seat, "payload", stacking)


def _order(position, hands):
    rules, dealer = position.state.rules, position.state.hand.dealer
    layout, placed = rules.layout(dealer), {}
    for seat, hand in enumerate(hands, dealer + 1):
        places = layout.hands[seat % len(hands)]
        placed.update(zip(places, map(parse_card, hand.split()), strict=True))
    rest = [card for card in rules.cards if card not in placed.values()]
    placed.update(zip(layout.kitty, rest, strict=True))
    return [rules.cards.index(placed[place]) for place in sorted(placed)]
