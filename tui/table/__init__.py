"""A stay at a table, apart from how it is shown: shared by the screens and plain play."""
