"""Trying a call on imagined deals: `steady` finishes the auction, and plays its contract out."""

from collections.abc import Sequence
from itertools import islice

from bots import appraisal, heuristics, kitty
from bots.bidding import PASS, AuctionNode, Worth
from bots.contract_masks import ContractMasks, contract_masks, masks_for_trump
from bots.deals import REST, Deal
from bots.masks import mask_of
from bots.payoffs import Payoffs, is_made
from bots.position import SearchPosition
from engine import SEATS, Bid, Call, Contract, Misere, Move, Suit, Text, TrickBid, View, side_of

OPEN_MISERE = Misere(open=True)
Ending = tuple[Contract | None, Sequence[float]]
"""A contract, or None for an all-pass hand, with the payoff of each amount taken."""

REACH = {"200": 2.4, "500": 1.2}
"""How far under its bar a bid is still worth trying. Over partner it is half of that."""
MOST_BIDS = 5
"""Of those, the ones nearest their bars are tried."""
SUIT_LENGTH = 4
"""The fewest trumps with which to try a new suit."""
LEAST_HOPE = 0.2
"""A bid that is made less often than this would be a bid in order to lose."""


class CallEvaluator:
    """Values the calls of one turn in the auction, and counts the `work` that it takes."""

    def __init__(self, view: View, payoffs: Payoffs) -> None:
        self._rules, self._payoffs = view.state.rules, payoffs
        self._now = AuctionNode(view.state, view.state.hand.auction)
        self._leader = view.state.hand.first_leader
        self._own = Worth(mask_of(view.cards))
        self._worths: dict[Deal, list[Worth]] = {}
        self._taken: dict[tuple[Deal, int, Suit | Misere | None], int] = {}
        self._endings: dict[AuctionNode, Ending | None] = {}
        self.work = 0

    def candidates(self, usual: Move) -> list[Move]:
        """The calls worth trying, the usual one first."""
        now, own = self._now, self._own
        reach = REACH[self._rules.game] / (2 if now.partner_stands else 1)
        remoteness = {
            bid: abs(shortfall) + 0.3 * index
            for strain in now.strains
            for index, bid in enumerate(strain.bids)
            if (shortfall := strain.bar(index) - own[strain.measure]) < reach
            and now.is_sound(bid, own.plain)
            and self._is_natural(bid)
        }
        bids = sorted(remoteness, key=remoteness.__getitem__)[:MOST_BIDS]
        return list(dict.fromkeys([usual, *([PASS] if now.may_pass() else []), *bids]))

    def without_hopeless(self, moves: list[Move], deals: Sequence[Deal]) -> list[Move]:
        """Without the bids that stand no fair chance, however well a failure might score."""
        hopeful = [m for m in moves if not isinstance(m, Bid) or self._hope(m, deals) >= LEAST_HOPE]
        return hopeful or moves[:1]

    def value(self, move: Move, deal: Deal) -> float:
        """What a call would be worth to this side, were the deal real."""
        assert isinstance(move, Call)
        worths = self._worths.get(deal)
        if worths is None:
            worths = self._worths[deal] = [Worth(cards) for cards in deal[:SEATS]]
            worths[self._now.seat] = self._own
            self.work += 6
        node = self._now.after(move)
        while not node.is_over:
            node = node.after(node.choose(worths[node.seat]))
            self.work += 1
        if node not in self._endings:
            self._endings[node] = self._ending(node)
        self.work += 1
        if (ending := self._endings[node]) is None:
            return self._payoffs.thrown_in
        contract, payoffs = ending
        return payoffs[self._play(contract, deal) if contract else self._play_all_pass(deal)]

    def forget(self) -> None:
        """Let `explain` speak only of the deals tried from now on."""
        self._worths.clear()

    def explain(self, move: Move, rival: Move) -> str:
        """Why `move` was preferred to `rival`, in a line."""
        bid = move if isinstance(move, Bid) else rival
        assert isinstance(bid, Bid)
        # A share of the deals is enough for a figure, and the bid may be unplayed on many.
        deals = list(islice(self._worths, 24 + len(self._worths) // 4))
        if not deals:
            return "No bid stands a fair chance."
        share = self._hope(bid, deals)
        hope = f"is made in {share:.0%} of likely deals"
        if move == PASS:
            joint = "though" if share > 0.5 else "as"
            return Text.of("Passing does better, {} {} {}.", joint, bid, hope)
        if rival == PASS and self._now.must_stop:
            return Text.of("Their bid would win the match, and {} {}.", bid, hope)
        if rival == PASS and self._now.must_speak:
            return Text.of("You must bid to score in defence, and {} {}.", bid, hope)
        first = bid.name.capitalize() if isinstance(bid, Misere) else bid
        other = rival if isinstance(rival, Bid) else "a pass"
        return Text.of("{} {}, and does better than {}.", first, hope, other)

    def _is_natural(self, bid: Bid) -> bool:
        """Partner will believe a bid, so a new suit must be a real one."""
        if not isinstance(bid, TrickBid) or bid.trump is None or self._now.is_raise(bid):
            return True
        masks = masks_for_trump(self._rules, bid.trump)
        return (masks.arrange(self._own.plain) & masks.trumps).bit_count() >= SUIT_LENGTH

    def _hope(self, bid: Bid, deals: Sequence[Deal]) -> float:
        """How often this seat would make a bid, if left to play it."""
        contract = Contract(self._now.seat, bid)
        made = sum(is_made(self._rules, bid, self._play(contract, deal)) for deal in deals)
        return made / len(deals)

    def _ending(self, node: AuctionNode) -> Ending | None:
        """A finished auction's contract with its payoffs, or None if the hand is thrown in."""
        self.work += 40  # For the nodes that led here, too.
        contract = self._rules.contract_from(node.auction)
        if node.auction.standing is None and self._rules.plays_all_pass:
            return None, self._payoffs.at_all_pass(side_of(self._leader))
        if contract is None:
            return None
        return contract, self._payoffs.under(contract, node.auction.has_bid(1 - contract.side))

    def _play(self, contract: Contract, deal: Deal) -> int:
        """What the bidders take. The play ignores the height of a bid, so one serves all."""
        declarer, bid = contract.declarer, contract.bid
        if (key := (deal, declarer, _kind_of_play(bid))) not in self._taken:
            plain = deal[declarer] | deal[REST]
            masks = self._masks(bid, plain)
            hands = [masks.arrange(cards) for cards in deal[:SEATS]]
            hands[declarer] = masks.arrange(plain)
            discard = kitty.usual_discard(masks, hands[declarer]) if masks.kitty_size else 0
            hands[declarer] ^= discard
            position = SearchPosition(masks, declarer, hands, discard)
            self._taken[key] = heuristics.play_out(position, bid == OPEN_MISERE)
            self.work += 8 + SEATS * masks.tricks
        return self._taken[key]

    def _play_all_pass(self, deal: Deal) -> int:
        """What the side that leads takes."""
        masks = masks_for_trump(self._rules, None)
        self.work += SEATS * masks.tricks
        hands = [masks.arrange(cards) for cards in deal[:SEATS]]
        return heuristics.play_out(SearchPosition(masks, self._leader, hands))

    def _masks(self, bid: Bid, plain: int) -> ContractMasks:
        if ranking := self._rules.ranking_for(bid):
            return contract_masks(self._rules, ranking, isinstance(bid, Misere))
        return masks_for_trump(self._rules, appraisal.best_trump(self._rules, plain))


def _kind_of_play(bid: Bid) -> Suit | Misere | None:
    """What two bids of one game share if they are played alike."""
    if isinstance(bid, TrickBid):
        return bid.trump
    return bid if isinstance(bid, Misere) else None
