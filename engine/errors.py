"""What the engine refuses. Every message is a sentence that a player can act on."""

from engine.words import Text


class EngineError(ValueError):
    """The engine refused something that it was given."""

    @property
    def text(self) -> Text:
        """The message, with its cards, bids and moves as values."""
        return Text(*self.args)


class NotationError(EngineError):
    """The text is not a card or a move."""


class IllegalMove(EngineError):
    """The move is well formed, but the rules do not allow it now."""


class RulesError(EngineError):
    """No such game, preset, option or value, or options that contradict each other."""


class DealError(EngineError):
    """The cards given are not a deal of this game."""
