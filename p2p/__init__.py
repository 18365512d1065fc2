"""A peer on the network: the lobby, links and gossip, discovery, and what is kept on disk.

`open_table` takes a `Setup` and an `Intent`, and gives a `Table`: requests go in, and `Update`s
come out. Each name is loaded when first used, so that a screen can be drawn before the
cryptography and the network have been imported.
"""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from p2p.addresses import Address
    from p2p.browsing import browse
    from p2p.code import Code
    from p2p.cores import deaf_to_interrupts, usable_cores
    from p2p.diagnosis import Diagnosis, Dial, diagnose
    from p2p.errors import NoTableFound, TableError
    from p2p.home import TRANSCRIPT_SUFFIX, Home
    from p2p.intents import Host, Intent, Join, Resume, Solo
    from p2p.opening import open_table
    from p2p.past.archive import audit_file, latest_transcript, local_time, size_of, transcripts_in
    from p2p.past.batch import audit_files
    from p2p.past.history import History, PastMatch
    from p2p.past.tallies import Tally, partnership_tallies, player_tallies
    from p2p.setup import Setup
    from p2p.sightings import Sighting
    from p2p.store.saved import SavedSeat, saved_seats
    from p2p.table import Table
    from p2p.threaded import THREADED
    from p2p.updates import (
        Awaiting,
        Caught,
        Chair,
        Chartered,
        Ended,
        HandOpened,
        Happened,
        Latecomer,
        Listening,
        LobbyChanged,
        Notice,
        Presence,
        ProposalDropped,
        Proposed,
        Said,
        SeatsWanted,
        Started,
        Stopped,
        Update,
        WentOn,
        YourTurn,
    )
    from p2p.world import World
else:
    _NAMES_IN = {
        "addresses": "Address",
        "past.archive": "audit_file latest_transcript local_time size_of transcripts_in",
        "past.batch": "audit_files",
        "browsing": "browse",
        "code": "Code",
        "cores": "deaf_to_interrupts usable_cores",
        "diagnosis": "Diagnosis Dial diagnose",
        "errors": "NoTableFound TableError",
        "past.history": "History PastMatch",
        "home": "TRANSCRIPT_SUFFIX Home",
        "intents": "Host Intent Join Resume Solo",
        "opening": "open_table",
        "setup": "Setup",
        "sightings": "Sighting",
        "store.saved": "SavedSeat saved_seats",
        "table": "Table",
        "past.tallies": "Tally partnership_tallies player_tallies",
        "threaded": "THREADED",
        "updates": (
            "Awaiting Caught Chair Chartered Ended HandOpened Happened Latecomer Listening "
            "LobbyChanged Notice Presence ProposalDropped Proposed Said SeatsWanted Started "
            "Stopped Update WentOn YourTurn"
        ),
        "world": "World",
    }

    def __getattr__(name: str) -> object:
        for module, names in _NAMES_IN.items():
            if name in names.split():
                globals()[name] = getattr(importlib.import_module(f"p2p.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'p2p' has no attribute {name!r}")


__all__ = [
    "THREADED",
    "TRANSCRIPT_SUFFIX",
    "Address",
    "Awaiting",
    "Caught",
    "Chair",
    "Chartered",
    "Code",
    "Diagnosis",
    "Dial",
    "Ended",
    "HandOpened",
    "Happened",
    "History",
    "Home",
    "Host",
    "Intent",
    "Join",
    "Latecomer",
    "Listening",
    "LobbyChanged",
    "NoTableFound",
    "Notice",
    "PastMatch",
    "Presence",
    "ProposalDropped",
    "Proposed",
    "Resume",
    "Said",
    "SavedSeat",
    "SeatsWanted",
    "Setup",
    "Sighting",
    "Solo",
    "Started",
    "Stopped",
    "Table",
    "TableError",
    "Tally",
    "Update",
    "WentOn",
    "World",
    "YourTurn",
    "audit_file",
    "audit_files",
    "browse",
    "deaf_to_interrupts",
    "diagnose",
    "latest_transcript",
    "local_time",
    "open_table",
    "partnership_tallies",
    "player_tallies",
    "saved_seats",
    "size_of",
    "transcripts_in",
    "usable_cores",
]
