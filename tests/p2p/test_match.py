import asyncio
import os
import random
import stat

import msgpack
import pytest

from engine import (
    JOKER,
    Discard,
    IllegalMove,
    Misere,
    Moved,
    NameJoker,
    Pass,
    Play,
    Shown,
    TrickBid,
    choose_rules,
)
from p2p import Ended, HandOpened, Happened, Notice, Presence, Said, Started, World, YourTurn
from p2p.net.link import Link
from p2p.net.tcp import Tcp
from protocol import ED25519, audit, referee
from protocol.elgamal import card_point
from tests.p2p.peeking import (
    let_bots_play,
    links_of,
    local_of,
    log_of,
    stall_at,
)
from tests.support.match import modest
from tests.support.stand_in import STAND_IN
from tests.support.tables import NAMES, fast_world, finish


async def test_four_peers_finish_with_one_valid_transcript_and_one_fingerprint(room):
    peers = await room.table(auto="modest")
    assert audit(await finish(peers), STAND_IN).verdict == "valid"
    starts = [peer.all(Started)[0] for peer in peers]
    assert [start.view.seat for start in starts] == [0, 1, 2, 3]
    assert len({start.fingerprint for start in starts}) == 1
    assert starts[0].terms.names == NAMES


def keen_on(wanted):
    """Bots that make the wanted move whenever they can, and otherwise try to keep it possible."""
    rng = random.Random(0)

    async def choose(level, view):
        legal, standing = view.legal_moves, view.state.hand.auction.standing
        if isinstance(wanted, Misere) and Pass() in legal:
            if wanted in legal:
                return wanted
            return Pass() if standing else TrickBid(7, None)
        if isinstance(wanted, Misere) and isinstance(legal[0], Play):
            declaring = view.seat == view.state.hand.contract.declarer
            return (min if declaring else max)(legal, key=lambda play: play.card.rank)
        if wanted is NameJoker and Pass() in legal:
            return TrickBid(7, None) if JOKER in view.cards and not standing else Pass()
        if wanted is NameJoker:
            return next(m for m in legal if not isinstance(m, Discard) or JOKER not in m.cards)
        return modest(view, rng)

    return choose


@pytest.mark.parametrize(
    ("game", "preset", "wanted"),
    [
        ("200", "traditional", None),
        ("200", "kitty", None),
        ("500", "australian", Misere()),
        ("500", "australian", NameJoker),
        ("500", "american", Misere(open=True)),
    ],
)
@pytest.mark.long
async def test_house_rules_are_proved_over_sockets(room, game, preset, wanted):
    # Fresh deals until the declarer of an open misère survives a trick, as nearly all do.
    for _ in range(10):
        rules = choose_rules(game, preset, [("hands", 1)])
        peers = await room.table(rules, auto="modest", choose=keen_on(wanted))
        report = audit(await finish(peers), STAND_IN)
        assert (report.verdict, report.terms.rules) == ("valid", rules)
        events = [update.event for update in peers[0].all(Happened)]
        if wanted != Misere(open=True) or any(isinstance(event, Shown) for event in events):
            break
    else:
        pytest.fail("no hand was ever shown")
    moves = [event.move for event in events if isinstance(event, Moved)]
    assert wanted is None or wanted in [*moves, *map(type, moves)]


async def test_nothing_sent_or_stored_names_a_card_before_it_is_played(room, monkeypatch):
    wire, write = [], Link._write
    monkeypatch.setattr(Link, "_write", lambda link, data: (wire.append(data), write(link, data)))
    rng, stopped = random.Random(1), asyncio.Event()

    async def choose(level, view):
        if len(view.state.hand.played) == 3:
            stopped.set()
            await asyncio.Event().wait()
        return modest(view, rng)

    peers = await room.table(world=World(), auto="modest", choose=choose)
    await stopped.wait()
    for peer in peers:
        await peer.close()
    position = max((log_of(peer).position for peer in peers), key=lambda p: p.index)
    files = [path.read_bytes() for path in room.folder.rglob("*") if path.is_file()]
    everything = b"".join(wire + files)
    texts = [text for frame in wire if frame for text in texts_in(frame)]
    words = " ".join(text for text in texts if not text.startswith("bid ")).split()

    named = {card for card in position.terms.rules.cards if str(card) in words}
    assert named == position.state.hand.played
    assert not any(card_point(ED25519, card) in everything for card in position.terms.rules.cards)
    for peer in peers:
        x = local_of(peer).seats[local_of(peer).own].secret(position)
        assert x.to_bytes(32, "little") not in everything
        assert local_of(peer).seats[local_of(peer).own]._seed not in b"".join(wire)


def texts_in(packed):
    """Every string in some msgpack, and in bytes that are no nonce, hash or signature."""

    def walk(value):
        if isinstance(value, str):
            yield value
        elif isinstance(value, list):
            for item in value:
                yield from walk(item)
        elif isinstance(value, bytes) and len(value) not in (8, 32, 64):
            yield from texts_in(value)

    return walk(msgpack.unpackb(packed))


async def test_an_illegal_or_stale_move_goes_nowhere(room):
    peers = await room.table()
    turn = await stall_at(peers, peers[1])
    with pytest.raises(IllegalMove, match="auction is not over"):
        peers[1].table.play(turn.view, Play(JOKER))
    peers[1].table.play(turn.view, Pass())
    peers[1].table.play(turn.view, turn.view.legal_moves[-1])
    let_bots_play(peers)
    await finish(peers)
    moves = [u.event for u in peers[0].all(Happened) if isinstance(u.event, Moved)]
    assert next(moved.move for moved in moves if moved.seat == 1) == Pass()


async def test_a_seat_lent_to_a_bot_is_taken_back_at_once(room):
    asked = asyncio.Event()

    async def ponder_for_ever(level, view):
        asked.set()
        await asyncio.Event().wait()

    host = await room.host(bots=2)
    guest = await room.join(host, "East", unattended=True, choose=ponder_for_ever)
    turn = await stall_at([host, guest], guest)
    guest.table.let_bot_play("modest")
    await asked.wait()
    guest.table.let_bot_play(None)
    assert (await guest.next(YourTurn)).view == turn.view


async def test_the_others_are_told_who_left_and_that_their_bots_went_too(room):
    peers = await room.table(people=3)
    await stall_at(peers, peers[1])
    await peers[0].close()
    for peer in peers[1:]:
        assert await peer.next(Presence) == Presence(frozenset({0, 3}), frozenset())


@pytest.mark.long
async def test_entries_and_chat_are_relayed_between_peers_that_cannot_meet(room):
    host = await room.host()
    guests = [
        await room.join(host, name, unattended=True, world=fast_world(network=Walled))
        for name in NAMES[1:]
    ]
    peers = [host, *guests]
    await stall_at(peers, guests[0])
    guests[0].table.say("[/bad] hello\x1b[2J")
    assert await guests[2].next(Said) == Said("East", 1, "[/bad] hello[2J")
    assert [len(links_of(guest)) for guest in guests] == [1, 1, 1]
    let_bots_play(peers)
    assert audit(await finish(peers), STAND_IN).verdict == "valid"
    assert not any(peer.all(Presence) for peer in peers)


class Walled(Tcp):
    """A machine that nobody can dial."""

    def listen(self, port):
        listener = super().listen(port)
        accept = listener.accept

        async def hang_up():
            while True:
                (await accept()).close()

        listener.accept = hang_up
        return listener


@pytest.mark.long
async def test_a_watcher_verifies_everything_and_sees_no_hand(room):
    peers = await room.table()
    await stall_at(peers, peers[2])
    watcher = await room.join(peers[3], "Television", watch=True)
    assert (await watcher.next(Started)).view.seat is None
    watcher.table.say("good luck")
    assert await peers[0].next(Said) == Said("Television", None, "good luck")
    let_bots_play(peers)
    await finish([*peers, watcher])
    assert not any(update.view.cards or update.view.kitty for update in watcher.all(Happened))
    assert watcher.all(HandOpened)[-1].hand == peers[0].all(HandOpened)[-1].hand


async def test_chat_that_is_too_quick_is_handed_back_and_the_rest_arrives(room):
    peers = await room.table(people=2)
    await stall_at(peers, peers[0])
    for n in range(20):
        peers[0].table.say(f"line {n}")
    await peers[0].next(Notice, lambda notice: "line 19" in notice.text)
    sent = 20 - len(peers[0].all(Notice))
    await peers[1].next(Said, lambda said: said.text == f"line {sent - 1}")
    assert len(peers[1].all(Said)) == sent < 20


@pytest.mark.skipif(os.name != "posix", reason="file modes are POSIX's")
async def test_secrets_are_for_their_owner_alone(room):
    host = await room.host(bots=3, auto="modest")
    await host.next(Ended)
    (secrets,) = host.setup.home.seats.glob("*.secret")
    assert stat.S_IMODE(secrets.stat().st_mode) == 0o600


async def test_a_peer_that_runs_three_bots_checks_each_entry_once(room, monkeypatch):
    checked, check = [], referee.check_payload
    monkeypatch.setattr(
        referee, "check_payload", lambda *args: (checked.append(args), check(*args))
    )
    host = await room.host(bots=3, auto="modest")
    await host.next(Ended)
    assert len(checked) == log_of(host).count - 1
