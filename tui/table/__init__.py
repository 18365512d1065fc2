"""The screen at a table, from the lobby to the result."""
