"""What is said to a player, on any screen. It names no key or button.

Whatever names a card or a bid is an `engine.Text`, for each screen to draw its own way.
"""

import lazy_loader  # type: ignore[import-untyped]

__getattr__, __dir__, __all__ = lazy_loader.attach(
    __name__,
    {
        "commentary",
        "fairness",
        "first_game",
        "guide",
        "labels",
        "narration",
        "prompts",
        "results",
        "rulebook",
    },
)
