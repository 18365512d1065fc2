"""The part of the catalogue of cheats that concerns claiming the rest."""

from dataclasses import replace

from engine import ClaimRest, Phase, parse_card
from protocol import Kind
from protocol.payloads import ProvedClaim, ProvedMove
from tests.protocol.cheating_seat import cheat, signed
from tests.protocol.cheats_in_play import FORBIDDEN, NOT_HELD

NOT_ALL_HELD, NOT_ALL_HIDDEN = "every card that they hold", "every card that they laid away"


def opened(seat, position, context=None, with_discard=True):
    """True openings of all that the seat holds, whether or not it may claim."""
    pile, context = position.dealing.piles[seat.number], context or position.context_for(Kind.CLAIM)
    groups = (pile.held, pile.hidden if with_discard else ())
    return ProvedClaim(*(seat._openings(position, context, each) for each in groups))


def _may_claim(seat, position):
    return seat.view(position).objection(ClaimRest()) is None


def _showing_all(name, script, when, reason=FORBIDDEN, due=Kind.MOVE, with_discard=False):
    """Register a claim whose every proof holds."""

    @cheat(name, due, reason, needs="a hand that cannot claim", script=script)
    def _(seat, position, move):
        if not when(seat, position, position.state.hand):
            return None
        claim = opened(seat, position, with_discard=with_discard)
        return signed(seat, position, claim, kind=Kind.CLAIM)


def _is_on_lead(seat, position, hand):
    return hand.phase is Phase.PLAY and not hand.trick


def _could_claim(seat, position, hand):
    return _may_claim(seat, position)


def _always(*_):
    return True


_showing_all("claim-false", "hearts", _is_on_lead)
_showing_all("claim-in-the-auction", "claimed", _always)
_showing_all("claim-for-a-discard", "claimed", _always, due=Kind.HIDE)
_showing_all("claim-before-trump-is-named", "claimed", _is_on_lead, with_discard=True)
_showing_all("claim-in-mid-trick", "claimed", lambda seat, position, hand: hand.trick)
_showing_all("claim-at-misere", "open-misere", _is_on_lead)
_showing_all("claim-withholds-the-discard", "claimed", _could_claim)
_showing_all("claim-shows-a-needless-discard", "hearts", _could_claim, with_discard=True)
_showing_all("claim-for-a-share", "claimed", _always, "their share was due", Kind.SHARE)
_showing_all("claim-in-version-1", "version-1", _could_claim, "move was due", with_discard=True)


def _spoiling(name, reason, spoil):
    """Register a change to a claim that would be sound, and that shows a discard."""

    @cheat(name, Kind.MOVE, reason, needs="a claim in 200 with a kitty", script="claimed")
    def _(seat, position, move):
        if not _may_claim(seat, position):
            return None
        return signed(seat, position, spoil(opened(seat, position)), kind=Kind.CLAIM)


def _held(name, reason, spoil):
    _spoiling(name, reason, lambda claim: replace(claim, held=spoil(claim.held)))


def _hidden(name, reason, spoil):
    _spoiling(name, reason, lambda claim: replace(claim, hidden=spoil(claim.hidden)))


def _calling(true, false):
    return lambda shown: tuple(replace(o, card=false) if o.card == true else o for o in shown)


_held("claim-leaves-out-a-card", NOT_ALL_HELD, lambda shown: shown[:-1])
_held("claim-repeats-a-card", NOT_ALL_HELD, lambda shown: (*shown[:-1], shown[0]))
_held("claim-out-of-order", NOT_ALL_HELD, lambda shown: shown[::-1])
_held("claim-lies-about-a-card", NOT_HELD, _calling("KS", "AC"))
_held("claim-invents-a-card", "not in the deck", _calling("KS", "JK"))
_hidden("claim-leaves-out-a-discard", NOT_ALL_HIDDEN, lambda shown: shown[:-1])
_hidden("claim-repeats-a-discard", NOT_ALL_HIDDEN, lambda shown: (*shown[:-1], shown[0]))
_hidden("claim-lies-about-the-discard", NOT_HELD, _calling("10D", "9D"))
_spoiling(
    "claim-passes-held-cards-off-as-the-discard", NOT_HELD, lambda c: replace(c, hidden=c.held[:4])
)


def _replaying(source, changes):
    name = f"claim-proof-from-another-{source}"

    @cheat(name, Kind.MOVE, NOT_HELD, needs="a claim", script="claimed")
    def _(seat, position, move):
        if not _may_claim(seat, position):
            return None
        context = replace(position.context_for(Kind.CLAIM), **changes(position))
        return signed(seat, position, opened(seat, position, context), kind=Kind.CLAIM)


_replaying("kind", lambda position: {"kind": Kind.MOVE})
_replaying("hand", lambda position: {"previous": position.dealing.anchor})


@cheat("claim-as-a-move", Kind.MOVE, "not a move", needs="a claim", script="hearts")
def _(seat, position, move):
    if not _may_claim(seat, position):
        return None
    shown = opened(seat, position, position.context).held
    return ProvedMove("claim", tuple(sorted(shown, key=lambda o: parse_card(o.card))), None)
