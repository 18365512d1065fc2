from .browsing import browse as browse
from .common.addresses import Address as Address
from .common.code import Code as Code
from .common.errors import NoTableFound as NoTableFound, TableError as TableError
from .common.evening import Rotation as Rotation
from .common.intents import (
    Host as Host,
    Intent as Intent,
    Join as Join,
    Resume as Resume,
    Solo as Solo,
)
from .common.limits import Allowance as Allowance, Rate as Rate
from .common.updates import (
    Awaiting as Awaiting,
    Caught as Caught,
    Chair as Chair,
    Chartered as Chartered,
    Ended as Ended,
    Forfeited as Forfeited,
    HandOpened as HandOpened,
    Happened as Happened,
    Latecomer as Latecomer,
    Listening as Listening,
    LobbyChanged as LobbyChanged,
    Notice as Notice,
    Nudged as Nudged,
    Onlooker as Onlooker,
    Presence as Presence,
    ProposalDropped as ProposalDropped,
    Proposed as Proposed,
    Requested as Requested,
    RequestEnded as RequestEnded,
    Said as Said,
    Searching as Searching,
    SeatsWanted as SeatsWanted,
    Started as Started,
    Stopped as Stopped,
    Tonight as Tonight,
    TookBack as TookBack,
    Update as Update,
    Waiting as Waiting,
    WentOn as WentOn,
    YourTurn as YourTurn,
)
from .diagnosis import (
    Diagnosis as Diagnosis,
    Dial as Dial,
    check_port as check_port,
    diagnose as diagnose,
)
from .discovery.sightings import Sighting as Sighting
from .moved import (
    THREADED as THREADED,
    TRANSCRIPT_SUFFIX as TRANSCRIPT_SUFFIX,
    History as History,
    Home as Home,
    PastMatch as PastMatch,
    Tally as Tally,
    audit_file as audit_file,
    audit_files as audit_files,
    deaf_to_interrupts as deaf_to_interrupts,
    latest_transcript as latest_transcript,
    local_time as local_time,
    partnership_tallies as partnership_tallies,
    player_tallies as player_tallies,
    size_of as size_of,
    transcripts_in as transcripts_in,
    usable_cores as usable_cores,
)
from .opening import (
    open_table as open_table,
    saved_seats as saved_seats,
    seats_to_resume as seats_to_resume,
)
from .peer.drafting import BOT_NAMES as BOT_NAMES
from .peer.setup import Setup as Setup, World as World
from .store.seat_search import SavedSeat as SavedSeat
from .table import Table as Table
