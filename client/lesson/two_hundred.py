"""The lesson in 200: spades are trumps, and the points go to whoever is winning the trick."""

from client.lesson.script import WHAT_NEXT, Script, Step
from engine import TwoHundred

_HANDS = (
    "AS KS QS 9S 10H 8H 7H 9C 5C",
    "10S 8S QH 9H 10C 7C QD JD 7D",
    "5S AH KH KC QC JC 10D 8D 5D",
    "JS 7S JH 5H AC 8C AD KD 9D",
)
_TOP_TRUMPS = "AS KS QS"
_TRUMPS = f"9S {_TOP_TRUMPS}"
_WINNERS = f"8H 7H {_TRUMPS}"
_WINNERS_FIRST = (
    "The {5C} cannot win by itself, and someone else would have the lead. Take your sure tricks "
    "first, so that Partner can put points on them."
)

_AUCTION = (
    Step(
        "This is a lesson with prepared cards, not a match. You and Partner, opposite, play "
        "against West and East. A trick is one card from each player, and a hand has nine."
    ),
    Step(
        "What counts is the cards in the tricks that you win. An ace or a ten is worth 10 points, "
        "a five is worth 5, and the rest nothing. That makes 100 points in a hand."
    ),
    Step(
        "First comes the auction. A bid promises points for your team: East promises 50. The "
        "highest bidder picks trumps, the suit that beats all others. You have good spades.",
        before="50",
        task="Bid a little more than East",
        accepts="55 60",
        mistakes={
            "pass": "A pass is final, and would leave East to pick trumps. With the three best "
            "spades, and no diamonds to lose, you can promise 55.",
        },
        otherwise="You might take that many. But you score the points that you take, not those "
        "you bid, so a higher bid only adds risk. 55 is enough to beat East.",
    ),
    Step(
        "The others pass, so you pick trumps. Choose a suit that is long and has high cards, so "
        "that the others run out of it before you do.",
        before="pass pass pass",
        task="Name trump",
        accepts="spades",
        mistakes={
            _TRUMPS: "The right suit, and in a match, leading a spade would make them trumps. "
            "This once, name spades first.",
            "hearts": "Your hearts hold a ten, but the ace, king, queen and jack all beat it. "
            "Your spades are longer, and have the three highest cards.",
            "clubs diamonds": "The others hold nearly all of that suit, so they would have the "
            "trumps. You have four spades, with the three highest.",
        },
        otherwise="Careful: if you lead without naming trump, that card's suit becomes trumps. "
        "Name spades, your longest and strongest suit.",
    ),
)

_DRAWING_TRUMPS = (
    Step(
        "The bidder leads: plays first. The others must follow with the same suit if they can. "
        "They hold five trumps, which could spoil your team's aces. So pull those out first.",
        task="Lead a trump that cannot be beaten",
        accepts=_TOP_TRUMPS,
        mistakes={
            "9S": "The right idea, but the jack and the ten are still out, and both beat the "
            "nine. Nobody can beat your ace, king or queen.",
        },
        otherwise="That suit can wait. While the others hold trumps, they may trump your team's "
        "points. Lead a high spade, and each must give one up.",
    ),
    Step(
        "The highest card takes the trick with its points, and its player leads next. Everyone "
        "followed, so only two trumps are still out. This is called drawing trumps.",
        before="8S 5S 7S",
        task="Lead another high trump",
        accepts=_TOP_TRUMPS,
        mistakes={
            "9S": "The two that are out are the jack and the ten, and both beat the nine. Lead a "
            "higher spade, and you may catch that ten.",
        },
        otherwise="Not yet: two trumps are still out, and one is the ten, worth 10 points. Lead "
        "a high spade to catch it.",
    ),
    Step(
        "You caught the {10S} and no trumps are out. Partner had no spades, so could play "
        "anything, and chose the {10D} because you were winning. That is feeding points.",
        before="10S 10D JS",
    ),
)

_FEEDING = (
    Step(
        "Keep your last two trumps for tricks with points in them. You have no other sure winner, "
        "so lead a card that costs nothing, from your longest suit. Partner may win it.",
        task="Lead a low heart",
        accepts="7H 8H",
        mistakes={
            "10H": "The {10H} is worth 10 points, and four higher hearts are out. Keep it until "
            "you know that your team is winning the trick.",
            "5C": "The {5C} is your lowest card, but it is worth 5 points to whoever takes it. "
            "A small heart is worth nothing.",
            "9C": "That costs nothing now, but it leaves your {5C} alone, to fall to the next "
            "club. In hearts you have a small card to spare.",
        },
        otherwise="That would win, but the other team would put no points on it. Keep your trumps "
        "to capture an ace, and lead a small heart.",
    ),
    Step(
        "Partner wins with the king, and leads next. There were no points in that trick: it was "
        "worth only the lead.",
        before="9H KH JH",
    ),
    Step(
        "Partner leads the {AH} and nothing can beat it, for no trumps are out. You hold hearts, "
        "so you must follow suit. Whatever you add to this trick goes to your own team.",
        before="AH 5H",
        task="Feed Partner some points",
        accepts="10H",
        otherwise="That adds nothing, and your ten might fall to the queen later. Partner's trick "
        "is safe, so give it the {10H} and bank 10 points.",
    ),
    Step(
        "An ace, a ten and a five: 25 points in one trick. When Partner is sure to win, feed it "
        "your tens and fives.",
        before="QH",
    ),
    Step(
        "Partner leads a club, but this time East's ace is winning. You hold clubs, so you must "
        "follow suit: you may not play a trump. Give the other team as little as you can.",
        before="QC AC",
        task="Follow suit",
        accepts="9C",
        otherwise="The five is your lowest club, but it is worth 5 points, and East would take "
        "them. The {9C} is worth nothing.",
    ),
    Step(
        "West knows about feeding too, and adds the ten: 20 points to them. You kept your five.",
        before="10C",
    ),
    Step(
        "East leads the {AD} and hopes for 10 more. But you have no diamonds, so you may play any "
        "card, and the smallest trump beats the highest diamond.",
        before="AD",
        task="Win the trick",
        accepts=_TRUMPS,
        otherwise="A card of another suit never wins unless it is a trump, so East would keep "
        "that ace. Play a spade: this is called trumping in.",
    ),
)

_THE_REST = (
    Step(
        "That is trumping in, and the ace is yours. Now you hold the last trump, and the last "
        "heart too. Small as it is, a card that nobody can follow or trump wins.",
        before="7D 8D",
        task="Lead a winner",
        accepts=_WINNERS,
        otherwise=_WINNERS_FIRST,
    ),
    Step(
        "Partner feeds you the {5D} as well. Your bid is safe, but play on: every point that you "
        "take is scored.",
        before="JD 5D 9D",
        task="Lead your other winner",
        accepts=_WINNERS,
        otherwise=_WINNERS_FIRST,
    ),
    Step(
        "One trick is left, with the last 5 points in it. The ace of clubs has gone, so it "
        "depends on who kept the king.",
        before="QD JC KD",
        task="Lead your last card",
        accepts="5C",
    ),
    Step("Partner did, so the five that you saved comes home. Well played.", before="7C KC 8C"),
    Step(
        "You made your bid, so your team scores all 80 points that it took, and they score their "
        "20. Bidders who fall short lose points instead. The first team to reach 200 wins."
    ),
)

SCRIPT = Script(
    TwoHundred(), _HANDS, (*_AUCTION, *_DRAWING_TRUMPS, *_FEEDING, *_THE_REST, WHAT_NEXT)
)
