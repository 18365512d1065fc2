"""Doing what the player types at a table, a line at a time."""

import asyncio
from collections.abc import Callable
from functools import partial

from bots import DEFAULT_LEVEL, Adviser
from engine import (
    Discard,
    EngineError,
    Move,
    View,
    describe,
    fold,
)
from protocol import made_plain
from tui.plain import reports
from tui.plain.console import Console
from tui.plain.teller import Teller
from tui.table.company import Company
from tui.table.offers import Offer, offers
from tui.words import fairness
from tui.words.cards import order_of_cards, with_glyphs
from tui.words.lobby import waits_for_us


class PlainSitting:
    def __init__(self, console: Console, company: Company, adviser: Adviser, rings: bool) -> None:
        self.console, self.company, self._adviser = console, company, adviser
        self._teller = Teller(console, company, rings)
        self._is_leaving = False
        self._if_yes: Callable[[], None] | None = None
        self._changed = asyncio.Event()

    async def run(self) -> None:
        """Until the player leaves or the table stops."""
        tasks = [asyncio.create_task(job) for job in (self._listen(), self._obey())]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            for task in done:
                task.result()
        finally:
            for task in tasks:
                task.cancel()

    async def _listen(self) -> None:
        async for update in self.company.table:
            self._teller.take(update)
            self._changed.set()

    @property
    def _needs_us(self) -> bool:
        company, lobby = self.company, self.company.lobby
        if lobby:
            return waits_for_us(lobby)
        is_asked = company.proposal is not None and company.proposal.asks_us
        is_over = company.ended or company.caught or company.went_on
        return bool(self._teller.is_our_turn or self._if_yes or is_asked or is_over)

    async def _obey(self) -> None:
        while not self._is_leaving:
            while not (self.console.is_terminal or self._needs_us):
                self._changed.clear()
                await self._changed.wait()
            if (line := await self.console.read()) is None:
                return
            await self._do(line)

    async def _do(self, line: str) -> None:
        word, _, rest = line.partition(" ")
        word = fold(word)
        if_yes, self._if_yes = self._if_yes, None
        numbers = [str(number) for number in range(1, len(self._teller.offers) + 1)]
        if if_yes and word in ("y", "yes"):
            if_yes()
        elif if_yes:
            self.console.say("Not done")
        elif word == "hint":
            await self._hint()
        elif word == "say" and rest:
            self.company.say(rest)
        elif word in numbers and not rest:
            await self._take_offer(self._teller.offers[numbers.index(word)])
        elif not rest and (command := self._commands().get(word)):
            command()
        elif line:
            self._move(line)

    async def _take_offer(self, offer: Offer) -> None:
        if offer.label not in (current.label for current in offers(self.company)):
            self.console.say("That is no longer on offer")
            return
        offer.act()
        if not self.console.is_terminal:  # The next line was written for what comes of this.
            self._changed.clear()
            await self._changed.wait()

    def _commands(self) -> dict[str, Callable[[], object]]:
        company, view, say = self.company, self._teller.view, self.console.say
        voice = company.voice
        commands: dict[str, Callable[[], object]] = {
            "help": partial(self.console.write, reports.HELP),
            "rules": self._rules,
            "options": self._options,
            "quit": self._leave,
        }
        if view:
            tricks = view.state.hand.tricks
            commands |= {
                "hand": lambda: say(reports.hand(view)),
                "table": lambda: say(*reports.table(view, voice)),
                "last": lambda: say(reports.trick(tricks[-1], voice) if tricks else "No trick yet"),
                "score": lambda: say(reports.score(view.state.totals, voice)),
                "cards": self._cards,
                "fair": self._fair,
            }
        if company.is_under_way:
            commands |= {
                "bot": partial(self._let_bot_play, True),
                "back": partial(self._let_bot_play, False),
                "abandon": partial(self._confirm, "Abandon the match for good?", self._abandon),
            }
        if company.ended and company.seat is not None:
            commands["rematch"] = self._rematch
        return commands

    def _move(self, line: str) -> None:
        view = self._teller.view
        if view is None or not self._teller.is_our_turn:
            self.console.say("It is not your turn. Type help for what you can do")
            return
        try:
            move = reports.read_move(line, view)
            view.check(move)
        except EngineError as error:
            self.console.say(made_plain(str(error), 400))
            return
        if warning := view.state.rules.warning(view.cards, move):
            self._confirm(f"{warning} Bid it anyway?", partial(self._play, view, move))
        elif isinstance(move, Discard):
            named = reports.cards(move.cards, view.state.hand.ranking)
            self._confirm(f"Discard {named}?", partial(self._play, view, move))
        else:
            self._play(view, move)

    def _play(self, view: View, move: Move) -> None:
        self._teller.is_our_turn = self._teller.is_our_turn and view is not self._teller.view
        self.company.table.play(view, move)

    def _confirm(self, question: str, then: Callable[[], None]) -> None:
        self._if_yes = then
        self.console.say(question, "Type yes or no")

    async def _hint(self) -> None:
        if self._teller.view is None or not self._teller.is_our_turn:
            self.console.say("Hints are for your own turn")
            return
        advice = await self._adviser.advise(DEFAULT_LEVEL, self._teller.view)
        self.console.say(f"Hint: {advice.move}", with_glyphs(advice.reason))

    def _rules(self) -> None:
        lobby, view = self.company.lobby, self._teller.view
        if rules := lobby.rules if lobby else view.state.rules if view else None:
            if view and not lobby and view.state.hand.ranking:
                self.console.say(order_of_cards(rules, view.state.hand.ranking))
            for section in describe(rules).sections:
                self.console.say(section.title, *map(with_glyphs, section.sentences))

    def _options(self) -> None:
        self._teller.list_offers()
        if not self._teller.offers:
            self.console.say("There is nothing to decide now")

    def _cards(self) -> None:
        voice = self.company.voice
        for line in (
            reports.spread(self._teller.opened, voice)
            if self._teller.opened
            else ["No hand is over"]
        ):
            self.console.say(line)

    def _fair(self) -> None:
        company, say = self.company, self.console.say
        assert company.terms is not None
        say(fairness.standing(company.caught is not None))
        say(f"The fingerprint is {' '.join(company.fingerprint)}", fairness.READ_ALOUD)
        say("Guaranteed:", *fairness.PROMISED)
        say("Not guaranteed:", *fairness.not_promised(company.terms))

    def _let_bot_play(self, is_wanted: bool) -> None:
        self._teller.is_our_turn = self._teller.is_our_turn and not is_wanted
        self.company.let_bot_play(is_wanted)
        self.console.say("A bot plays for you until you type back" if is_wanted else "You are back")

    def _rematch(self) -> None:
        self.company.ended = None
        self.company.table.rematch()

    def _abandon(self) -> None:
        self.company.abandon()
        self._leave()

    def _leave(self) -> None:
        self._is_leaving = True
