"""Bots against bots on duplicate deals, on the engine alone."""
