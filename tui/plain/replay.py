"""A replay by lines of text, with every hand face up."""

import asyncio
from collections.abc import Callable
from functools import partial

from client import Farewell, Place, Reading, Voice, commentary
from engine import View, fold
from tui.plain import reports
from tui.plain.console import PROGRESS_STEP, Console

_HELP = """\
An empty line, or next, gives the next move. Also: back, trick (to the end of one), hand (the next
one), hand 7 (or any other) and end.
To ask: cards, table, score or verdict. Also: quit."""


def replay(reading: Reading) -> Farewell:
    asyncio.run(PlainReplay(Console(), reading).run())
    return Farewell()


class PlainReplay:
    def __init__(self, console: Console, reading: Reading) -> None:
        self.console, self._reading, self._replay = console, reading, reading.replay
        self._has_told_hands = False

    async def run(self) -> None:
        """Until the viewer quits, or the input ends."""
        self._tell_verdict()
        self.console.say("Press Enter for each move, or type help")
        self._tell_hand()
        finishing = asyncio.create_task(self._finish())
        try:
            while (line := await self.console.read()) is not None and fold(line) != "quit":
                self._do(fold(line))
        finally:
            if not finishing.cancel():
                finishing.result()

    async def _finish(self) -> None:
        reading = self._reading
        if reading.report:
            return
        await reading.finish(self._tell_progress)
        self.console.say(
            f"The check is done: {reading.mark}", reading.warning or reading.explanation
        )
        if reading.warning:
            self.console.say(f"You are at {self._where().lower()}")

    def _tell_progress(self) -> None:
        reading = self._reading
        if reading.report:
            return
        if reading.has_all_hands and not self._has_told_hands:
            self._has_told_hands = True
            self.console.say("The other hands can now be heard, unchecked")
        if reading.percent >= PROGRESS_STEP:
            self.console.say_progress(f"The check is {reading.percent}% done", reading.percent)

    def _do(self, line: str) -> None:
        word, _, number = line.partition(" ")
        if command := self._commands().get(line):
            command()
        elif word == "hand" and number.isdecimal():
            self._go_to_hand(int(number))
        else:
            self.console.say("That is not a command here. Type help for those that are")

    def _commands(self) -> dict[str, Callable[[], object]]:
        replay, say, voice = self._replay, self.console.say, self._voice
        return {
            "": partial(self._go, replay.step, 1),
            "next": partial(self._go, replay.step, 1),
            "back": partial(self._go, replay.step, -1),
            "trick": partial(self._go, replay.step_trick, 1),
            "hand": partial(self._go, replay.step_hand, 1, "This is the last hand"),
            "end": self._go_to_end,
            "cards": self._tell_cards,
            "table": lambda: say(
                self._where(), *reports.table(View(replay.frame.state, None), voice)
            ),
            "score": lambda: say(reports.score(replay.frame.state.totals, voice)),
            "verdict": self._tell_verdict,
            "help": partial(self.console.write, _HELP),
        }

    def _go(self, step: Callable[[int], None], by: int, at_end: str = "This is the end") -> None:
        before = self._replay.at
        step(by)
        now = self._replay.at
        if now == before:
            self.console.say("This is the start" if by < 0 else self._no_more(at_end))
        elif now.hand != before.hand:
            self._tell_hand()
        elif by < 0:
            self._tell_move(now.step, "Back to:")
        else:
            for each in range(before.step + 1, now.step + 1):
                self._tell_move(each)

    def _go_to_hand(self, number: int) -> None:
        hands = self._replay.hands
        if found := [n for n, hand in enumerate(hands) if hand.number == number]:
            self._replay.go(Place(found[0], 0))
            self._tell_hand()
        else:
            self.console.say(self._no_more(f"The hands are 1 to {hands[-1].number}"))

    def _go_to_end(self) -> None:
        self._replay.go(self._replay.end_of(len(self._replay.hands) - 1))
        self._tell_hand()

    def _no_more(self, words: str) -> str:
        return words if self._reading.has_all_hands else "The other hands are still being read"

    @property
    def _voice(self) -> Voice:
        return Voice(self._replay.record.terms.names)

    def _where(self) -> str:
        reading = self._reading
        mark = ", unchecked" * (reading.is_new and not reading.report)
        return f"{reading.place}{mark}, {commentary.stage_of(self._replay.frame)}"

    def _tell_hand(self) -> None:
        self.console.say(self._where())
        self._tell_move(self._replay.at.step)

    def _tell_move(self, step: int, lead: str = "") -> None:
        frames, voice = self._replay.frames, self._voice
        told = commentary.last_move(frames[step], voice), commentary.note_on(frames[step], voice)
        self.console.say(lead, *told)
        if step == len(frames) - 1:
            self.console.say(commentary.ending(self._reading, voice))

    def _tell_cards(self) -> None:
        cards, voice = self._replay.frame.face_up, self._voice
        if cards is None:
            self.console.say(commentary.UNOPENED)
            return
        ranking = cards.state.hand.ranking
        for seat, held in enumerate(cards.held):
            self.console.say(f"{voice.does(seat, 'hold')} {reports.cards(held, ranking)}")
        for name, aside in (("kitty", cards.kitty), ("discard", cards.discarded)):
            self.console.say(f"The {name}: {reports.cards(aside, ranking)}" if aside else "")

    def _tell_verdict(self) -> None:
        reading = self._reading
        self.console.say(f"This transcript: {reading.mark}", reading.explanation)
