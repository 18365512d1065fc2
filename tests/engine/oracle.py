"""A second referee, to hold the engine against.

It imports nothing from the engine, works on plain strings with every card known, and says
directly which cards may be played, where the engine derives that from what a play denies.
"""

from itertools import combinations

RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
SUITS = ["S", "C", "D", "H"]
OTHER_JACK = {"S": "JC", "C": "JS", "D": "JH", "H": "JD"}
VALUES = {
    f"{tricks}{suit}": 40 + 100 * (tricks - 6) + 20 * place
    for tricks in range(6, 11)
    for place, suit in enumerate([*SUITS, "NT"])
} | {"open-misere": 500}
MISERE_ORDER = {"250": 230, "250-above-8S": 250, "230": 230, "210": 210}


def points(cards):
    return sum({"A": 10, "10": 10, "5": 5}.get(card[:-1], 0) for card in cards)


class Oracle:
    def __init__(self, game, settings, dealer, hands, kitty):
        self.game, self.rule, self.dealer = game, settings, dealer
        self.hands, self.kitty = [set(hand) for hand in hands], set(kitty)
        self.turn = (dealer + 1) % 4
        self.calls = []
        self.bid = self.declarer = self.trump = self.joker_suit = None
        self.bidding, self.discarding, self.fined, self.all_passed = True, False, False, False
        self.trick, self.leads, self.winners, self.piles = [], [], [], ([], [])

    def on(self, option):
        return self.rule.get(option) == "on"

    @property
    def misere(self):
        return self.bid in ("misere", "open-misere")

    @property
    def wild_joker(self):
        return (
            self.rule.get("joker") in ("names-suit", "leads-freely")
            and self.trump == "NT"
            and not self.joker_suit
        )

    @property
    def free_lead(self):
        return self.rule.get("joker") == "leads-freely"

    def suit(self, card):
        if card == "JK":
            return self.joker_suit or self.trump
        if self.game == "500" and card == OTHER_JACK.get(self.trump):
            return self.trump
        return card[-1]

    def strength(self, card):
        """Within the trick under way. At no-trump the joker's suit is "NT", which is trump."""
        order = [rank + self.suit(card) for rank in RANKS]
        if self.game == "500" and self.suit(card) == self.trump != "NT":
            order = [c for c in order if c[0] != "J"] + [OTHER_JACK[self.trump], "J" + self.trump]
        height = [*order, "JK"].index(card)
        return (self.suit(card) == self.trump, self.suit(card) == self.leads[-1], height)

    # What may be done

    def legal(self):
        """As sets of words, so that the order of a discard does not matter."""
        if self.turn is None:
            moves = []
        elif self.bidding:
            moves = self._calls_200() if self.game == "200" else self._calls_500()
        elif self.discarding:
            choices = combinations(self.hands[self.turn], len(self.kitty))
            moves = ["discard " + " ".join(cards) for cards in choices]
        else:
            moves = self._follows() if self.trick else self._leads()
        return {frozenset(move.split()) for move in moves}

    def _calls_200(self):
        stuck = self.on("dealer-must-bid") and self.turn == self.dealer and not self.bid
        least = int(self.bid) + 5 if self.bid else int(self.rule["least-bid"])
        bids = [f"bid {bid}" for bid in range(least, 101, 5)]
        return bids if stuck else ["pass", *bids]

    def _calls_500(self):
        order = VALUES | {"misere": MISERE_ORDER[self.rule["misere-worth"]], "open-misere": 490}
        bids = {bid for bid in order if order[bid] > order.get(self.bid, 0)}
        over_seven = (self.bid or "").startswith("7")
        if self.rule["misere"] == "off" or (
            self.rule["misere"] == "after-seven" and not over_seven
        ):
            bids.discard("misere")
        if not self.on("open-misere"):
            bids.discard("open-misere")
        if self.on("no-trump-needs-joker") and "JK" not in self.hands[self.turn]:
            bids = {bid for bid in bids if not bid.endswith("NT")}
        if self.rule["six"] == "inkle" and (self.turn - self.dealer) % 4 not in (1, 2):
            bids = {bid for bid in bids if not bid.startswith("6")}
        return ["pass", *(f"bid {bid}" for bid in bids)]

    def _leads(self):
        hand = self.hands[self.turn]
        moves = [f"play {card}" for card in hand]
        if self.trump is None:
            moves += [f"trump {suit}" for suit in SUITS + ["NT"] * self.on("no-trump")]
        if self.wild_joker and "JK" in hand:
            moves.remove("play JK")
            fresh = [suit for suit in SUITS if suit not in self.leads or self.free_lead]
            moves += [f"play JK {suit}" for suit in fresh or (SUITS if len(hand) == 1 else [])]
            if not self.leads and self.turn == self.declarer:
                moves += [f"joker {suit}" for suit in SUITS]
        return moves

    def leads_open(self):
        return [move for move in self._leads() if move.startswith("play")]

    def _follows(self):
        hand = self.hands[self.turn]
        cards = [card for card in hand if self.suit(card) == self.leads[-1]]
        if cards and self.on("must-beat") and not self.misere:
            best = max(self.strength(card) for _, card in self.trick)
            cards = [card for card in cards if self.strength(card) > best] or cards
        if not cards:
            forced = self.misere and self.wild_joker and not self.free_lead
            cards = ["JK"] if forced and "JK" in hand else hand
        return [f"play {card}" for card in cards]

    # What comes of it

    def make(self, move):
        verb, *words = move.split()
        if verb in ("pass", "bid"):
            self._call(*words)
        elif verb == "discard":
            self.hands[self.turn] -= set(words)
            self.discarding = False
        elif verb == "trump":
            self.trump = words[0]
        elif verb == "joker":
            self.joker_suit = words[0]
        else:
            self._play(*words)

    def _call(self, bid=None):
        self.calls.append((self.turn, bid))
        if bid:
            self.bid, self.declarer = bid, self.turn
        out = {
            seat for seat, call in self.calls if not call or self.rule.get("auction") == "one-round"
        }
        around = [(self.turn + step) % 4 for step in (1, 2, 3)]
        waiting = [seat for seat in around if seat not in out and seat != self.declarer]
        if self.rule.get("auction") == "re-entry":
            over = len(self.calls) >= 4 and not any(call for _, call in self.calls[-3:])
            waiting = [] if over else around
        if waiting and bid not in ("100", "10NT"):
            self.turn = waiting[0]
        elif not self.bid and self.rule.get("all-pass") == "no-trump":
            self.turn, self.trump = (self.dealer + 1) % 4, "NT"
            self.bidding, self.all_passed = False, True
        elif not self.bid or (self.rule.get("six") == "inkle" and self.bid[0] == "6"):
            self.turn = self.bid = None
        else:
            self.turn, self.bidding, self.discarding = self.declarer, False, bool(self.kitty)
            self.hands[self.turn] |= self.kitty
            if self.game == "500":
                self.trump = "NT" if self.misere else self.bid.lstrip("0123456789")

    def _play(self, card, names=None):
        self.hands[self.turn].remove(card)
        self.trump = self.trump or card[-1]
        if not self.trick:
            self.leads.append(names or self.suit(card))
        self.trick.append((self.turn, card))
        if len(self.trick) < (3 if self.misere else 4):
            self.turn = (self.turn + 1) % 4
            if self.misere and self.turn == (self.declarer + 2) % 4:
                self.turn = (self.turn + 1) % 4
            return
        self.turn = max(self.trick, key=lambda play: self.strength(play[1]))[0]
        self.winners.append(self.turn)
        self.piles[self.turn % 2].extend(card for _, card in self.trick)
        self.trick = []
        if not self.hands[self.turn] or self._settled():
            self.turn = None

    def give_the_rest(self, side):
        """Play on with any cards, and hand each trick to this side whatever is in it."""
        while self.turn is not None:
            waiting = [self.hands[seat] for seat in range(4) if seat not in dict(self.trick)]
            cards = [card for _, card in self.trick] + [hand.pop() for hand in waiting]
            self.winners.append(side)
            self.piles[side].extend(cards)
            self.trick = []
            if not all(self.hands) or self._settled():
                self.turn = None

    def _tricks(self):
        won = sum(seat % 2 == self.declarer % 2 for seat in self.winners)
        return won, len(self.winners) - won

    def _needed(self):
        return int(self.bid.rstrip("SCDHNT"))

    def _settled(self):
        if self.all_passed:
            return False
        won, lost = self._tricks()
        if self.misere:
            return won > 0
        stops = self.game == "500" and not self.on("play-out")
        return stops and (won == self._needed() or lost > 10 - self._needed())

    def result(self, before, scored):
        """The totals after the hand, and the side that has then won the match, if any."""
        if self.all_passed:
            return self._result_without_a_bid(before, scored)
        if not self.bid:
            return before, None
        us, them = self.declarer % 2, 1 - self.declarer % 2
        score = self._score_200 if self.game == "200" else self._score_500
        made, gain, defence = score(before[us], before[them])
        ours, theirs, target = before[us] + gain, before[them] + defence, self.rule["target"]
        by_bid, always = (
            self.rule.get("win") == "by-bid",
            self.rule.get("lose", "always") == "always",
        )
        last_hand = 0 < self.rule["hands"] <= scored + 1
        endings = [
            (us, ours >= target and (made or not by_bid)),
            (them, theirs >= target and not by_bid),
            (them, ours <= -target and (always or theirs >= 0)),
            (us, theirs <= -target and (always or ours >= 0)),
            (us, last_hand and ours > theirs),
            (them, last_hand and theirs > ours),
        ]
        totals = (theirs, ours) if us else (ours, theirs)
        return totals, next((side for side, ends in endings if ends), None)

    def _result_without_a_bid(self, before, scored):
        won = [sum(seat % 2 == side for seat in self.winners) for side in (0, 1)]
        totals = tuple(
            total + self._for_tricks(total, tricks)
            for total, tricks in zip(before, won, strict=True)
        )
        reached = self.rule["win"] == "total" and max(totals) >= self.rule["target"]
        ends = (reached or 0 < self.rule["hands"] <= scored + 1) and totals[0] != totals[1]
        return totals, int(totals[1] > totals[0]) if ends else None

    def _for_tricks(self, total, tricks):
        """Counted out a point at a time."""
        after = total
        for _ in range(10 * tricks):
            after += not self.on("defence-cap") or after < self.rule["target"] - 10
        return after - total

    def _score_200(self, ours, theirs):
        taken, bid = points(self.piles[self.declarer % 2]), int(self.bid)
        cost = bid if self.rule["set-costs"] == "bid" else taken
        watched = {"bidders": ours, "defenders": theirs}.get(self.rule["must-bid-at-100"], 0)
        spoke = any(call and seat % 2 != self.declarer % 2 for seat, call in self.calls)
        defence = 100 - taken if spoke or watched < 100 else 0
        if self.fined:
            return False, -bid, defence
        return taken >= bid, taken if taken >= bid else -cost, defence

    def _score_500(self, ours, theirs):
        (won, lost), value = (
            self._tricks(),
            VALUES.get(self.bid) or int(self.rule["misere-worth"][:3]),
        )
        made = won == 0 if self.misere else won >= self._needed()
        if won == 10 and self.on("slam"):
            value = max(value, 250)
        defence = (
            self._for_tricks(theirs, lost) if self.on("defenders-score") and not self.misere else 0
        )
        if not made and self.rule["set"] == "to-defenders":
            return False, 0, defence + value
        return made, value if made else -value, defence
