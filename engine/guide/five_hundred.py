"""500, explained to a newcomer."""

from collections.abc import Iterator

from engine.cards import Suit
from engine.five_hundred import TRICKS, TRUMPS, FiveHundred
from engine.guide import parts
from engine.guide.parts import ScoreCard, Section, if_changed
from engine.moves import Misere, TrickBid
from engine.words import Text


def sections(rules: FiveHundred) -> Iterator[Section]:
    yield Section(
        "The aim",
        (
            parts.SEATING,
            "A trick is one card from each player, and a hand has ten of them.",
            "One team promises to win so many, and chooses the trump suit, which beats the rest.",
        ),
    )
    yield Section(
        "The deal",
        (
            _deck(rules),
            parts.DEALING,
            "Everyone gets ten cards, in rounds of three, four and three.",
            f"After the first round, {rules.kitty_size} cards are put aside face down: the kitty.",
        ),
    )
    yield Section(
        "The auction",
        (
            "A bid is 6 to 10 tricks for your team, with a trump suit or at no-trump.",
            "More tricks beat fewer; then spades are lowest, "
            "followed by clubs, diamonds, hearts and no-trump.",
            *parts.CALLING,
            *[parts.FINAL_PASS] * (rules.auction != "re-entry"),
            rules.meaning("auction"),
            Text.of("A bid of {} ends the auction at once.", rules.ladder[-1]),
            rules.meaning("all-pass"),
            *if_changed(rules, "six", "no-trump-needs-joker"),
            parts.DECLARING,
            f"The declarer takes the kitty and discards any {rules.kitty_size} cards face down.",
        ),
    )
    yield Section(
        "Trumps",
        (
            "Trumps rank joker, jack of trumps (the right bower), the other jack of that colour "
            "(the left bower), A, K, Q, 10 and down.",
            "The joker and the left bower are trumps in every way, leading and following included.",
            "Other suits rank A, K, Q, J, 10 and down, as do all four at no-trump.",
        ),
    )
    yield Section("The joker at no-trump", tuple(_joker(rules)))
    yield Section(
        "The play",
        (
            *parts.FOLLOWING,
            rules.meaning("must-beat"),
            *parts.WINNING_A_TRICK,
            rules.meaning("play-out"),
        ),
    )
    if _miseres(rules):
        yield Section("Misère", tuple(_misere(rules)))
    if rules.plays_all_pass:
        yield Section("When all four pass", tuple(_all_pass(rules)))
    yield Section(
        "The score",
        (
            "A made bid adds its value on the score card.",
            rules.meaning("set"),
            rules.meaning("slam"),
            rules.meaning("defenders-score"),
            *if_changed(rules, "defence-cap"),
        ),
    )
    yield Section(parts.ENDING_EARLY, tuple(_ending_early(rules)))
    yield Section(
        "The match",
        (
            rules.meaning("target"),
            rules.meaning("win"),
            "A team that falls to the negative target loses.",
            *if_changed(rules, "hands"),
        ),
    )


def score_card(rules: FiveHundred) -> ScoreCard:
    return ScoreCard(
        columns=("Tricks", *(suit.plural.capitalize() for suit in Suit), "No-trump"),
        rows=tuple(
            (str(tricks), *(str(rules.value(TrickBid(tricks, trump))) for trump in TRUMPS))
            for tricks in TRICKS
        ),
        notes=tuple(
            f"{'Open misère' if bid.open else 'Misère'} is worth {rules.value(bid)}."
            for bid in _miseres(rules)
        ),
    )


def _deck(rules: FiveHundred) -> str:
    lowest = {card.suit: card.rank for card in rules.cards}
    black, red = lowest[Suit.SPADES], lowest[Suit.HEARTS]
    suits = f"every suit from the ace down to the {red}"
    if black != red:
        suits = f"the red suits from the ace down to the {red}, the black ones down to the {black}"
    return f"There are {len(rules.cards)} cards: {suits}, and one joker."


def _joker(rules: FiveHundred) -> Iterator[str]:
    yield rules.meaning("joker")
    if rules.joker != "only-trump":
        yield "The declarer names its suit by showing it, and it is then that suit's highest card."
        yield "The others must follow the suit that a led joker names."
    if rules.joker == "names-suit":
        yield "Once all four suits have been led, an unnamed joker may lead only the last trick."
    if not rules.no_trump_needs_joker:
        yield "Bidding no-trump without the joker is allowed, but unwise."


def _misere(rules: FiveHundred) -> Iterator[str]:
    if rules.misere != "off":
        yield from map(rules.meaning, ("misere", "misere-worth"))
    yield from if_changed(rules, "open-misere")
    yield "There are no trumps, and the declarer's partner sits out."
    yield "The declarer must lose all ten tricks, and play stops if the declarer wins one."
    if rules.joker == "leads-freely":
        yield "The joker behaves as at no-trump, and you need not play it when you cannot follow."
    else:
        yield (
            "The joker behaves as at no-trump, except that if you cannot follow suit "
            "you must play it, unless its suit has been named."
        )


def _all_pass(rules: FiveHundred) -> Iterator[str]:
    yield "The kitty is left alone, the dealer's left leads, and all ten tricks are played."
    if rules.joker != "only-trump":
        yield "Nobody names the joker's suit beforehand."
    yield "It counts as a scored hand, in which no bid is made."
    if rules.win == "total":
        yield "If both teams then stand at the target, the higher wins, and a tie plays on."
    yield "It can be claimed, conceded or forfeited like any other hand."


def _ending_early(rules: FiveHundred) -> Iterator[str]:
    yield "Once the auction is over, a hand can end early."
    yield from (*parts.CLAIMING, *parts.CONCEDING, parts.AS_PLAYED_OUT)
    if _miseres(rules):
        yield "At misère there is no claim, and the side that concedes simply loses the contract."
    yield from parts.LEAVING


def _miseres(rules: FiveHundred) -> list[Misere]:
    return [bid for bid in rules.ladder if isinstance(bid, Misere)]
