"""What a peer keeps on disk so that it can come back: its log, and its secrets."""
