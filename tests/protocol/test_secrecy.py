"""Nobody learns a card that the rules hide from them, under any rules.

No test can show that ElGamal hides; that rests on the decisional Diffie-Hellman assumption. These
show that the protocol gives an eavesdropper nothing to get round it with.
"""

from contextlib import suppress
from itertools import combinations

import pytest

from engine import (
    GAMES,
    Choice,
    ClaimRest,
    IllegalMove,
    Misere,
    NameJoker,
    Pass,
    Phase,
    Play,
    TrickBid,
    choose_rules,
    parse_card,
)
from protocol import CHOSEN, Kind, Opened, write_transcript
from protocol.checks import check_payload
from protocol.codec import points_in
from protocol.elgamal import card_point, flattened
from protocol.errors import Violation
from protocol.payloads import PAYLOADS, Reveal
from tests.protocol.scripted_hands import REAL, first, just_before, scripted_hand
from tests.support.match import Match
from tests.support.stand_in import STAND_IN


def payloads(records):
    return [PAYLOADS[r.content.kind].decode(r.content.payload) for r in records[1:]]


def readable(referee, colluders=()):
    """The cards that these seats can find in the log, with their keys pooled.

    They look for names and card points. Then they take each card of the final deck and of a
    discard, strip it with every choice of their keys, and try every published point as the share
    that is missing.
    """
    position, log = referee.position, payloads(referee.records)
    group, cards = position.group, position.terms.rules.cards
    published = {group.identity, *points_in(tuple(log))}
    keys = [seat.secret(position) for seat in colluders]
    sums = {sum(some) for n in range(len(keys) + 1) for some in combinations(keys, n)}
    piles = [c for pile in position.dealing.piles for c in (*pile.held, *pile.hidden)]
    ciphers = {*position.dealing.deck, *position.dealing.peeled, *piles}
    stripped = {cipher.decrypt(group, x) for cipher in ciphers for x in sums}
    by_all = {cipher.decrypt(group, sum(keys)) for cipher in position.dealing.deck}

    lists = ("openings", "held", "hidden")
    named = {o.card for payload in log for each in lists for o in getattr(payload, each, ())}
    moves = [getattr(payload, "move", "bid") for payload in log]
    named |= {word for move in moves if not move.startswith("bid") for word in move.split()}
    data = write_transcript(referee.records)
    return {
        card
        for card, m in ((card, card_point(group, card)) for card in cards)
        if str(card) in named
        or m in data
        or m in stripped
        or any(group.sub(point, m) in published for point in by_all)
    }


def known_to(seats, position):
    """What the rules let these seats know."""
    hand = position.state.hand
    known = hand.played | {card for _, card in hand.shown}
    return known.union(*(v.cards | v.discarded for v in (seat.view(position) for seat in seats)))


def milestones(group):
    """After the deal, with the kitty taken, after the discard, and with the hand just decided."""
    moments = scripted_hand("hearts", group)
    hide = next(i for i, m in enumerate(moments) if m.position.due.kind is Kind.HIDE)
    return [first(Kind.MOVE, group=group), *moments[hide : hide + 2], first(Kind.OPEN, group=group)]


def test_until_the_hand_is_opened_the_log_shows_only_the_cards_played_ed25519():
    for moment in milestones(REAL):
        assert readable(moment.referee()) == moment.position.state.hand.played


@pytest.mark.parametrize("honest", range(4))
def test_three_colluders_read_neither_the_fourth_hand_nor_the_kitty_ed25519(honest):
    for moment in milestones(REAL)[::3]:
        colluders = [seat for seat in moment.seats if seat.number != honest]
        found = readable(moment.referee(), colluders)
        assert found == known_to(colluders, moment.position)
        assert found.isdisjoint(moment.seats[honest].view(moment.position).cards)
    assert len(readable(milestones(REAL)[0].referee(), colluders)) == 30


def test_the_eavesdropper_does_read_a_card_once_it_can_be_read():
    moment = first(Kind.MOVE)
    assert readable(moment.referee(), moment.seats) == moment.position.terms.rules.card_set


def test_no_secret_of_a_hand_in_play_is_in_the_transcript():
    moment = first(Kind.OPEN)
    data = write_transcript(moment.referee().records)
    assert not any(seat._seed in data for seat in moment.seats)
    real = first(Kind.OPEN, group=REAL)  # In the stand-in, a key is its own secret.
    before, after = (
        write_transcript(m.referee().records) for m in (real, scripted_hand("hearts", REAL)[-1])
    )
    for seat in real.seats:
        x = seat.secret(real.position).to_bytes(32, "little")
        assert x not in before and x in after


def test_an_opened_key_is_of_no_use_in_any_other_hand():
    match = Match(group=STAND_IN).play(lambda position: position.state.number == 4)
    reveals = [p for p in payloads(match.referee.records) if isinstance(p, Reveal)]
    assert len({r.key for r in reveals}) == len({r.coin for r in reveals}) == len(reveals) >= 8


def test_nothing_links_the_cards_after_a_discard_to_those_before_ed25519():
    _, before, after, _ = milestones(REAL)
    declarer = before.seat.number
    old, pile = before.position.dealing.piles[declarer].held, after.position.dealing.piles[declarer]
    new = pile.held + pile.hidden
    assert set(flattened(old)).isdisjoint(flattened(new))
    # A mask used twice, or one that is published, would pair an old card with a new one.
    masks = [REAL.sub(n.a, o.a) for n in new for o in old]
    assert len(set(masks)) == 13 * 13
    assert set(masks).isdisjoint(points_in(tuple(payloads(after.referee().records))))


# House rules


def daring(view, rng):
    """Random play that favours misère, no-trump and the joker."""
    legal = view.legal_moves
    rare = [m for m in legal if isinstance(m, Misere | NameJoker) or getattr(m, "names", None)]
    rare += [m for m in legal if m in (TrickBid(7, None), TrickBid(8, None))]
    if rare and rng.random() < 0.6:
        return rng.choice(rare)
    if view.state.hand.phase is Phase.AUCTION:
        return Pass() if Pass() in legal and rng.random() < 0.6 else rng.choice(legal[:8])
    return rng.choice(legal)


def check_plays_are_provable_exactly_if_legal(seat, position):
    view = seat.view(position)
    for move in map(Play, view.cards):
        with suppress(IllegalMove):  # Ruled out on public grounds, with nothing to prove.
            payload, holds = seat._move(position, move), False
            with suppress(Violation):
                check_payload(position, payload)
                holds = True
            assert holds == (view.objection(move) is None)


def play_a_hand(rules, seed):
    """Play a hand, checking that each seat knows what it should and no more. Returns it opened."""
    match, views = Match(rules, group=STAND_IN, seed=seed, choose=daring), []
    while (position := match.position).due.kind is not Kind.OPEN:
        if position.due.kind in CHOSEN:
            views.append([seat.view(position) for seat in match.seats])
        if position.state.hand.trick:
            check_plays_are_provable_exactly_if_legal(match.seats[position.due.seat], position)
        match.step()

    contract = position.state.hand.contract
    sitting_out = position.state.hand.sitting_out
    honest = sitting_out if sitting_out is not None else contract.declarer if contract else 0
    colluders = [seat for seat in match.seats if seat.number != honest]
    assert readable(match.referee, colluders) == known_to(colluders, position)

    match.play(lambda position: position.due.kind is not Kind.OPEN)
    hand = next(h.hand for h in match.happenings if isinstance(h, Opened))
    assert views == [[step.view(seat) for seat in range(4)] for step in hand.history()][:-1]
    return hand


HOUSE_RULES = [
    (game, key, value)
    for game, kind in GAMES.items()
    for key, option in kind.options().items()
    if isinstance(option, Choice)
    for value in list(option.meanings)[1:]
]


@pytest.mark.parametrize(("game", "key", "value"), HOUSE_RULES)
def test_cards_stay_hidden_and_plays_are_proved_under_each_house_rule(game, key, value):
    hand = play_a_hand(choose_rules(game, options=[(key, value)]), seed=f"{key}={value}")
    assert hand.state.hand.phase is Phase.OVER


@pytest.mark.long
def test_cards_stay_hidden_through_every_rare_turn_of_the_rules():
    rules = choose_rules("500", "american", [("no-trump-needs-joker", "on"), ("must-beat", "on")])
    wanted = {
        "misère": lambda h: Misere() in h.moves and h.state.hand.contract.bid == Misere(),
        "a hand face up": lambda h: len(h.state.hand.shown) >= 9,
        "the joker shown in the auction": lambda h: TrickBid(7, None) in h.moves,
        "the joker given a suit": lambda h: any(isinstance(m, NameJoker) for m in h.moves),
        "a joker that names a suit": lambda h: any(getattr(m, "names", None) for m in h.moves),
        "a discard of five": lambda h: len(h.discarded) == 5,
    }
    for seed in range(40):
        hand = play_a_hand(rules, seed)
        wanted = {what: came for what, came in wanted.items() if not came(hand)}
        if not wanted:
            return
    raise AssertionError(f"never came about: {list(wanted)}")


def test_an_open_misere_shows_the_declarers_cards_and_not_the_discard_or_the_partners():
    moments = scripted_hand("open-misere")
    i = next(i for i, m in enumerate(moments) if m.position.due.kind is Kind.EXPOSE)
    before, after = moments[i : i + 2]
    played, declarer = before.position.state.hand.played, before.seat.view(before.position)
    assert readable(before.referee()) == played and len(played) == 3
    assert readable(after.referee()) == played | declarer.cards


# Claims, concessions and take-backs


def shown_by(moment, entry):
    """The cards that an entry lets a watcher read. The other three seats must learn no more."""
    old, new = moment.referee(), moment.referee()
    new.accept(entry)
    others = [seat for seat in moment.seats if seat is not moment.seat]
    shown = readable(new) - readable(old)
    assert readable(new, others) - readable(old, others) == shown
    return shown


in_both_groups = pytest.mark.parametrize(
    "group", [STAND_IN, pytest.param(REAL, marks=pytest.mark.long)], ids=["stand_in", "ed25519"]
)


@in_both_groups
def test_a_claim_shows_the_hand_and_a_discard_that_the_score_depends_on(group):
    moment = just_before(Kind.CLAIM, "claimed", group)
    view = moment.seat.view(moment.position)
    assert shown_by(moment, moment.entry) == view.cards | view.discarded and view.discarded


@in_both_groups
def test_a_claim_keeps_hidden_a_discard_that_the_score_does_not_depend_on(group):
    views = ((m, m.seat.view(m.position)) for m in scripted_hand("hearts", group) if m.move)
    moment, view = next((m, view) for m, view in views if not view.objection(ClaimRest()))
    assert shown_by(moment, moment.seat.entry(moment.position, ClaimRest())) == view.cards
    assert view.discarded


def test_a_concession_shows_nothing():
    moment = just_before(Kind.CONCEDE, "conceded")
    assert shown_by(moment, moment.entry) == set()


def test_a_card_that_is_taken_back_stays_known_and_no_other_is_shown():
    moment, card = just_before(Kind.TAKE_BACK, "claimed"), parse_card("7H")
    referee = moment.referee()
    referee.accept(moment.entry)
    assert card in moment.seats[referee.position.due.seat].view(referee.position).cards
    assert readable(referee) == referee.position.state.hand.played | {card}
