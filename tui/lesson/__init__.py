"""A lesson, on the table's own felt and with its keys."""
