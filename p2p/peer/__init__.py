"""What a peer keeps through every stage: its jobs, its keys, its port and its links."""
