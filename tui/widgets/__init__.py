"""Widgets that draw from the engine's types alone: they know nothing of tables or networks."""
