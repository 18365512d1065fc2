"""The play of the cards on masks: the engine's rules again, fast enough to search and to train on.

A property test holds the two equal.
"""

from bots.contract_masks import ContractMasks, masks_in_play
from bots.masks import (
    BIT,
    JOKER_BIT,
    JOKER_PLACE,
    LANE_OF,
    SUITED,
    lowest,
    mask_of,
)
from engine import JOKER, SEATS, Misere, Play, Trick, View, clockwise_from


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
        self.hands, self.next_seat = hands, [0] * SEATS
        self.barred = [0] * SEATS
        """The cards that the whole table knows each seat not to hold."""
        self.begin_play(masks, declarer, discard)

    def begin_play(self, masks: ContractMasks, declarer: int, discard: int) -> None:
        """Stand before the first lead, with the `hands` as they are."""
        self.masks, self.declarer, self.discard = masks, declarer, discard
        self.players = SEATS - masks.misere
        for seat in range(SEATS):
            is_before_absent = masks.misere and (seat + 1) % SEATS == declarer ^ 2
            self.next_seat[seat] = (seat + 1 + is_before_absent) % SEATS
            self.barred[seat] = 0
        self.live = masks.deck
        """The cards not yet played, the discard among them."""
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
        following = hand & self.led
        if following:
            higher = following & masks.beaters[self.best]
            return higher if masks.must_beat and higher else following
        if self.led:
            return hand & masks.forced_joker or hand
        if hand & masks.free_joker and not self.joker_lanes():
            return hand ^ masks.free_joker
        return hand

    def joker_lanes(self) -> int:
        """The lanes that a joker may name, where leading it must name one."""
        fresh = SUITED & ~self.lanes_led
        return SUITED if self.masks.leads_freely or (not fresh and self.tricks_left == 1) else fresh

    def unseen(self) -> int:
        """The unplayed cards that the seat on turn cannot see."""
        unseen = self.live ^ self.hands[self.seat]
        return unseen ^ self.discard if self.seat == self.declarer else unseen

    def awaits_declarer(self) -> bool:
        """Whether the declarer plays next, to this trick."""
        return self.waiting > 1 and self.next_seat[self.seat] == self.declarer

    def are_alike(self, one: int, other: int) -> bool:
        """Whether two cards of the seat on turn would win and lose the same tricks and points."""
        low, high = min(one, other), max(one, other)
        if high > JOKER_PLACE:
            return low == high
        others = self.unseen() | (BIT[self.best] if self.led else 0)
        is_same_suit, points = BIT[low] & LANE_OF[high] != 0, self.masks.points
        return is_same_suit and points[low] == points[high] and not others & (BIT[high] - BIT[low])

    def distinct(self) -> int:
        """One of each run of legal cards that are alike: its lowest, as a rule.

        A card that tops the trick before partner plays is the run's highest, for partner to see.
        """
        cards, masks = self.legal(), self.masks
        winners = masks.beaters[self.best if self.led else 0]
        shown = winners if self.waiting > 2 and not masks.misere else 0
        kept = below = 0
        while cards:
            card = lowest(cards)
            cards ^= BIT[card]
            if not below or not self.are_alike(below, card):
                kept |= BIT[card]
            elif BIT[card] & shown:
                kept ^= BIT[card] | BIT[below]
            below = card
        return kept

    def expose(self, cards: int) -> None:
        """Let the table know that the declarer holds exactly these cards."""
        for seat in range(SEATS):
            self.barred[seat] |= self.masks.deck ^ cards if seat == self.declarer else cards

    def play(self, card: int) -> None:
        """Play the card at a place for the seat on turn, and note what that tells the table."""
        masks, seat, bit = self.masks, self.seat, BIT[card]
        self.hands[seat] &= ~bit
        self.live ^= bit
        led = self.led
        if led:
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


def position_of(view: View) -> SearchPosition:
    """The present position, with this seat's cards and nobody else's."""
    assert view.seat is not None
    hand, masks = view.state.hand, masks_in_play(view)
    position = SearchPosition(masks, hand.first_leader, [0] * SEATS)
    for seat, card in hand.shown:
        if card == JOKER:
            for other in clockwise_from(seat)[1:]:
                position.barred[other] = masks.arrange(JOKER_BIT)

    for trick in hand.all_tricks:
        for place in places_in(trick, masks):
            position.play(place)
        if hand.tricks and trick is hand.tricks[0] and (exposed := exposed_in(view)):
            position.expose(masks.arrange(exposed))
    position.hands[view.seat] = masks.arrange(mask_of(view.cards))
    position.discard = masks.arrange(mask_of(view.discarded))
    return position


def places_in(trick: Trick, masks: ContractMasks) -> list[int]:
    lead, *rest = trick.cards
    names = trick.led if lead == JOKER and masks.free_joker else None
    return [masks.place(play) for play in (Play(lead, names), *map(Play, rest))]


def exposed_in(view: View) -> int:
    """The cards that an open misère has laid face up, as a plain mask."""
    hand = view.state.hand
    if hand.bid != Misere(open=True) or not hand.tricks:
        return 0
    return mask_of(card for _, card in hand.shown[1 - view.state.rules.hand_size :])
