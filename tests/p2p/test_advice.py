import errno
import socket
import ssl

import pytest

from p2p import Address
from p2p.net.advice import explain, firewall_advice, may_be_a_firewall
from p2p.net.handshake import LINK_VERSION, OtherVersion, Refused, Why

HERE, THERE = Address("192.168.1.20", 4000), Address("10.0.0.5", 4000)
UNREACHABLE = OSError(errno.EHOSTUNREACH, "")
FROM_FURTHEST = [
    (Refused(Why.WRONG_CODE), "not this table's code"),
    (OtherVersion(LINK_VERSION + 1), "You must upgrade"),
    (Refused(Why.OTHER_TABLE), "No table with this code"),
    (ssl.SSLError(), "is not a cardpeer table"),
    (ConnectionRefusedError(), "refused the connection"),
    (TimeoutError(), "did not answer in time"),
    (PermissionError(), "forbids connections"),
    (UNREACHABLE, "is unreachable"),
]
OTHERS = [
    (OtherVersion(LINK_VERSION - 1), "They must upgrade"),
    (Refused(Why.TOO_MANY_GUESSES), "Wait a minute"),
    (Refused(Why.STRANGER), "another match"),
    (socket.gaierror(), "No machine is called"),
    (OSError(errno.ENODEV, ""), "not an interface of this machine"),
    (OSError(errno.EADDRNOTAVAIL, ""), "--bind"),
    (OSError(errno.EMFILE, ""), "Too many files"),
    (EOFError(), "hung up"),
]


@pytest.mark.parametrize(("failure", "words"), FROM_FURTHEST + OTHERS)
def test_each_failure_has_its_own_advice_in_two_sentences(failure, words):
    advice = explain({HERE: failure})
    assert words in advice and advice.count(". ") == 1


def test_the_attempt_that_got_furthest_is_explained_and_among_equals_the_likeliest():
    for rank, (further, words) in enumerate(FROM_FURTHEST):
        assert THERE.host not in explain({HERE: further, THERE: further})
        for nearer, _ in FROM_FURTHEST[rank + 1 :]:
            assert words in explain({HERE: nearer, THERE: further})


def test_a_firewall_is_suspected_only_where_no_connection_was_made():
    suspected = [f for f, _ in FROM_FURTHEST + OTHERS if may_be_a_firewall(f)]
    assert suspected == [failure for failure, _ in FROM_FURTHEST[-4:]]


def test_each_system_is_told_of_its_own_settings(monkeypatch):
    monkeypatch.setenv("TERM_PROGRAM", "iTerm.app")
    assert "ufw allow 4000/tcp" in firewall_advice(4000, "linux")
    assert "Private" in firewall_advice(4000, "win32")
    assert "Local Network" in firewall_advice(4000, "darwin")
    assert "Local Network" in explain({HERE: UNREACHABLE}, "darwin")
    assert "Local Network" not in explain({HERE: UNREACHABLE}, "linux")


def test_apples_own_terminal_is_not_sent_for_a_permission_that_it_does_not_need(monkeypatch):
    monkeypatch.setenv("TERM_PROGRAM", "Apple_Terminal")
    assert "Local Network" not in explain({HERE: UNREACHABLE}, "darwin")
    assert "any terminal but Apple's own" in firewall_advice(4000, "darwin")
