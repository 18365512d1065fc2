"""What the engine refuses. Every message is a sentence that a player can act on."""


class EngineError(ValueError):
    """The engine refused something that it was given."""


class NotationError(EngineError):
    """The text is not a card or a move."""


class IllegalMove(EngineError):
    """The move is well formed, but the rules do not allow it now."""


class RulesError(EngineError):
    """No such game, preset, option or value, or options that contradict each other."""


class DealError(EngineError):
    """The cards given are not a deal of this game."""
