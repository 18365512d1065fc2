"""What a program meets at a table that claims, concedes, takes back and keeps a clock."""

import asyncio
import contextlib

import pytest

from cardpeer.json_seat import driver
from engine import ClaimRest, Concede, Moved, Phase, choose_rules, parse_move
from p2p import Ended, Happened, Host, RequestEnded, TookBack, World, YourTurn
from protocol import TableOptions, TakenBack
from tests.client.scripted import in_hearts, mid_hand, session_at, table, with_the_rest
from tests.support.tables import CODE, PATIENCE


class Program:
    """Both ends of the driver's standard streams."""

    writing = None

    def __init__(self):
        self.lines, self.events = asyncio.Queue(), asyncio.Queue()

    async def read(self):
        return await self.lines.get()

    def emit(self, *events):
        for event in events:
            self.events.put_nowait(event)

    async def flush(self):
        pass

    async def next(self, kind):
        async with asyncio.timeout(PATIENCE):
            while (event := await self.events.get())["event"] != kind:
                pass
        return event

    def skip_what_is_past(self):
        return [self.events.get_nowait() for _ in range(self.events.qsize())]


@contextlib.asynccontextmanager
async def program_at(it, folder, monkeypatch):
    program = Program()
    monkeypatch.setattr(driver, "StandardInput", lambda: program)
    monkeypatch.setattr(driver, "_Output", lambda: program)
    async with session_at(it, folder) as session:
        running = asyncio.create_task(driver._Driver(session).run())
        try:
            program.first = await program.next("start")
            program.past = program.skip_what_is_past()
            yield program
        finally:
            running.cancel()
            await asyncio.wait([running])


async def test_a_claim_is_in_may_and_never_in_legal_and_is_just_that_word(tmp_path, monkeypatch):
    async with program_at(with_the_rest(), tmp_path, monkeypatch) as program:
        assert program.first["table"] == {"hints": "on", "take-backs": "ask", "clock": 0}
        turns = [event for event in program.past if event["event"] == "turn"]
        assert (turns[0]["may"], turns[-1]["may"]) == ([], ["claim", "concede"])
        assert not {"claim", "concede"} & {move for turn in turns for move in turn["legal"]}
        program.lines.put_nowait("Claim")
        assert await program.next("move") == {"event": "move", "seat": 0, "move": "claim"}
        assert (await program.events.get())["event"] == "score"


async def test_a_false_claim_and_a_concession_that_partner_refuses_are_refused(
    tmp_path, monkeypatch
):
    it = mid_hand()
    it.play = lambda view, move: view.check(move) or it.send(RequestEnded("No."), YourTurn(view))
    async with program_at(it, tmp_path, monkeypatch) as program:
        for line, reason in (("claim", "only on lead"), ("concede", "No.")):
            program.lines.put_nowait(line)
            assert reason in (await program.next("refused"))["reason"]
            assert await program.events.get() == program.past[-1]


async def test_a_watcher_is_given_the_hand_again_as_it_stands(tmp_path, monkeypatch):
    it = in_hearts(seat=None)
    view, stood = it.view, len(it.hand.moves)
    async with program_at(it, tmp_path, monkeypatch) as program:
        it.moves("*, *")
        it.send(TookBack(TakenBack(stood, ((2, it.hand.moves[stood]),)), view))
        await program.next("notice")
        assert program.skip_what_is_past() == program.past


async def test_the_answer_to_a_turn_that_the_clock_ended_is_not_taken_for_the_next(
    tmp_path, monkeypatch
):
    it = table().deal()
    async with program_at(it, tmp_path, monkeypatch) as program:
        it.hand = it.hand.after(bid := parse_move("bid 6S"))
        it.send(Happened(Moved(0, bid), it.view, by_bot=True)).moves("bid 6H, pass, pass")
        await program.next("turn")
        for line in ("pass", "bid 7S"):
            program.lines.put_nowait(line)
        assert await program.next("move") == {"event": "move", "seat": 0, "move": "bid 7S"}


@pytest.mark.long
async def test_a_program_that_only_picks_from_legal_plays_a_whole_match_there(room, players):
    rules = choose_rules("500", options=[("hands", 2), ("target", 2000)])
    options = TableOptions(hints=False, clock=600)
    north = await room.open("North", Host(rules, "modest", 2, CODE, options=options), world=World())
    program = await players.join(north.address)

    async def play_as_a_person():
        while isinstance(update := await north.next(YourTurn | Ended), YourTurn):
            view, hand = update.view, update.view.state.hand
            if hand.phase is Phase.AUCTION:
                move = parse_move("bid 8S")
            elif hand.tricks:
                move = ClaimRest() if len(view.may) > 1 else Concede()
            else:
                move = view.legal_moves[0]
            if hand.phase is Phase.PLAY and hand.tricks:
                north.table.ask_to_take_back()
                assert (await north.next(RequestEnded)).reason == "Player said no."
            north.table.play(view, move)

    person = asyncio.create_task(play_as_a_person())
    while (event := await program.next("turn", "end"))["event"] == "turn":
        program.send(event["legal"][0])
    await person
    assert await program.exit() == (0, "")
    endings = [each for each in program.all("move") if each["move"] in ("claim", "concede")]
    assert len(endings) == len(program.all("score")) == 2 and not program.all("refused")
