"""Every size, count, rate and deadline of the page's server. Times are in seconds."""

from p2p import Rate

# Connections that hold no phone's token
STRANGERS = 48
REQUEST_TIME = 15.0
REQUESTS = Rate(600, 100)
HEADER = 4 * 1024
ACCEPT_PAUSE = 0.1

# On a WebSocket
MESSAGE = 2 * 1024
MESSAGES = Rate(60, 20)
HEARTBEAT = 5.0
GOODBYE_TIME = 1.0
SCORE_REDRAWN_WITHIN = 0.25
MOVE_AWAITED = 0.1

DOWNLOADS = Rate(8, 1 / 2)
