import pytest

from p2p import Address, TableError
from p2p.common.addresses import DEFAULT_PORT, is_loopback


@pytest.mark.parametrize(
    ("typed", "host", "port"),
    [
        (" 192.168.1.20 ", "192.168.1.20", DEFAULT_PORT),
        ("192.168.1.20:4000", "192.168.1.20", 4000),
        ("anas-laptop.local:65535", "anas-laptop.local", 65535),
        ("fe80::1", "fe80::1", DEFAULT_PORT),
        ("fe80::1%eth0", "fe80::1%eth0", DEFAULT_PORT),
        ("[fe80::1]", "fe80::1", DEFAULT_PORT),
        ("[fe80::1%eth0]:4000", "fe80::1%eth0", 4000),
        ("fe80::1%eth0:4000", "fe80::1%eth0", 4000),
        ("[fe80::1%12]:4000", "fe80::1%12", 4000),
    ],
)
def test_an_address_is_read_as_typed_and_again_as_shown(typed, host, port):
    address = Address.parse(typed)
    assert address == Address(host, port) == Address.parse(str(address))


@pytest.mark.parametrize(
    "typed",
    [
        *("", ":4000", "ana:", "ana:0", "ana:65536", "ana:http", "two words", "[::1", "a" * 300),
        *("http://ana", "fe80::1%\x1b[2J", "fe80::1%" + "x" * 300),
        *("192.168.1", "192.168.1.256", "192.168.1.20.25500", "7"),
    ],
)
def test_what_is_no_address_is_refused_with_an_example(typed):
    with pytest.raises(TableError, match=r"like 192\.168\.1\.20:25500") as refusal:
        Address.parse(typed)
    assert str(refusal.value).isprintable()


def test_loopback_is_known_in_every_spelling():
    assert all(map(is_loopback, ("127.0.0.1", "127.9.9.9", "::1", "::ffff:127.0.0.1", "LocalHost")))
    assert not any(map(is_loopback, (None, "", "0.0.0.0", "192.168.1.20", "localhost.example")))


@pytest.mark.parametrize(
    ("said", "neighbour", "meant"),
    [
        ("192.168.1.20", "192.168.1.9", "192.168.1.20"),
        ("fe80::1%7", "fe80::9%3", "fe80::1%3"),
        ("127.0.0.1", "127.0.0.1", "127.0.0.1"),
        ("127.0.0.1", "192.168.1.9", None),
        ("::ffff:127.0.0.1", "192.168.1.9", None),
        ("fe80::1", "192.168.1.9", None),
        ("224.0.0.251", "192.168.1.9", None),
        ("0.0.0.0", "192.168.1.9", None),
        ("a-name.example", "192.168.1.9", None),
    ],
)
def test_hearsay_is_taken_only_where_it_means_something_here(said, neighbour, meant):
    heard = Address(said, 4000).as_heard_from(Address(neighbour, 1))
    assert heard == (meant and Address(meant, 4000))
