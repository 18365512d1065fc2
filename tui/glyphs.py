"""Cards and bids as the screen writes them: `J♦`, `7♥`."""

from client import parts_of, suit_of
from engine import RANK_NAMES, Card, Suit, TrickBid

GLYPHS = dict(zip(Suit, "♠♣♦♥", strict=True))


def rank_of(card: Card) -> str:
    return RANK_NAMES.get(card.rank, "JK")


def glyph_of(card: Card) -> str:
    return GLYPHS[card.suit] if card.suit else "★"


def drawn(text: object) -> str:
    """Many fonts draw a suit wide, so no punctuation ever touches one."""
    parts, line = parts_of(text), ""
    for at, part in enumerate(parts):
        if isinstance(part, Card):
            line += rank_of(part) + glyph_of(part) if part.suit else "joker"
        elif isinstance(part, TrickBid):
            line += f"{part.tricks}{GLYPHS[part.trump]}" if part.trump else part.name
        elif not (at and suit_of(parts[at - 1]) and part[0] in ".,:;?"):
            line += part
        elif part[0] == "," or parts[at:] == ["."]:
            line += part[1:]
        else:
            line += f" {part}"
    return line
