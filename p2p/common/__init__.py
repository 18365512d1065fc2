"""Values that all of `p2p` shares: limits, messages on the wire, intents in and updates out."""
