"""The mutants that no test can catch, and why each weakens nothing. By module, function, change."""

_OWN_LISTS = "A zip of two lists that this side has just made the same length."
_NO_SCHEMA_HAS_ONE = "What msgpack then lets through fits no schema."
_SPARE_NUMBERS = "It numbers more secrets than any equation uses."
_LONG_CLOCK = "The limit only keeps a number of thousands of digits from int."

HARMLESS = {
    ("proofs/linear", "prove", "True -> False in strict=True"): _OWN_LISTS,
    ("proofs/shuffle", "_dot", "True -> False in strict=True"): _OWN_LISTS,
    (
        "proofs/shuffle",
        "times_v",
        "True -> False in strict=True",
    ): "verify has compared the lengths already.",
    ("proofs/shuffle", "statement", "4 -> 5 in 4 + 2 * n"): _SPARE_NUMBERS,
    ("proofs/shuffle", "statement", "2 -> 3 in 2 * n"): _SPARE_NUMBERS,
    ("referee", "count_at", "if head -> True"): "None is no hash in the chain either way.",
    ("referee", "accept", "if unchanged -> False"): "Sharing equal values only saves memory.",
    ("referee", "weigh", "len(evidence.entries) == 1 -> len(evidence.entries) <= 1"): (
        "The codec admits no empty evidence."
    ),
    ("referee", "_cut", "if with_position -> True"): "The charter replaces it before it is read.",
    ("referee", "_judge_citation", "cited.hand == HandFate.NONE -> cited.hand <= HandFate.NONE"): (
        "The only other fate that gets here is void, which sorts higher."
    ),
    ("checks", "check_payload", "context.kind == Kind.SHUFFLE -> context.kind >= Kind.SHUFFLE"): (
        "The only other kind that gets here is hide, which sorts lower."
    ),
    ("records", "_signed_by", "True -> False in strict=True"): "The lengths were just compared.",
    (
        "audit",
        "audit",
        "position.terms.version != format_of(data) -> position.terms.version < format_of(data)",
    ): "A charter of a later version than its file is refused when it is read.",
    ("audit", "take_entry", "if body.kind in (Kind.MOVE, Kind.EXPOSE, *INSTEAD) -> True"): (
        "It only saves decoding the kinds in which there is nothing more to count."
    ),
    ("audit", "take_entry", "drop dealing"): "An entry before any charter has been refused by now.",
    ("checks", "_have_vouched", "True -> False in strict=True"): "The lengths were just compared.",
    ("table_options", "read", "len(clock) < 10 -> len(clock) <= 10"): _LONG_CLOCK,
    ("table_options", "read", "10 -> 11 in len(clock) < 10"): _LONG_CLOCK,
    ("table_options", "settings", "True -> False in strict=True"): _OWN_LISTS,
    ("terms", "check", "cited.hand == HandFate.FORFEIT -> cited.hand <= HandFate.FORFEIT"): (
        "Every other fate that gets here sorts higher."
    ),
    ("forfeits", "ends_farewell", "body.kind == Kind.TAKE_BACK -> body.kind >= Kind.TAKE_BACK"): (
        "Every other kind in a chain sorts lower."
    ),
    ("position", "allows", "kind != Kind.TAKE_BACK -> kind < Kind.TAKE_BACK"): (
        "The only other kinds that get here are claim and concede, which sort lower."
    ),
    ("position", "first", "0 -> 1 in dealer=0"): "A placeholder, until the coins pick a dealer.",
    ("effects", "_share", "True -> False in strict=True"): "The lengths have been checked.",
    ("codec", "_form", "len(kinds) == 1 -> len(kinds) <= 1"): "No union is of None alone.",
    ("codec", "decode", "0 -> 1 in max_map_len=0"): _NO_SCHEMA_HAS_ONE,
    ("codec", "decode", "0 -> 1 in max_ext_len=0"): _NO_SCHEMA_HAS_ONE,
    ("codec", "decode", "msgpack.packb(raw) == data -> msgpack.packb(raw) >= data"): (
        "Of a value's encodings, the shortest starts with the lowest byte."
    ),
    (
        "codec",
        "decode",
        "drop msgpack.UnpackException",
    ): "Those that it raises are ValueErrors too.",
}
