"""The guide to a first hand: one thing at a time, just as it comes up."""

from engine import Misere, Phase, Text, TrickBid, View, partner_of, side_of


def tip(view: View) -> str:
    """At most two lines of a narrow terminal."""
    hand, by_points = view.state.hand, view.state.rules.counts == "points"
    match hand.phase:
        case Phase.DEAL:
            return (
                "You and the player opposite are a team. "
                f"The first team to reach {view.state.rules.target} points wins the match."
            )
        case Phase.AUCTION if view.seat in hand.auction.passed:
            return "You have passed. The highest bidder sets the trump suit and leads first."
        case Phase.AUCTION if by_points:
            return (
                "Aces and tens are worth 10, fives 5. Bid what you and your partner, opposite, "
                "can win of those 100 points."
            )
        case Phase.AUCTION:
            return (
                f"Bid how many of the {view.state.rules.hand_size} tricks you and your partner, "
                "opposite, can win with your best suit as trumps, or pass."
            )
        case Phase.DISCARD if view.is_my_turn:
            return (
                "You won the auction, so the kitty's cards are yours. Throw away as many: "
                "keep trumps and aces, and empty a short suit."
            )
        case Phase.KITTY | Phase.DISCARD:
            return "The highest bidder picks up the spare cards, the kitty, and discards as many."
    return _in_play(view, by_points)


def _in_play(view: View, by_points: bool) -> str:
    hand = view.state.hand
    ranking, trick, contract = hand.ranking, hand.trick, hand.contract
    if hand.is_all_pass:
        return "All four passed, so there are no trumps, and every trick is worth 10 to its team."
    if contract is None or view.seat is None:
        return "Nobody wanted this hand, so it is dealt afresh."
    if ranking is None:
        return (
            "The highest bidder picks trumps, the suit that beats all others: a long one is best."
        )
    if isinstance(contract.bid, Misere):
        return "At misère the bidder plays alone and must lose every trick. So everyone plays low."
    if not hand.tricks:
        return (
            "A trick is one card from each player. Play the suit that was led if you can. "
            "The highest card of it wins, unless a trump is played."
        )
    if len(hand.tricks) == 1 and ranking.left_bower:
        top = "The top trumps are the joker, the jack of trumps, then the "
        return Text(top, ranking.left_bower, " which counts as a trump. It is sorted with them.")
    if len(hand.tricks) == 1 and by_points:
        return "Only aces, tens and fives score. A trick without them is worth just the next lead."
    if view.is_my_turn and trick:
        if trick.winner == partner_of(view.seat):
            thrift = (
                "If it will hold, add a ten or a five." if by_points else "Save your high cards."
            )
            return f"Your partner's card is marked, for it is winning so far. {thrift}"
        if trick.led and ranking.trump and not ranking.of_suit(trick.led, view.cards):
            return "You cannot follow suit, so any trump beats that suit. Or throw a low card away."
        return "The marked card is winning so far. Beat it if you can; if not, play your lowest."
    if view.is_my_turn:
        return (
            "You won the trick, so you lead. Bidders often lead trumps; defenders cash their aces."
        )
    bid = contract.bid
    goal = f"{bid.tricks} tricks" if isinstance(bid, TrickBid) else f"{bid.points} points"
    if side_of(view.seat) == contract.side:
        return f"Your team needs {goal}, or it loses points. The bottom corners keep count."
    return f"The other team needs {goal}. Stop them, and they lose points."
