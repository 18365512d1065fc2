from . import actions as actions, evening as evening, leaving as leaving, status as status
from .background import in_background as in_background
from .choosing import NOT_NOW as NOT_NOW, Chooser as Chooser, Option as Option, Reply as Reply
from .display.parts import Display as Display
from .laptop import PHONES_PORT as PHONES_PORT, Laptop as Laptop, PageServer as PageServer
from .last_code import tonights_code as tonights_code
from .lesson.progress import LESSONS as LESSONS, Lesson as Lesson
from .lines import StandardInput as StandardInput, text_lines as text_lines
from .loading import loading as loading
from .phone_list import PhoneList as PhoneList, PhoneRequest as PhoneRequest
from .phones.admission import TurnedAway as TurnedAway
from .phones.carrier import Carrier as Carrier
from .phones.phone import Phone as Phone
from .playback import Playback as Playback, Showing as Showing
from .racing import until_first_ends as until_first_ends
from .reading import NoHand as NoHand, Reading as Reading
from .replay import Frame as Frame, Place as Place, Replay as Replay, Review as Review
from .seating import Farewell as Farewell, Seating as Seating
from .session import (
    Session as Session,
    login_name as login_name,
    remembered_name as remembered_name,
)
from .settings.preferences import (
    Preferences as Preferences,
    check_saved_rules as check_saved_rules,
    glance_at as glance_at,
)
from .settings.saved_rules import MAX_RULES_NAME as MAX_RULES_NAME
from .settings.values import CHOICES as CHOICES, Settings as Settings
from .state import TableState as TableState
from .wording import (
    commentary as commentary,
    fairness as fairness,
    first_game as first_game,
    guide as guide,
    labels as labels,
    narration as narration,
    prompts as prompts,
    results as results,
    rulebook as rulebook,
)
from .wording.cards import (
    as_held as as_held,
    by_suit as by_suit,
    call_name as call_name,
    in_words as in_words,
    notation as notation,
    order_of_cards as order_of_cards,
    parts_of as parts_of,
    rank_in_full as rank_in_full,
    shown_by as shown_by,
    suit_of as suit_of,
)
from .wording.tone import Tone as Tone
from .wording.typed import read_move as read_move
from .wording.typed_rules import read_rules as read_rules, with_options as with_options
from .wording.voice import Voice as Voice
