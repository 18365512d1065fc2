"""Matches with take-backs, bots' moves and early ends, each made once. Do not play on them."""

from functools import cache

from engine import ClaimRest, parse_move
from protocol import CHOSEN, TableOptions
from tests.support.transcripts import in_trick, new_match

OPTIONS = TableOptions(hints=False, clock=30)


def at_choice(hand):
    return lambda position: position.state.number == hand and position.due.kind in CHOSEN


def moves(match, script):
    for move in script.split(", "):
        match.step(parse_move(move))
    return match


@cache
def eventful():
    """Five deals of 500 under `australian`, among Ann, Bo, Cy and Di.

    1. Two take-backs in the auction, the second past the first, and one of a card. A bot plays
       two cards, and a defender concedes in mid-trick.
    2. Cy claims.
    3. Cy, the declarer, leaves in trick 3, and Ann endorses the forfeit.
    4. Robin, a bot, has that seat. Di is replaced, so the hand is void.
    5. Hand 4 again, which ends the match.
    """
    match = new_match(hands=4, preset="australian", seed=2, options=OPTIONS).play(at_choice(1))
    first = match.position.due.seat
    moves(match, "bid 8H, pass, bid 9S").take_back((first + 2) % 4)
    moves(match, "pass").take_back(first)
    moves(match, "bid 6H, pass, pass, pass").play(in_trick(1, 2))
    last = match.position.dealing.moves[-1][0]
    match.take_back(last).step(by_bot=True).step(by_bot=True)
    while match.position.due.seat % 2 == first % 2:
        match.step()
    match.concede().play(at_choice(2))
    match.play(lambda position: match.may(ClaimRest) or position.state.number > 2)
    match.step(ClaimRest()).play(in_trick(3, 3))
    leaver = match.position.state.hand.declarer
    match.forfeit(leaver).play(in_trick(4, 2))
    terms = match.position.terms
    *staying, gone = terms.people
    names = [name if seat != gone else "Wren" for seat, name in enumerate(terms.names)]
    runners = [None if seat in staying else staying[0] for seat in range(4)]
    return match.go_on(names, staying, runners).play()


@cache
def decided_by_forfeit():
    """In trick 3 of the only hand Bo, the declarer, signs a farewell. Ann and Cy alone go on."""
    match = new_match("200", hands=1).play(in_trick(1, 3))
    leaver = match.position.state.hand.declarer
    return match.forfeit(leaver, [seat for seat in range(4) if seat % 2 != leaver % 2]).play()
