from .ahead import end_of_first_hand as end_of_first_hand, unchecked_hands as unchecked_hands
from .batch import audit_files as audit_files
from .credit import counted_once as counted_once
from .held_files import FileHeld as FileHeld, when_released as when_released
from .history import History as History, PastMatch as PastMatch
from .home import (
    SEAT_MAGIC as SEAT_MAGIC,
    SEAT_SUFFIX as SEAT_SUFFIX,
    TRANSCRIPT_SUFFIX as TRANSCRIPT_SUFFIX,
    Home as Home,
)
from .players import spellings as spellings
from .processes import (
    deaf_to_interrupts as deaf_to_interrupts,
    in_processes as in_processes,
    usable_cores as usable_cores,
)
from .sheet import (
    ScoreLine as ScoreLine,
    contract_of as contract_of,
    lead_of as lead_of,
    score_line as score_line,
    taken_by as taken_by,
)
from .summaries import Summary as Summary
from .tallies import (
    Standing as Standing,
    Tally as Tally,
    partnership_tallies as partnership_tallies,
    player_tallies as player_tallies,
    signed as signed,
    standings as standings,
)
from .threaded import THREADED as THREADED
from .transcripts import (
    audit_bytes as audit_bytes,
    audit_file as audit_file,
    latest_transcript as latest_transcript,
    local_time as local_time,
    size_of as size_of,
    transcript_bytes as transcript_bytes,
    transcripts_in as transcripts_in,
)
from .verified import (
    VerifiedEntries as VerifiedEntries,
    trim_verified as trim_verified,
    verified_folder as verified_folder,
    verified_lines as verified_lines,
)
