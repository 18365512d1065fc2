"""After a hand: how the score came about, and every card. After the last: the result."""

from collections.abc import Iterator

from client import actions, evening, status
from client.display.buttons import Button, Buttons, Errand
from client.display.parts import CardRow, Prompt, ResultShown, ScoreShown, SheetLine, SheetShown
from client.display.table import from_our_seat
from client.playback import Playback
from client.state import TableState
from client.wording import fairness, results
from client.wording.cards import as_held, call_name
from client.wording.tone import Remark, Tone
from client.wording.voice import Voice
from engine import FaceUp, State, Text


def score_shown(playback: Playback) -> ScoreShown:
    state, voice, opened = playback.state.sheet[-1], playback.state.voice, playback.opened
    return ScoreShown(
        title=voice.result(state),
        changes=tuple(results.changes(state, voice)),
        story=voice.scoring(state),
        hands=tuple(card_rows(opened, voice)) if opened else (),
        note="" if opened else results.why_not_opened(state),
    )


def card_rows(opened: FaceUp, voice: Voice) -> Iterator[CardRow]:
    hand, discarded = opened.state.hand, opened.discarded
    rows = []
    for seat in from_our_seat(voice.seat, opened.state.rules.seats):
        label = voice.who(seat)
        if hand.contract and hand.contract.declarer == seat:
            label = Text(label, " · ", call_name(hand.contract.bid))
        rows.append((label, opened.dealt[seat]))
    for label, cards in (*rows, ("Kitty", opened.kitty)):
        if cards:
            yield CardRow(label, as_held(cards, hand.ranking), as_held(cards & discarded, None))
    if discarded:
        yield CardRow("Discarded", as_held(discarded, hand.ranking))


def score_prompt(now: TableState, playback: Playback, buttons: Buttons) -> Prompt:
    state = playback.state.sheet[-1]
    buttons.occasion("score", state)
    label = f"On to {results.what_follows(state)}"
    lines = (Remark(results.NEXT_IS_OURS, Tone.STRONG),) if now.keeps_others_waiting else ()
    return Prompt(lines, (buttons.add("score", label, Errand.GO_ON, tone=Tone.STRONG),))


def result_shown(now: TableState, playback: Playback) -> ResultShown:
    state, voice, ended = playback.state.sheet[-1], playback.state.voice, playback.state.ended
    assert state.winner is not None
    if now.caught:
        verdict = Remark(results.CHEATED, Tone.BAD)
    elif ended:
        tone = Tone.GOOD if ended.is_opened else Tone.PLAIN
        verdict = Remark(fairness.verdict(ended.is_opened), tone)
    else:
        verdict = Remark(results.OPENING, Tone.MUTED)
    return ResultShown(results.banner(state.winner, voice), voice.victory(state), verdict)


def result_prompt(now: TableState, playback: Playback, buttons: Buttons) -> Prompt:
    buttons.occasion("result", playback.state.terms)
    ways: list[Button] = []
    if evening.has_gone_on(now, playback.state) or actions.AskForRematch() in actions.open_now(now):
        label = evening.next_match(now)
        ways.append(buttons.add("result", label, Errand.NEXT_MATCH, tone=Tone.STRONG))
    ways.append(Button(buttons.harmless("leave", Errand.ASK_ABOUT_LEAVING), "Leave"))
    return Prompt((), tuple(ways), "Waiting for the lobby" if now.wants_rematch else "")


def sheet_shown(shown: TableState) -> SheetShown:
    voice = shown.voice
    lines = tuple(_sheet_line(state, shown.voice_of(state)) for state in shown.sheet)
    sides = tuple(map(voice.side, voice.sides))
    return SheetShown(sides, lines, " ".join(status.under_sheet(shown)))


def _sheet_line(state: State, voice: Voice) -> SheetLine:
    contract, outcome = state.hand.contract, state.hand.outcome
    totals = tuple(state.totals[side] for side in voice.sides)
    if outcome is None:
        return SheetLine(state.number, results.THROWN_IN, None, (0,) * len(totals), totals)
    changes = tuple(outcome.change[side] for side in voice.sides)
    if contract is None:
        return SheetLine(state.number, results.ALL_PASSED, None, changes, totals)
    played = Text(call_name(contract.bid), " ", voice.who(contract.declarer))
    return SheetLine(state.number, played, outcome.made, changes, totals)
