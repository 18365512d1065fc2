"""What a player has chosen, kept between runs in one small JSON file."""

from tui.settings.preferences import Preferences, glance_at
from tui.settings.values import CHOICES, Settings

__all__ = ["CHOICES", "Preferences", "Settings", "glance_at"]
