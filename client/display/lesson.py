"""A lesson on a phone, in the place of the table's display while the table can spare its person."""

from dataclasses import replace

from client import status
from client.actions import AskToTakeBack, MakeMove
from client.choosing import Chooser
from client.display import reference, scores, table, turn
from client.display.buttons import Button, Buttons, Choose, Effect, Errand
from client.display.parts import (
    Display,
    Prompt,
    ScoreShown,
    SeatShown,
    SheetShown,
    SideTotal,
    TableShown,
    TopLine,
)
from client.lesson.progress import LESSONS, Lesson
from client.state import TableState
from client.wording import labels, results, rulebook
from client.wording.tone import Remark, Tone
from engine import Card, side_of

_OFFERS = {f"learn:{game}": game for game in LESSONS}
_NO_SHEET = "A lesson is not a match, so no score is kept."


class Lessons:
    """One person's. A lesson that is left, or gives way, is taken up again at the same step."""

    def __init__(self) -> None:
        self._unfinished: dict[str, Lesson] = {}
        self._lesson: Lesson | None = None
        self._chooser: Chooser | None = None
        self._buttons = Buttons()
        self._are_offered = self._was_asked_to_agree = False

    def over(self, display: Display, now: TableState, sort: str) -> Display:
        """The lesson that is open, or else the table's display with any that are on offer."""
        self._buttons.clear()
        is_asked = now.lobby is not None and status.waits_for_us(now.lobby)
        # While a chair is empty, someone who has yet to agree keeps nobody waiting.
        holds_up = is_asked and now.lobby is not None and None not in now.lobby.chairs
        self._are_offered = not (now.is_under_way or now.asks_us or holds_up)
        if not self._are_offered or (is_asked and not self._was_asked_to_agree):
            self._close()
        self._was_asked_to_agree = is_asked
        if lesson := self._lesson:
            if self._chooser is None or self._chooser.sort != sort:
                self._chooser = lesson.chooser(sort)
            shown = _display(lesson, self._chooser, self._buttons)
            return replace(
                shown,
                is_seated=display.is_seated,
                wants_seat=display.wants_seat,
                chat=display.chat,
                notices=display.notices,
            )
        return self._with_offers(display) if self._are_offered else display

    def press(self, id_: str) -> bool:
        """Whether it was a button of a lesson's, in the display that `over` last gave."""
        if id_ in _OFFERS and self._are_offered and self._lesson is None:
            self._turn_to(self._unfinished.pop(_OFFERS[id_], None) or Lesson.of(_OFFERS[id_]))
            return True
        effects = self._buttons.take(id_)
        for effect in effects:
            self._do(effect)
        return bool(effects)

    def _with_offers(self, display: Display) -> Display:
        offers = {
            game: Button(id_, f"{'Go on learning' if game in self._unfinished else 'Learn'} {game}")
            for id_, game in _OFFERS.items()
        }
        lobby = display.lobby
        if lobby and (offer := offers.get(display.top.game)):
            lobby = replace(lobby, buttons=(*lobby.buttons, offer))
        return replace(display, lobby=lobby, menu=(*offers.values(), *display.menu))

    def _do(self, effect: Effect) -> None:
        lesson, chooser = self._lesson, self._chooser
        assert lesson and chooser
        match effect:
            case Choose() if not lesson.task:
                pass
            case Choose(option) if chooser.is_discarding and isinstance(option, Card):
                chooser.pick(option)
            case Choose(option):
                chooser.point(option)
            case Errand.CONFIRM if move := chooser.confirm():
                self._turn_to(lesson.after(move))
            case MakeMove(move=move):
                self._turn_to(lesson.after(move))
            case Errand.THINK_AGAIN:
                chooser.cancel()
            case Errand.HINT:
                chooser.suggest(lesson.accepted[0])
            case Errand.GO_ON:
                self._turn_to(lesson.go_on())
            case AskToTakeBack():
                self._turn_to(lesson.back())
            case Errand.LEAVE:
                self._close()

    def _turn_to(self, lesson: Lesson | None) -> None:
        self._lesson, self._chooser = lesson, None

    def _close(self) -> None:
        if self._lesson and not self._lesson.is_finished:
            self._unfinished[self._lesson.game] = self._lesson
        self._turn_to(None)


def _display(lesson: Lesson, chooser: Chooser, buttons: Buttons) -> Display:
    state, voice = lesson.hand.state, lesson.voice
    rules, ranking = state.rules, state.hand.ranking
    totals = tuple(SideTotal(voice.side(side), state.totals[side]) for side in voice.sides)
    buttons.occasion("lesson", chooser)
    back = (buttons.add("lesson", "Back a step", AskToTakeBack()),) if lesson.earlier else ()
    display = Display(
        TopLine(f"Lesson: {lesson.game}", lesson.place, totals),
        _prompt(lesson, chooser, buttons),
        is_seated=True,
        event=lesson.happened[-1] if lesson.happened else "",
        menu=(*back, buttons.add("lesson", "Leave the lesson", Errand.LEAVE)),
        sheet=SheetShown((), (), _NO_SHEET),
        rules=reference.rules_shown(rules),
        ranking=rulebook.in_this_hand(rules, ranking) if ranking else None,
    )
    if lesson.shows_score:
        changes, hands = results.changes(state, voice), scores.card_rows(lesson.hand, voice)
        score = ScoreShown(
            voice.result(state), tuple(changes), voice.scoring(state), tuple(hands), ""
        )
        return replace(display, score=score, sheet=None)
    return replace(
        display,
        table=_table(lesson),
        hand=turn.held_cards(chooser, buttons),
        picker=turn.picker(chooser, buttons) if lesson.shows_picker else None,
    )


def _prompt(lesson: Lesson, chooser: Chooser, buttons: Buttons) -> Prompt:
    """The lesson speaks here and not in the `tip`, which a page may have been told to hide."""
    says = Remark(lesson.says, Tone.STRONG if lesson.correction else Tone.PLAIN)
    if lesson.task:
        buttons.occasion("move", (chooser, chooser.cursor, chooser.marked, chooser.question))
        task = Remark(lesson.task, Tone.PLAIN if lesson.correction else Tone.STRONG)
        lines = (says, Remark(chooser.objection, Tone.BAD) if chooser.objection else task)
        ways = tuple(turn.turn_buttons(chooser, buttons, has_hints=True))
        return Prompt(lines, ways, turn.what_to_choose(chooser))
    if lesson.is_finished:
        main = buttons.add("lesson", "Back to the table", Errand.LEAVE, tone=Tone.STRONG)
    else:
        main = buttons.add("lesson", "Go on", Errand.GO_ON, tone=Tone.STRONG)
    if lesson.earlier:
        return Prompt((says,), (main, buttons.add("lesson", "Back", AskToTakeBack())))
    return Prompt((says,), (main, buttons.add("lesson", "Leave", Errand.LEAVE)))


def _table(lesson: Lesson) -> TableShown:
    state, hand, voice = lesson.hand.state, lesson.hand.state.hand, lesson.voice
    order = table.from_our_seat(voice.seat, state.rules.seats)
    seats = (
        SeatShown(
            name=voice.names[seat],
            is_our_side=side_of(seat) == voice.sides[0],
            is_awaited=seat == state.turn,
            is_out=False,
            notes=tuple(labels.of_seat(hand, seat, False, None)),
            hidden=0 if seat == voice.seat else state.cards_held(seat),
            shown=(),
        )
        for seat in order
    )
    return TableShown(
        seats=tuple(seats),
        trick=table.played_cards(lesson.trick, order, voice),
        last_trick=table.played_cards(hand.tricks[-1] if hand.tricks else None, order, voice),
        contract=table.contract_shown(state, voice),
        tallies=tuple(labels.tally(state, side) for side in voice.sides if hand.contract),
        caption=lesson.caption,
    )
