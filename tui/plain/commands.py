"""Doing what the player types at a table, a line at a time."""

import asyncio
from collections.abc import Callable
from functools import partial

from client import (
    Session,
    actions,
    fairness,
    notation,
    prompts,
    read_move,
    read_rules,
    status,
    until_first_ends,
)
from engine import Concede, Discard, EngineError, RulesError, Text, fold
from tui.plain import reports
from tui.plain.announcer import Announcer
from tui.plain.console import Console, as_typed

_ABANDON = "Abandon the match for good?"


class PlainTable:
    def __init__(self, console: Console, session: Session) -> None:
        self.console, self.session = console, session
        self._announcer = Announcer(console, session)
        self._is_leaving = False
        self._if_yes: Callable[[], None] | None = None
        self._changed = asyncio.Event()
        self._has_left = asyncio.Event()
        session.changed = self._take_change

    async def run(self) -> None:
        """Until the player leaves or the table stops."""
        await until_first_ends(self._listen(), self._obey(), self._has_left.wait())

    async def _listen(self) -> None:
        async for update in self.session.updates():
            self._announcer.take(update)
            self._changed.set()

    def _take_change(self) -> None:
        self._announcer.take_change()
        if self.session.state.has_left:
            self._has_left.set()
        self._changed.set()

    @property
    def _needs_us(self) -> bool:
        state = self.session.state
        if state.lobby:
            return status.waits_for_us(state.lobby)
        is_over = (state.ended and not state.wants_rematch) or state.caught or state.went_on
        return bool(state.turn or self._if_yes or state.asks_us or is_over)

    async def _obey(self) -> None:
        while not self._is_leaving:
            while not (self.console.is_terminal or self._needs_us):
                self._changed.clear()
                await self._changed.wait()
            if (line := await self.console.read()) is None:
                return
            await self._do(line)

    async def _do(self, line: str) -> None:
        word, _, rest = ("undo" if fold(line) == "take back" else line).partition(" ")
        word = fold(word)
        if_yes, self._if_yes = self._if_yes, None
        numbers = [str(number) for number in range(1, len(self._announcer.decisions) + 1)]
        if if_yes and word in ("y", "yes"):
            if_yes()
        elif if_yes:
            self.console.say("Not done")
        elif word == "hint":
            await self._hint()
        elif word == "say" and rest:
            self.session.act(actions.SendChat(rest))
        elif word == "rules" and rest:
            self._change_rules(rest)
        elif word == "save" and rest:
            self._save_rules(rest)
        elif word in numbers and not rest:
            await self._decide(*self._announcer.decisions[numbers.index(word)])
        elif not rest and (command := self._commands().get(word)):
            command()
        elif line:
            self._move(line)

    async def _decide(self, label: str, action: actions.TableAction) -> None:
        state = self.session.state
        about_people = actions.about_people(state.lobby) if state.lobby else ()
        if (label, action) not in (*actions.decisions(state), *about_people):
            self.console.say("That is no longer on offer")
            return
        if isinstance(action, actions.Remove) and label.startswith("Remove"):
            self._confirm(f"{label}?", partial(self._remove, label, action))
            return
        self.session.act(action)
        if not self.console.is_terminal:  # The next line was written for what comes of this.
            self._changed.clear()
            await self._changed.wait()

    def _remove(self, label: str, action: actions.Remove) -> None:
        lobby = self.session.state.lobby
        is_there = lobby is not None and (label, action) in actions.about_people(lobby)
        self.console.say("Done" if is_there else "That is no longer on offer")
        if is_there:
            self.session.act(action)

    def _commands(self) -> dict[str, Callable[[], object]]:
        state, say = self.session.state, self.console.say
        view, voice = state.view, state.voice
        commands: dict[str, Callable[[], object]] = {
            "help": partial(self.console.write, reports.HELP),
            "rules": self._rules,
            "options": self._options,
            "people": self._announcer.tell_people,
            "standings": self._announcer.tell_standings,
            "quit": self._quit,
            "undo": partial(
                self._take_offer, actions.AskToTakeBack, "No move of yours can be taken back"
            ),
            "nudge": partial(self._take_offer, actions.NudgeSeat, "Nobody is keeping you waiting"),
            "leave": partial(self._take_offer, actions.LeaveAfterHand, "Type quit to leave"),
        }
        if view:
            commands |= {
                "hand": lambda: say(reports.hand(view, self.session.settings.sort)),
                "table": lambda: say(*reports.table(view, voice)),
                "last": lambda: say(reports.last_trick(view, voice)),
                "score": lambda: say(reports.score(view.state.totals, voice)),
                "cards": self._cards,
                "fair": self._fair,
            }
        possible = actions.open_now(state)
        if actions.LetBotPlay(True) in possible:
            commands["bot"] = partial(self._let_bot_play, True)
            commands["back"] = partial(self._let_bot_play, False)
        if phones := state.phones:
            commands["phones"] = partial(self._announcer.tell_phones, phones)
            commands["qr"] = partial(self.console.write_qr_code, phones.url)
        elif actions.InvitePhones() in possible:
            commands["phones"] = partial(self.session.act, actions.InvitePhones())
        if actions.AbandonMatch() in possible:
            commands["abandon"] = partial(self._confirm, _ABANDON, self._abandon)
        if actions.AskForRematch() in possible:
            again = partial(self.session.act, actions.AskForRematch())
            commands |= {"rematch": again, "next": again}
        return commands

    def _move(self, line: str) -> None:
        if (view := self.session.state.turn) is None:
            self.console.say("It is not your turn. Type help for what you can do")
            return
        try:
            move = read_move(line, view)
            view.check(move)
        except EngineError as error:
            self.console.say_objection(error)
            return
        make = partial(self._make, actions.MakeMove(view, move))
        if warning := view.state.rules.warning(view.cards, move):
            self._confirm(Text(warning, " Bid it anyway?"), make)
        elif isinstance(move, Concede):
            self._confirm(f"{prompts.CONCEDING} Concede?", make)
        elif isinstance(move, Discard):
            self._confirm(f"Discard {reports.cards(move.cards, view.state.hand.ranking)}?", make)
        else:
            make()

    def _make(self, move: actions.MakeMove) -> None:
        try:
            self.session.act(move)
        except EngineError as error:
            self.console.say_objection(error)

    def _confirm(self, question: str, then: Callable[[], None]) -> None:
        self._if_yes = then
        self.console.say(question, "Type yes or no")

    async def _hint(self) -> None:
        view = self.session.state.turn
        if (objection := status.against_hint(self.session.state, view is not None)) or not view:
            self.console.say(objection)
            return
        self.console.say_waiting(prompts.THINKING.rstrip("…"))
        advice = await self.session.hint(view)
        self.console.say(f"Hint: {as_typed(notation(advice.move))}", advice.reason)

    def _rules(self) -> None:
        lobby, view = self.session.state.lobby, self.session.state.view
        if rules := lobby.rules if lobby else view.state.rules if view else None:
            ranking = view.state.hand.ranking if view and not lobby else None
            for sentences in reports.rules_in_full(rules, ranking):
                self.console.say(*sentences)

    def _change_rules(self, words: str) -> None:
        lobby, saved = self.session.state.lobby, self.session.settings.saved_rules
        if not (lobby and lobby.is_host):
            self.console.say("The host can change the rules, in the lobby")
            return
        try:
            change = actions.ChangeRules(*read_rules(words, lobby.rules, lobby.options, saved))
        except RulesError as error:
            self.console.say_objection(error)
        else:
            self.session.act(change)

    def _save_rules(self, name: str) -> None:
        lobby, terms = self.session.state.lobby, self.session.state.terms
        if table := lobby or terms:
            try:
                self.console.say(f"Saved as {self.session.save_rules(name, table.rules)}")
            except RulesError as error:
                self.console.say_objection(error)

    def _options(self) -> None:
        self._announcer.list_decisions()
        if not self._announcer.decisions:
            self.console.say("There is nothing to decide now")

    def _cards(self) -> None:
        state = self.session.state
        lines = reports.spread(state.opened, state.voice) if state.opened else ["No hand is over"]
        for line in lines:
            self.console.say(line)

    def _fair(self) -> None:
        state, say = self.session.state, self.console.say
        assert state.terms is not None
        say(fairness.standing(state.caught is not None))
        say(f"The fingerprint is {' '.join(state.fingerprint)}", fairness.READ_ALOUD)
        say("Guaranteed:", *fairness.promised(state.terms))
        say("Not guaranteed:", *fairness.not_promised(state.terms))

    def _let_bot_play(self, is_wanted: bool) -> None:
        self.session.act(actions.LetBotPlay(is_wanted))
        self.console.say("A bot plays for you until you type back" if is_wanted else "You are back")

    def _take_offer(self, kind: type, otherwise: str) -> None:
        if offer := actions.offered(self.session.state, kind):
            self.session.act(offer[1])
            self.console.say(prompts.LEAVING if self.session.state.is_leaving else "")
        else:
            self.console.say(otherwise)

    def _quit(self) -> None:
        self.session.act(actions.SayFarewell())
        self._leave()

    def _abandon(self) -> None:
        self.session.act(actions.AbandonMatch())
        self._leave()

    def _leave(self) -> None:
        self._is_leaving = True
