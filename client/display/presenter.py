"""Follows a session, keeps its `Display`, and takes buttons back."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from itertools import count

from client import actions, evening, status
from client.choosing import Chooser, Option
from client.display import menu, reference, scores, seats, table, turn
from client.display.buttons import Buttons, Choose, Effect, Errand
from client.display.lesson import Lessons
from client.display.parts import Display, Numbered, Prompt, TopLine
from client.playback import Playback, Showing
from client.session import Session
from client.wording import guide, prompts, rulebook
from engine import Card, IllegalMove, View, describe
from p2p import Notice, Nudged, ProposalDropped, RequestEnded, Said, Update

CHAT_SHOWN, NOTICES_SHOWN = 50, 3
PROGRESS_STEP = 10
"""Per cent. A screen reader says each."""


class Presenter:
    def __init__(
        self, session: Session, changed: Callable[[], object], leave: Callable[[], object]
    ) -> None:
        """Calls `changed` when the display may differ, and `leave` once leaving is confirmed."""
        self._session, self._changed, self._leave = session, changed, leave
        self._playback, self._buttons = Playback(session, self._redraw), Buttons()
        self._lessons = Lessons()
        self._chooser: Chooser | None = None
        self._hint = ""
        self._thinking: asyncio.Task[None] | None = None
        self._asked: Errand | None = None
        self._chat: tuple[Numbered, ...] = ()
        self._notices: tuple[Numbered, ...] = ()
        self._numbers = count(1)
        self._nudges = 0
        self._display: Display | None = None
        session.changed = self._take_change

    async def run(self) -> None:
        """The only reader of the session's updates. It returns when they end."""
        async with asyncio.TaskGroup() as tasks:
            pacing = tasks.create_task(self._playback.run())
            try:
                async for update in self._session.updates():
                    self._playback.take(update)
                    self._note(update)
                    self._redraw()
            finally:
                pacing.cancel()
                self._forget_hint()

    def display(self) -> Display:
        if self._display is None:
            self._buttons.clear()
            now, sort = self._session.state, self._session.settings.sort
            self._display = self._lessons.over(self._draw(), now, sort)
        return self._display

    def press(self, id_: str) -> None:
        """An id that is not in the present display does nothing."""
        self.display()
        if self._lessons.press(id_):
            self._redraw()
            return
        effects = self._buttons.take(id_)
        # Hints take turns with the table's bots, so asking again must not start another search.
        if effects and not (self._hint and Errand.HINT in effects):
            self._forget_hint()
            for effect in effects:
                self._do(effect)
            self._redraw()

    def say(self, text: str) -> None:
        self._session.act(actions.SendChat(text))

    def skip_to_result(self) -> None:
        """If there is one. Only for the last display."""
        self._playback.skip_to_result()

    # From the table

    def _note(self, update: Update) -> None:
        match update:
            case Said(seat=seat, text=text):
                is_ours = seat is not None and seat == self._own_seat
                line = Numbered(next(self._numbers), status.speaker(update), text, is_ours)
                self._chat = (*self._chat, line)[-CHAT_SHOWN:]
            case Notice(text) | ProposalDropped(text) | RequestEnded(text):
                self._give_notice(self._without_paths(text))
            case Nudged(seat=seat):
                self._nudges += seat == self._own_seat
                self._give_notice(status.of_nudge(self._session.state, update))
        if isinstance(update, ProposalDropped):
            # The same proposal may be made again before anyone has looked, and is a new question.
            self._buttons.occasion("answers", None)

    def _give_notice(self, words: str) -> None:
        if words:
            notice = Numbered(next(self._numbers), "", words)
            self._notices = (*self._notices, notice)[-NOTICES_SHOWN:]

    def _take_change(self) -> None:
        self._redraw()
        if self._session.state.has_left:
            self._leave()

    def _without_paths(self, text: str) -> str:
        """Up to the first sentence that names a file of ours."""
        before, folder, _ = text.partition(str(self._session.setup.home.data))
        return before[: before.rfind(". ") + 1] if folder else text

    @property
    def _own_seat(self) -> int | None:
        now = self._session.state
        return now.lobby.seat if now.lobby else now.seat

    def _redraw(self) -> None:
        self._display = None
        self._changed()

    def _draw(self) -> Display:
        now, playback, buttons = self._session.state, self._playback, self._buttons
        confirmation = menu.confirmation(now, self._asked, buttons)
        if confirmation is None:
            self._asked = None
        display = Display(
            TopLine("cardpeer"),
            Prompt(),
            is_seated=self._own_seat is not None,
            wants_seat=now.plays,
            confirmation=confirmation,
            menu=menu.menu(now, self._session.settings, buttons),
            standings=seats.standings_shown(now),
            chat=self._chat,
            notices=self._notices,
            has_transcript=bool(now.ended or now.caught),
        )
        if playback.showing is Showing.LOBBY and (lobby := now.lobby):
            return replace(
                display,
                top=TopLine(lobby.rules.game, describe(lobby.rules).name),
                call=self._call(),
                lobby=seats.lobby_shown(now, lobby, buttons),
                rules=reference.rules_shown(lobby.rules),
            )
        if playback.showing in (Showing.NOTHING, Showing.LOBBY) or playback.view is None:
            return replace(display, waiting=self._why_waiting())
        return self._in_match(display, playback.view)

    @property
    def _catching_up(self) -> str:
        return self._session.catching_up.words_in_steps(PROGRESS_STEP)

    def _why_waiting(self) -> tuple[str, ...]:
        now = self._session.state
        if self._catching_up:
            return (self._catching_up,)
        if now.searching:
            return status.headline(now), *status.details(now)
        return ("Starting the match." if now.terms else "Taking your seat…",)

    def _in_match(self, display: Display, view: View) -> Display:
        now, playback, buttons = self._session.state, self._playback, self._buttons
        rules, ranking = view.state.rules, view.state.hand.ranking
        display = replace(
            display,
            top=table.top_line(playback.state, view, status.of_clock(now)),
            event=playback.line,
            call=self._call(),
            seats=None if now.lobby else seats.seats_shown(now, self._catching_up, buttons),
            sheet=scores.sheet_shown(playback.state),
            rules=reference.rules_shown(rules),
            ranking=rulebook.in_this_hand(rules, ranking) if ranking else None,
            fairness=reference.fairness_shown(now),
        )
        if playback.showing is Showing.SCORE:
            prompt = scores.score_prompt(now, playback, buttons)
            return replace(display, score=scores.score_shown(playback), prompt=prompt)
        if playback.showing is Showing.RESULT:
            prompt = scores.result_prompt(now, playback, buttons)
            return replace(display, result=scores.result_shown(now, playback), prompt=prompt)
        chooser = self._chooser_for(view)
        return replace(
            display,
            table=table.table_shown(now, playback, view),
            hand=turn.held_cards(chooser, buttons),
            picker=None if now.caught else turn.picker(chooser, buttons),
            prompt=turn.turn_prompt(now, playback, chooser, self._hint, buttons),
            tip="" if view.seat is None or now.auto else guide.tip(view),
        )

    def _call(self) -> str:
        now = self._session.state
        if now.proposal and now.proposal.asks_us:
            return str(self._buttons.occasion("call", (now.proposal.by, now.proposal.changes)))
        if now.request and now.request.asks_us:
            return str(self._buttons.occasion("call", now.request.id))
        if self._playback.wants_us:
            return str(self._buttons.occasion("call", (now.view, self._nudges)))
        self._buttons.occasion("call", None)
        return ""

    def _chooser_for(self, view: View) -> Chooser:
        chooser, is_live = self._chooser, self._playback.is_our_turn
        sort = self._session.settings.sort
        if chooser is None or (chooser.view, chooser.is_live, chooser.sort) != (
            view,
            is_live,
            sort,
        ):
            self._chooser = chooser = Chooser(view, is_live, sort)
            self._forget_hint()
        return chooser

    # From the person

    def _do(self, effect: Effect) -> None:
        chooser = self._chooser
        match effect:
            case Choose(option) if chooser:
                _choose(chooser, option)
            case Errand.CONFIRM if chooser and (move := chooser.confirm()):
                self._act(actions.MakeMove(chooser.view, move))
            case Errand.THINK_AGAIN if chooser:
                chooser.cancel()
            case Errand.HINT if chooser:
                self._hint, chooser.objection = prompts.THINKING, ""
                self._thinking = asyncio.create_task(self._give_hint(chooser))
            case Errand.GO_ON:
                self._playback.go_on()
            case Errand.NEXT_MATCH:
                # Someone else's asking may have overtaken this tap.
                if not evening.has_gone_on(self._session.state, self._playback.state):
                    self._act(actions.AskForRematch())
                self._playback.go_on()
            case Errand.ASK_ABOUT_BOT | Errand.ASK_ABOUT_LEAVING | Errand.ASK_ABOUT_CONCEDING:
                self._asked = effect
            case Errand.DISMISS:
                self._asked = None
            case Errand.LEAVE:
                self._leave()
            case _ if not isinstance(effect, Choose | Errand):
                self._act(effect)

    def _act(self, action: actions.TableAction) -> None:
        try:
            self._session.act(action)
        except IllegalMove as error:
            assert self._chooser is not None
            self._chooser.objection = error.text
        if isinstance(action, actions.LetBotPlay | actions.LeaveAfterHand):
            self._playback.reconsider()

    async def _give_hint(self, chooser: Chooser) -> None:
        advice = await self._session.hint(chooser.view)
        chooser.suggest(advice.move)
        self._hint = prompts.hint(advice)
        self._redraw()

    def _forget_hint(self) -> None:
        """A hint that comes after the person has moved on must not change what they chose."""
        self._hint = ""
        if self._thinking:
            self._thinking.cancel()


def _choose(chooser: Chooser, option: Option) -> None:
    if chooser.is_discarding and isinstance(option, Card):
        chooser.pick(option)
        return
    if chooser.question and option not in chooser.question.replies:
        chooser.cancel()
    chooser.point(option)
