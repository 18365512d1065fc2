"""Stepping through a transcript on the table's own widgets."""
