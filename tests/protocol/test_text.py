import unicodedata
from itertools import combinations

import pytest
from hypothesis import HealthCheck, given, settings, strategies as st

from protocol import WORDS, is_plain, made_plain, words_for


@pytest.mark.parametrize(
    "name", ["Zoë", "李雷", "O'Brien", "[/bold]", "Mary Ann", "👩‍🚀", "x" * 16]
)
def test_peoples_names_are_plain_as_they_stand(name):
    assert is_plain(name, 16) and made_plain(name, 16) == name


@pytest.mark.parametrize(
    "name", ["", " ", " Al", "Al\u3000", "x" * 17, "\x1b[2J", "a\x9bb", "a\u202eb", "a\u200bb"]
)
def test_blank_long_and_treacherous_text_is_not_plain(name):
    assert not is_plain(name, 16)


def test_no_control_line_break_or_change_of_direction_is_plain():
    turning = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}
    for c in map(chr, range(0x10000)):
        breaks = unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp")
        if breaks or unicodedata.bidirectional(c) in turning:
            assert not is_plain(f"a{c}b", 16)


@settings(
    derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
@given(st.text(st.sampled_from("ab \t\n\x1b\u0301\u200b\u202e\u3000\ud800"), max_size=12))
def test_text_made_plain_is_plain_or_empty(text):
    made = made_plain(text, 4)
    assert made == "" or is_plain(made, 4)


def test_each_byte_has_a_word_and_no_two_are_one_letter_apart():
    assert len(set(words_for(bytes(range(256))))) == len(WORDS) == 256
    shortened = {word: [word[:i] + word[i + 1 :] for i in range(len(word))] for word in WORDS}
    for one, other in combinations(WORDS, 2):
        assert one not in shortened[other] and other not in shortened[one]
        assert len(one) != len(other) or sum(map(str.__ne__, one, other)) > 1
