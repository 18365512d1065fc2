"""The play of the cards on masks: the engine's rules again, fast enough to search.

A property test holds the two equal.
"""

from collections.abc import Iterator
from functools import cache

from bots.contract_masks import ContractMasks, masks_in_play
from bots.masks import BIT, JOKER_BIT, JOKER_LEADS, LANE_OF, LANES, bits, mask_of
from engine import JOKER, SEATS, Misere, Play, View, clockwise_from, left_of, partner_of


class SearchPosition:
    """A hand in play, changed in place. A seat whose cards are unknown simply holds none.

    In an all-pass hand the first to lead stands in for the `declarer`, and has no `discard`.
    """

    __slots__ = (
        "barred",
        "best",
        "declarer",
        "discard",
        "hands",
        "lanes_led",
        "led",
        "live",
        "masks",
        "next_seat",
        "players",
        "pot",
        "seat",
        "taken",
        "tricks_left",
        "waiting",
        "winner",
    )

    def __init__(
        self, masks: ContractMasks, declarer: int, hands: list[int], discard: int = 0
    ) -> None:
        self.masks, self.declarer, self.hands, self.discard = masks, declarer, hands, discard
        self.players = SEATS - masks.misere
        self.next_seat = _round_without(partner_of(declarer) if masks.misere else None)
        self.live = masks.deck
        """The cards not yet played, the discard among them."""
        self.barred = [0] * SEATS
        """The cards that the whole table knows each seat not to hold."""
        self.lanes_led = 0
        """The lanes that have been led."""
        self.tricks_left = masks.tricks
        self.taken = 0
        """By the bidders: tricks, or fives of points."""

        self.seat = declarer
        self.waiting = self.players
        """How many cards the trick still lacks."""
        self.led = 0
        """The lane to follow, or 0 at the lead."""
        self.best, self.winner = 0, declarer
        """The place of the card that tops the trick, and the seat that played it."""
        self.pot = 0
        """What the trick is worth so far."""

    def copy(self) -> "SearchPosition":
        new = SearchPosition.__new__(SearchPosition)
        new.masks, new.declarer, new.discard = self.masks, self.declarer, self.discard
        new.players, new.next_seat = self.players, self.next_seat
        new.hands, new.barred = self.hands[:], self.barred[:]
        new.live, new.lanes_led = self.live, self.lanes_led
        new.tricks_left, new.taken = self.tricks_left, self.taken
        new.seat, new.waiting, new.led = self.seat, self.waiting, self.led
        new.best, new.winner, new.pot = self.best, self.winner, self.pot
        return new

    def legal(self) -> int:
        """The cards that the seat on turn may play."""
        hand, masks = self.hands[self.seat], self.masks
        if following := hand & self.led:
            return (masks.must_beat and following & masks.beaters[self.best]) or following
        if self.led:
            return hand & masks.forced_joker or hand
        if hand & masks.free_joker and not self.joker_leads():
            return hand ^ masks.free_joker
        return hand

    def joker_leads(self) -> list[int]:
        """The ways to lead a joker that must name a suit."""
        if self.masks.leads_freely:
            return list(JOKER_LEADS)
        fresh = [
            way for way, lane in zip(JOKER_LEADS, LANES, strict=True) if lane & ~self.lanes_led
        ]
        return fresh or (list(JOKER_LEADS) if self.tricks_left == 1 else [])

    def unseen(self) -> int:
        """The unplayed cards that the seat on turn cannot see."""
        unseen = self.live ^ self.hands[self.seat]
        return unseen ^ self.discard if self.seat == self.declarer else unseen

    def awaits_declarer(self) -> bool:
        """Whether the declarer plays next, to this trick."""
        return self.waiting > 1 and self.next_seat[self.seat] == self.declarer

    def distinct_plays(self, cards: int, favourite: int) -> list[int]:
        """`favourite`, then a play for each other run of `cards` that nothing can tell apart."""
        masks = self.masks
        between = self.unseen() | self.hands[self.seat] | (BIT[self.best] if self.led else 0)
        runs: list[list[int]] = []
        below = 0
        for bit in bits(cards):
            card = bit.bit_length()
            same_suit = BIT[below] & LANE_OF[card]
            touches = same_suit and between & (bit - BIT[below]) == BIT[below]
            if touches and masks.points[card] == masks.points[below]:
                runs[-1].append(card)
            elif bit == masks.free_joker and not self.led:
                runs += ([way] for way in self.joker_leads())
            else:
                runs.append([card])
            below = card
        return [favourite, *(run[0] for run in runs if favourite not in run)]

    def expose(self, cards: int) -> None:
        """Let the table know that the declarer holds exactly these cards."""
        for seat in range(SEATS):
            self.barred[seat] |= self.masks.deck ^ cards if seat == self.declarer else cards

    def play(self, card: int) -> None:
        """Play the card at a place for the seat on turn, and note what that tells the table."""
        masks, seat, bit = self.masks, self.seat, BIT[card]
        self.hands[seat] &= ~bit
        self.live ^= bit
        if led := self.led:
            self.pot += masks.points[card]
            if not bit & led:
                self.barred[seat] |= led | masks.forced_joker
            if bit & masks.beaters[self.best]:
                self.best, self.winner = card, seat
            elif masks.must_beat and bit & led:
                self.barred[seat] |= led & masks.beaters[self.best]
        else:
            self.led = LANE_OF[card]
            self.lanes_led |= self.led
            self.best, self.winner, self.pot = card, seat, masks.per_trick + masks.points[card]

        if self.waiting > 1:
            self.waiting -= 1
            self.seat = self.next_seat[seat]
            return
        self.seat, self.waiting, self.led = self.winner, self.players, 0
        self.tricks_left -= 1
        if not (self.winner ^ self.declarer) & 1:
            self.taken += self.pot
            if masks.misere:
                self.tricks_left = 0


@cache
def _round_without(absent: int | None) -> tuple[int, ...]:
    """For each seat, the one that plays after it."""
    return tuple(partner_of(s) if left_of(s) == absent else left_of(s) for s in range(SEATS))


def retrace(view: View) -> Iterator[tuple[SearchPosition, int]]:
    """The play as the whole table saw it: each position, with the card that was played there.

    The last is the present position, with 0 for its card.
    """
    hand, masks = view.state.hand, masks_in_play(view)
    is_open = hand.bid == Misere(open=True)
    position = SearchPosition(masks, hand.first_leader, [0] * SEATS)
    for seat, card in hand.shown:
        if card == JOKER:
            for other in clockwise_from(seat)[1:]:
                position.barred[other] = masks.arrange(JOKER_BIT)

    for trick in hand.all_tricks:
        for _, card in trick.plays:
            names_suit = card == JOKER and masks.free_joker and not position.led
            place = masks.place(Play(card, trick.led if names_suit else None))
            yield position.copy(), place
            position.play(place)
        if is_open and hand.tricks and trick is hand.tricks[0]:
            exposed = (card for _, card in hand.shown[-position.tricks_left :])
            position.expose(masks.arrange(mask_of(exposed)))
    yield position, 0


def position_of(view: View) -> SearchPosition:
    """The present position, with this seat's cards and nobody else's."""
    assert view.seat is not None
    *_, (position, _) = retrace(view)
    position.hands[view.seat] = position.masks.arrange(mask_of(view.cards))
    position.discard = position.masks.arrange(mask_of(view.discarded))
    return position
