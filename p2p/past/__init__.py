"""Matches that have been played: finding their transcripts, auditing them, and keeping count."""
