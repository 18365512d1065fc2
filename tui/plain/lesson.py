"""A lesson by lines of text."""

import asyncio
from collections.abc import Callable
from functools import partial

from archive import Home
from client import Farewell, Lesson, Preferences, notation, read_move
from engine import EngineError, Phase, fold
from tui.plain import reports
from tui.plain.console import Console, as_typed

_HELP = """\
To move, type a card or a bid: AS, ace of spades, JK, 7H, seven hearts, 65 or pass.
Also: trump H, or discard 5C 6C 7D. Where no move is asked for, an empty line goes on.
To ask: hand, table, last, hint, rules or again (to hear this step once more).
Also: back (a step) and quit."""
_GOING_ON = ("", "next", "go on")
_GOING_BACK = ("back", "undo", "take back")


def learn(home: Home, game: str, parting: str) -> Farewell:
    """`parting` is the farewell of someone who finishes."""
    console, preferences = Console(), Preferences(home)
    plain = PlainLesson(console, Lesson.of(game), preferences.now.sort)
    asyncio.run(plain.run())
    if plain.lesson.is_finished:
        preferences.change(learnt=plain.lesson.added_to(preferences.now.learnt))
    console.say(preferences.take_trouble() or "")
    return Farewell(parting if plain.lesson.is_finished else "")


class PlainLesson:
    def __init__(self, console: Console, lesson: Lesson, sort: str = "") -> None:
        self.console, self.lesson, self._sort = console, lesson, sort

    async def run(self) -> None:
        """Until the lesson is finished, the learner quits, or the input ends."""
        self.console.say(self.lesson.title, "Type help at any time, or quit to leave")
        self._tell()
        while not self.lesson.is_finished:
            line = await self.console.read()
            if line is None or fold(line) == "quit":
                return
            self._do(line)

    def _do(self, line: str) -> None:
        lesson, word = self.lesson, fold(line)
        if command := self._commands().get(word):
            command()
        elif word in _GOING_BACK:
            self._turn_to(lesson.back())
        elif word in _GOING_ON and not lesson.task:
            self._turn_to(lesson.go_on())
        elif word in _GOING_ON:
            self._ask()
        elif lesson.task:
            self._move(line)
        else:
            self.console.say("No move is asked for yet. Press Enter to go on, or type help")

    def _commands(self) -> dict[str, Callable[[], object]]:
        say, view, voice = self.console.say, self.lesson.view, self.lesson.voice
        return {
            "help": partial(self.console.write, _HELP),
            "again": self._tell,
            "hint": self._hint,
            "rules": self._rules,
            "hand": lambda: say(reports.hand(view, self._sort)),
            "table": lambda: say(*reports.table(view, voice)),
            "last": lambda: say(reports.last_trick(view, voice)),
        }

    def _move(self, line: str) -> None:
        try:
            self._turn_to(self.lesson.after(read_move(line, self.lesson.view)))
        except EngineError as error:
            self.console.say_objection(error)

    def _turn_to(self, lesson: Lesson) -> None:
        self.lesson = lesson
        self._tell()

    def _tell(self) -> None:
        lesson, say = self.lesson, self.console.say
        if lesson.correction:
            say(lesson.correction, lesson.task)
            return
        say(*lesson.happened)
        if lesson.shows_score and not lesson.is_finished:
            say(lesson.voice.scoring(lesson.hand.state))
        say(lesson.says)
        self._ask()

    def _ask(self) -> None:
        lesson, say = self.lesson, self.console.say
        if lesson.task:
            say(reports.hand(lesson.view, self._sort))
            say(f"Your turn: {lesson.task[0].lower()}{lesson.task[1:]}", self._how_to_type())
        elif not lesson.is_finished:
            say("Press Enter to go on")

    def _how_to_type(self) -> str:
        """The first time that each kind of move is asked for. No example gives the answer."""
        view = self.lesson.view
        hand = view.state.hand
        if hand.phase is Phase.AUCTION:
            return f"Type a bid, such as {view.state.rules.ladder[-1].name}, or pass"
        if hand.phase is Phase.DISCARD:
            return "Type them on one line, such as AS 10H 4D"
        if hand.ranking is None:
            return "Type trump and a suit, such as trump clubs"
        return "" if hand.played else "Type a card, such as 8D or eight of diamonds"

    def _hint(self) -> None:
        if moves := self.lesson.accepted:
            self.console.say(f"Hint: {as_typed(notation(moves[0]))}")
        else:
            self._ask()

    def _rules(self) -> None:
        state = self.lesson.view.state
        for sentences in reports.rules_in_full(state.rules, state.hand.ranking):
            self.console.say(*sentences)
