"""The matches behind the stored transcripts."""

from contextlib import suppress
from dataclasses import replace

from engine import Phase, Play, choose_rules
from protocol import (
    Cheating,
    Kind,
    Referee,
    TableOptions,
    write_transcript,
)
from protocol.terms import HandFate
from tests.protocol.scripted_hands import REAL, scripted_hand
from tests.support.cheats import CHEATS, CheatingSeat, twins
from tests.support.eventful import at_choice, moves
from tests.support.match import NAMES, Match
from tests.support.transcripts import catch, charter_of, in_trick, play_unproved


def one_hand(game, version=1):
    rules = choose_rules(game, options=[("hands", 1)])
    return Match(rules, group=REAL, seed=game, version=version)


def carried():
    """As far as the first move of seat 1, which a laptop carries, and for which a bot chooses."""
    played = one_hand("500", version=2)
    north, east, *rest = played.position.terms.members
    terms = replace(played.position.terms, members=(north, replace(east, carrier="Laptop"), *rest))
    played.referee = Referee(REAL)
    played.referee.accept(charter_of(terms, played.seats))
    position = played.play(lambda position: position.due == (1, Kind.MOVE)).position
    move = played.choose(played.seats[1].view(position), played.rng)
    played.referee.accept(played.seats[1].entry(position, move, by_bot=True))
    return played


def cheated_and_continued():
    """Seat 2 signs two commits in version 1, and the others go on in version 2 with a bot."""
    played = one_hand("200").play(lambda position: position.index == 2)
    one, other = twins(played.seats[2], played.position)
    played.referee.accept(one)
    names, runners = ("North", "East", "Robot", "West"), (None, None, 0, None)
    return catch(played, other).go_on(names, (0, 1, 3), runners)


def _continued_and_cheated():
    played = one_hand("200").play(lambda position: position.index == 8)
    names, runners = (*NAMES[:3], "Robot"), (None, None, None, 0)
    played.referee.accept(played.new_charter(names, (0, 1, 2), runners))
    played.seats[1] = CheatingSeat.instead_of(played.seats[1], CHEATS["revoke"])
    with suppress(Cheating):
        played.play()
    return played.transcript()


def conceded_and_forfeited():
    """A defender concedes, then a declarer, and then two people leave, in four hands.

    The first leaver's partner endorses the forfeit. The second's farewell decides the match.
    """
    rules = choose_rules("200", options=[("target", 1000), ("hands", 4), ("set-costs", "bid")])
    options = TableOptions(hints=False, take_backs=False, clock=30)
    played = Match(rules, group=REAL, seed="leaving", options=options)
    played.play(lambda position: position.state.hand.trick).concede()
    played.play(in_trick(2, 2))
    played.play(lambda position: position.due.seat == position.state.hand.declarer).concede()
    played.play(in_trick(3, 1)).forfeit(3)
    return played.play(in_trick(4, 1)).forfeit(1).play()


def _every_option_of_500():
    """All pass, and the hand is played. A bot takes a seat between hands. Then the first to pass
    comes back in with open misère."""
    options = (
        "target=1000 hands=2 play-out=on defenders-score=on slam=on win=by-bid misere=any-time "
        "open-misere=on joker=leads-freely no-trump-needs-joker=on must-beat=on auction=re-entry "
        "six=inkle deck=45 all-pass=no-trump misere-worth=210 set=to-defenders defence-cap=on"
    )
    played = _under("500", options)
    moves(played.play(at_choice(1)), "pass, pass, pass, pass")
    played.play(lambda position: position.state.number == 2)
    old, names, runners = played.seats, (*NAMES[:3], "Robot"), (None, None, None, 0)
    terms = played.new_charter(names, (0, 1, 2), runners).terms
    terms = replace(terms, continues=replace(terms.continues, hand=HandFate.NONE.value))
    played.referee.accept(charter_of(terms, played.seats, old[:3]))
    moves(played.play(at_choice(2)), "pass, bid 7S, pass, pass, bid open-misere, pass, pass, pass")
    played.choose = _ducking
    return played.play().transcript()


def _ducking(view, rng):
    """The declarer plays low and the others high, so that a misère lasts."""
    hand = view.state.hand
    if hand.phase is not Phase.PLAY:
        return rng.choice(view.legal_moves)
    plays = (move for move in view.legal_moves if isinstance(move, Play))
    pick = min if view.seat == hand.declarer else max
    return pick(plays, key=lambda play: hand.ranking.height(play.card))


def _other_options_of_200():
    """Those that no other transcript sets. In the second hand a card is played without proof."""
    played = _under("200", "no-trump=on dealer-must-bid=on least-bid=60 auction=one-round")
    moves(played.play(at_choice(1)), "bid 60, bid 65, pass, pass, trump NT").play(in_trick(2, 2))
    return catch(played, play_unproved(played)).transcript()


def _under(game, options):
    rules = choose_rules(game, options=[option.split("=") for option in options.split()])
    return Match(rules, group=REAL, seed="house rules")


TRANSCRIPTS = {
    "format-1/200": lambda: one_hand("200").play().transcript(),
    "format-1/500": lambda: one_hand("500").play().transcript(),
    "format-1/500-open-misere": lambda: write_transcript(
        scripted_hand("open-misere", REAL, 1)[-1].referee().records
    ),
    "format-1/200-continued-and-cheated": _continued_and_cheated,
    "format-2/500": lambda: carried().play().transcript(),
    "format-2/200-cheated-and-continued": lambda: cheated_and_continued().play().transcript(),
    "format-2/200-claimed": lambda: write_transcript(scripted_hand("claimed", REAL)[-1].records),
    "format-2/200-conceded-and-forfeited": lambda: conceded_and_forfeited().transcript(),
    "format-2/500-house-rules": _every_option_of_500,
    "format-2/200-house-rules-and-cheated": _other_options_of_200,
}
