"""What the fuzzer feeds.

Each target has sound `seeds`, and a `check` that says whether an input was taken and never raises.
"""

from tools.fuzz.link_targets import Frames, Handshakes
from tools.fuzz.log_targets import Signed, Transcripts
from tools.fuzz.phone_targets import PhoneMessages

TARGETS = {
    "transcript": Transcripts,
    "signed": Signed,
    "frames": Frames,
    "handshake": Handshakes,
    "phone": PhoneMessages,
}
