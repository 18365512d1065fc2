"""From a socket to a link: TLS, the handshake, and frames with heartbeats."""
