"""The lesson in 500: seven hearts, with the left bower in the kitty."""

from client.lesson.script import WHAT_NEXT, Script, Step
from engine import FiveHundred

_HANDS = (
    "JK JH KH 9H 7H KD QD KS 7S 9C",
    "AH 8H 4H AD 9D 5D QS JS 10S 6C",
    "10H 5H 10D 7D 4D 9S 8S 6S 5S 8C",
    "QH 6H 8D 6D AS AC KC QC JC 10C",
)
_LOW_TRUMPS = "KH 9H 7H"
_WINNERS = f"KD QD KS {_LOW_TRUMPS}"
_KEEP_THE_BOWER = (
    "Well seen: the {JD} is a trump, and would win just as surely. Keep it for the third round, "
    "where it has something to show you. Lead a higher trump now."
)

_AUCTION = (
    Step(
        "This is a lesson with prepared cards, not a match. You and Partner, opposite, play "
        "against West and East. A trick is one card from each player, and a hand has ten."
    ),
    Step(
        "First comes the auction. A bid promises tricks for your team and picks a suit as trumps, "
        "which beat all other suits. East's {bid 6C} promises six, with clubs as trumps.",
        before="6C",
    ),
    Step(
        "You have four hearts and the joker, which is always the top trump. Count four tricks "
        "for those, one for your kings, and two for help from Partner and the spare cards.",
        task="Bid seven tricks, with hearts as trumps",
        accepts="7H",
        mistakes={
            "pass": "A pass is final, and would leave East to choose trumps. This hand is too "
            "good for that: bid {bid 7H} and make your long suit trumps.",
            "6H": "The right suit, and safe. But you score only what you bid: {bid 6H} pays 100 "
            "however many tricks you take, and {bid 7H} pays 200.",
            "8H 9H 10H": "The right suit, but you can count only seven tricks. Fall one short and "
            "you lose all that the bid is worth, so {bid 7H} is enough.",
            "6NT 7NT 8NT 9NT 10NT": "With no trumps you need aces, and you have none. Your "
            "strength is one long suit: bid {bid 7H} to make it trumps.",
        },
        otherwise="Trumps should be your longest suit, so that the others run out of them first. "
        "Yours is hearts: bid {bid 7H} instead.",
    ),
    Step(
        "The others pass, so hearts are trumps. The highest bidder also takes the three spare "
        "cards, called the kitty. It gave you two small clubs, and the {JD} as well.",
        before="pass pass pass",
    ),
    Step(
        "That jack is now a heart! The jack of trumps is called the right bower, and the other "
        "jack of its colour the left bower. Trumps run: joker, right, left, ace, king and down."
    ),
    Step(
        "Now put three cards away. Keep your trumps and your high cards. Best of all, empty a "
        "whole suit: when you have none of a suit, you may play a trump on it.",
        task="Discard three cards",
        accepts="9C 7C 5C",
        mistakes={
            "JD": "The {JD} looks like a diamond, but it is the left bower: a heart in this hand, "
            "and the third best card in the deck. Put away your three small clubs.",
            f"JK JH {_LOW_TRUMPS}": "Keep every trump: even the smallest beats the ace of another "
            "suit. Your three small clubs will never win a trick.",
            "KD QD KS": "Keep your kings and your queen, which can win once the aces are gone. "
            "Your three small clubs cannot, and clubs are East's suit.",
        },
        otherwise="The {7S} is small, but it guards your king: you can give it to the ace. Put "
        "away all three clubs, and you can trump East's suit at once.",
    ),
)

_DRAWING_TRUMPS = (
    Step(
        "The bidder leads: plays first. The others must follow with the same suit if they can. "
        "They hold seven trumps, which could spoil your kings. So pull those out first.",
        task="Lead a trump that cannot be beaten",
        accepts="JK JH",
        mistakes={
            "JD": _KEEP_THE_BOWER,
            _LOW_TRUMPS: "The right idea, but the {AH} is still out and would beat that. Start "
            "from the top: nothing beats the joker.",
        },
        otherwise="That suit can wait. While the others hold trumps, they may trump your good "
        "cards. Lead the joker, and each must give one up.",
    ),
    Step(
        "The highest card takes the trick, and its player leads next. Everyone had to follow with "
        "a heart, so only four trumps are still out. This is called drawing trumps.",
        before="4H 5H 6H",
        task="Lead your highest trump",
        accepts="JK JH",
        mistakes={
            "JD": _KEEP_THE_BOWER,
            _LOW_TRUMPS: "The {AH} is still out and would beat that. The joker and both bowers "
            "rank above it, so lead the highest that you have left.",
        },
        otherwise="Not yet: four trumps are still out, and any of them beats a king of another "
        "suit. Lead your highest trump.",
    ),
    Step(
        "Good players count trumps as they fall. Three more have gone, so just one trump is still "
        "out, and it is the {AH} itself. One card of yours can catch it.",
        before="8H 10H QH",
        task="Lead the card that beats the ace of trumps",
        accepts="JD",
        mistakes={
            _LOW_TRUMPS: "The ace would beat that. Your best heart does not look like one: it is "
            "the {JD} you found in the kitty, the left bower.",
        },
        otherwise="Only a higher trump beats the ace of trumps. You have one: the {JD} is the "
        "left bower, and leading it is leading a heart.",
    ),
    Step(
        "You led a heart, whatever is printed on it, so West had to follow with the ace. Partner "
        "and East had no hearts, and could play anything. Now no trumps are out.",
        before="AH 5S 10C",
    ),
)

_THE_REST = (
    Step(
        "Three tricks won and three trumps in hand make six. You need a seventh. Give one high "
        "diamond to the ace, and the other becomes the best diamond left.",
        task="Lead a diamond",
        accepts="KD QD",
        mistakes={
            _LOW_TRUMPS: "That would win, but it will win at any time. Keep your trumps to get "
            "the lead back, and drive out the {AD} while you still have them.",
        },
        otherwise="In spades you have only the king, and the ace may take it. In diamonds you "
        "have the king and the queen, and the ace can take only one of them.",
    ),
    Step(
        "West takes it with the ace, as you planned. You can afford to lose three tricks, and "
        "this one has made your other diamond a winner.",
        before="AD 4D 6D",
    ),
    Step(
        "West leads a spade, and East's ace is winning. You hold spades, so you must follow suit: "
        "you may not play a trump. When you cannot win, lose as little as you can.",
        before="QS 6S AS",
        task="Follow suit",
        accepts="7S",
        otherwise="The ace beats your king, so it would be wasted. Play the {7S} and your king "
        "will be the best spade left.",
    ),
    Step("East takes the trick and leads next. But the ace is gone, so your {KS} is a winner too."),
    Step(
        "East leads the {AC} and expects to win. But you put your clubs away, so you may play any "
        "card, and the smallest trump beats the highest club.",
        before="AC",
        task="Win the trick",
        accepts="7H 9H KH",
        otherwise="A card of another suit never wins, however high, unless it is a trump. Play "
        "a heart: this is called trumping in.",
    ),
    Step(
        "That is trumping in, and your fourth trick. No trumps are out and the aces are gone, so "
        "every card that you hold is a winner. You need three more.",
        before="6C 8C",
        task="Lead any card",
        accepts=_WINNERS,
    ),
    Step(
        "Five tricks. Had you not drawn trumps first, someone might now be trumping your winners.",
        before="* * *",
        task="Lead any card",
        accepts=_WINNERS,
    ),
    Step(
        "Six tricks. Any that Partner won would count too, for you bid as a team. One more.",
        before="* * *",
        task="Lead any card",
        accepts=_WINNERS,
    ),
    Step("Seven tricks: you have made your bid, so play stops here. Well played.", before="* * *"),
    Step(
        "Your team scores 200, the value of {bid 7H} on the score card. One trick short, and you "
        "would have lost 200 instead. Hands are dealt until a team reaches 500, or falls to -500."
    ),
)

SCRIPT = Script(FiveHundred(), _HANDS, (*_AUCTION, *_DRAWING_TRUMPS, *_THE_REST, WHAT_NEXT))
