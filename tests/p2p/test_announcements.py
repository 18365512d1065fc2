"""What is made of announcements. `tests/lan` sends real ones."""

from dataclasses import replace

import pytest

from p2p import Address, Sighting
from p2p.common import limits
from p2p.discovery.announcements import ASKING, FORGET, Announcement, HeardTables
from protocol import MAX_NAME, is_plain


def at(*hosts):
    return tuple(Address(host, 4000) for host in hosts)


TABLE = Sighting(7, "Zoë", "500", 2, 4, True, at("192.168.1.20", "fe80::1"), "abc", 3)
FULLER = replace(TABLE, taken=3)
TEXT = Announcement(5, TABLE).as_text()


def test_an_announcement_reads_back_with_its_addresses_in_order():
    assert Announcement.read(TEXT, own=()) == Announcement(5, TABLE)


@pytest.mark.parametrize(
    "change",
    [
        *({"table": bad} for bad in (None, "", "-1", "seven", "²", "9" * 10)),
        *({"port": bad} for bad in ("0", "65536")),
        *(
            {"at0": bad, "at1": None}
            for bad in (None, "ana.example", "224.0.0.251", "0.0.0.0", "::", "127.0.0.1")
        ),
    ],
)
def test_a_malformed_one_is_ignored(change):
    assert Announcement.read(TEXT | change, own=["192.168.1.9"]) is None


def test_its_text_is_made_plain_and_its_zones_are_dropped():
    odd = {"host": "\x1b[2J\u202e" + "A" * 200, "at1": "fe80::1%\x1b[2J"}
    table = Announcement.read(TEXT | odd, own=()).table
    assert is_plain(table.host, MAX_NAME) and table.addresses == TABLE.addresses


@pytest.mark.parametrize(
    ("theirs", "ours", "kept"),
    [
        (["192.168.1.20", "172.17.0.1"], ["192.168.1.9", "172.17.0.1"], ["192.168.1.20"]),
        (["192.168.1.9", "172.17.0.1"],) * 3,
        (["127.0.0.1"],) * 3,
    ],
)
def test_an_address_of_our_own_is_kept_only_for_a_table_on_this_machine(theirs, ours, kept):
    text = Announcement(1, replace(TABLE, addresses=at(*theirs))).as_text()
    assert Announcement.read(text, ours).table.addresses == at(*kept)


def test_a_late_echo_undoes_neither_a_change_nor_a_goodbye():
    heard = HeardTables()
    for revision, table, is_goodbye, expected in [
        (1, TABLE, False, [TABLE]),
        (2, FULLER, False, [FULLER]),
        (1, TABLE, False, [FULLER]),
        (2, FULLER, True, []),
        (2, FULLER, False, []),
        (3, TABLE, False, [TABLE]),
        (2, FULLER, True, [TABLE]),
    ]:
        heard.hear("ana", Announcement(revision, table), 0, is_goodbye=is_goodbye)
        assert heard.tables == expected


def test_a_listener_asks_unless_every_table_has_just_answered_someone_else():
    heard = HeardTables()
    assert heard.should_ask(0)
    heard.hear("ana", Announcement(1, TABLE), 0, is_goodbye=False)
    heard.hear("bo", Announcement(1, TABLE), ASKING, is_goodbye=False)
    assert heard.should_ask(ASKING)
    heard.hear("ana", Announcement(1, TABLE), ASKING, is_goodbye=False)
    assert not heard.should_ask(ASKING + 1) and heard.should_ask(2 * ASKING)


def test_only_so_many_are_remembered_and_the_silent_make_room():
    heard = HeardTables()
    for name in range(limits.SIGHTINGS + 5):
        heard.hear(str(name), Announcement(1, TABLE), 0, is_goodbye=False)
    assert len(heard.tables) == limits.SIGHTINGS

    heard.hear("0", Announcement(1, TABLE), FORGET - 1, is_goodbye=False)
    heard.forget_the_silent(FORGET)
    heard.hear("new", Announcement(1, FULLER), FORGET, is_goodbye=False)
    assert heard.tables == [TABLE, FULLER]
