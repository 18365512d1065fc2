"""A seat for a program: events as JSON Lines on standard output, moves on standard input."""
