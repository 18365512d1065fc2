"""The house rules of 500, each with what its values mean, and the presets."""

from engine.cards import Suit
from engine.moves import TrickBid
from engine.options import choice, switch
from engine.words import Text

_AUSTRALIAN = {
    "play-out": "on",
    "defenders-score": "on",
    "slam": "on",
    "win": "by-bid",
    "misere": "after-seven",
    "open-misere": "on",
    "joker": "names-suit",
}
_AMERICAN = _AUSTRALIAN | {
    "misere": "any-time",
    "joker": "leads-freely",
    "auction": "one-round",
    "six": "inkle",
    "deck": "45",
}
PRESETS = {"standard": {}, "australian": _AUSTRALIAN, "american": _AMERICAN}

MISERE_PLACES = {
    "250": (250, TrickBid(7, None), TrickBid(8, Suit.SPADES)),
    "250-above-8S": (250, TrickBid(8, Suit.SPADES), TrickBid(8, Suit.CLUBS)),
    "230": (230, TrickBid(7, None), TrickBid(8, Suit.SPADES)),
    "210": (210, TrickBid(7, Suit.HEARTS), TrickBid(7, None)),
}
"""What plain misère is worth, and the bids just below and just above it."""

PLAY_OUT = switch(
    off="Play stops as soon as the bid is made or can no longer be made.",
    on="All ten tricks are played, unless a misère is lost first.",
)
DEFENDERS_SCORE = switch(
    off="Defenders score nothing for their tricks.",
    on="Defenders add 10 for each trick they take, except against misère.",
    needs=("play-out", "on"),
)
SLAM = switch(
    off="Tricks beyond the bid score nothing.",
    on="All ten tricks on a bid worth under 250 score 250; other extra tricks score nothing.",
    needs=("play-out", "on"),
)
WIN = choice(
    {
        "total": "Any team that reaches the target wins; if both do, the bidders win.",
        "by-bid": "The target, or more, wins only for a team that has just made its bid.",
    }
)
MISERE = choice(
    {
        "off": "There is no plain misère.",
        "after-seven": "Misère (lose every trick, alone) may be bid only over a bid of seven.",
        "any-time": "Misère (lose every trick, alone) may be bid with no earlier bid.",
    },
    needs=("joker", "names-suit", "leads-freely"),
)
OPEN_MISERE = switch(
    off="There is no open misère.",
    on=Text.of(
        "Open misère (lose every trick, alone, with your cards face up after the first) "
        "is worth 500, ranks between {} and {}, and needs no earlier bid.",
        TrickBid(10, Suit.DIAMONDS),
        TrickBid(10, Suit.HEARTS),
    ),
    needs=("joker", "names-suit", "leads-freely"),
)
_NAMED = "Without trumps, a declarer who holds the joker may name its suit before the first lead. "
JOKER = choice(
    {
        "only-trump": "At no-trump the joker is the only trump, and always wins: play it when "
        "you cannot follow suit, or lead it and the others play anything.",
        "names-suit": f"{_NAMED}Otherwise it wins any trick: lead it naming a suit not yet "
        "led, or play it when you cannot follow suit.",
        "leads-freely": f"{_NAMED}Otherwise it wins any trick: lead it at any time, naming any "
        "suit, or play it when you cannot follow suit.",
    }
)
NO_TRUMP_NEEDS_JOKER = switch(
    off="Anyone may bid no-trump.",
    on="To bid no-trump you must show the joker.",
)
MUST_BEAT = switch(
    off="You never have to beat the trick.",
    on="If you can follow suit with a card that tops the trick, you must, except at misère.",
)
AUCTION = choice(
    {
        "until-passed": "The auction goes round until one player has bid "
        "and the other three have passed.",
        "one-round": "Each player calls only once.",
        "re-entry": "A player who has passed may bid later. "
        "The auction ends when three passes in a row follow a bid.",
    }
)
SIX = choice(
    {
        "contract": "A bid of six is a contract like any other.",
        "inkle": "A bid of six is only a signal: just the first two players may make one, "
        "and if nobody bids higher the hand is thrown in.",
    }
)
DECK = choice(
    {
        "43": "There are 43 cards, and the kitty and the discard are three.",
        "45": "The black fours are added, and the kitty and the discard are five cards.",
    }
)
ALL_PASS = choice(
    {
        "throw-in": "If all four pass, the hand is thrown in.",
        "no-trump": "If all four pass, the hand is played at no-trump with no declarer, "
        "and each team adds 10 a trick.",
    }
)
MISERE_WORTH = choice(
    {
        setting: Text.of("Plain misère is worth {}, and ranks between {} and {}.", *place)
        for setting, place in MISERE_PLACES.items()
    }
)
SET = choice(
    {
        "subtract": "Bidders who fail subtract the value of their bid.",
        "to-defenders": "Bidders who fail lose nothing, "
        "and the defenders add the value of the bid.",
    }
)
DEFENCE_CAP = switch(
    off="Points for tricks can lift a team to any total.",
    on="Points for tricks cannot lift a team above the target less 10. "
    "A team already there gains none, and loses none.",
    needs=("defenders-score", "on"),
)
