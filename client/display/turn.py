"""The cards in hand, what there is to choose from, and the button that makes the move."""

from collections.abc import Iterator
from math import ceil

from client.actions import AskToTakeBack, LetBotPlay, MakeMove, offered
from client.choosing import Chooser, Option, Reply
from client.display.buttons import Button, Buttons, Choose, Errand
from client.display.parts import HeldCard, Picker, PickerCell, Prompt
from client.playback import Playback
from client.state import TableState
from client.wording import labels, prompts
from client.wording.cards import as_held, call_name, suit_of, trump_name
from client.wording.tone import Remark, Tone
from engine import Bid, Card, ClaimRest, Discard, Misere, NameJoker, NameTrump, Pass, Play, Text

_MOST_IN_A_ROW = 5


def held_cards(chooser: Chooser, buttons: Buttons) -> tuple[HeldCard, ...]:
    view, faded = chooser.view, chooser.unplayable

    def held(card: Card) -> HeldCard:
        is_marked = card in chooser.marked
        # Taking a mark back has an id of its own, so that a repeated tap does not undo the first.
        id_ = buttons.harmless(f"{'keep' if is_marked else 'card'}:{card}", Choose(card))
        if not chooser.is_discarding:
            return HeldCard(id_, card, card == chooser.cursor, card in faded, "")
        note = "out" if is_marked else "new" if card in view.kitty else ""
        return HeldCard(id_, card, is_marked, False, note)

    return tuple(map(held, as_held(view.cards, view.state.hand.ranking, chooser.sort)))


def picker(chooser: Chooser, buttons: Buttons) -> Picker | None:
    view = chooser.view
    if chooser.is_discarding:
        marked = as_held(chooser.marked, view.state.hand.ranking)
        empty = (None,) * (view.state.rules.kitty_size - len(marked))
        return Picker("Your discard", slots=(*marked, *empty))
    if chooser.is_bidding:
        return Picker("Bids", _auction(chooser, buttons), is_auction=True)
    if chooser.question:
        suits = (reply for reply in chooser.question.replies if reply.move)
        return Picker(chooser.question.text, (tuple(_cell(chooser, s, buttons) for s in suits),))
    if moves := chooser.declarations:
        row = tuple(_cell(chooser, move, buttons) for move in moves)
        return Picker(labels.of_declaration(moves[0]), (row,))
    return None


def _auction(chooser: Chooser, buttons: Buttons) -> tuple[tuple[PickerCell, ...], ...]:
    """A ladder too long for one row is folded, as evenly as it can be."""
    *bids, others = chooser.moves_in_rows
    most = _MOST_IN_A_ROW if len(bids) > 1 else _MOST_IN_A_ROW - 1
    across = ceil(len(bids[0]) / ceil(len(bids[0]) / most))
    rows = [row[at : at + across] for row in bids for at in range(0, len(row), across)]
    return tuple(tuple(_cell(chooser, call, buttons) for call in row) for row in (*rows, others))


def _cell(chooser: Chooser, option: Option, buttons: Buttons) -> PickerCell:
    state, auction = chooser.view.state, chooser.view.state.hand.auction
    move = option.move if isinstance(option, Reply) else option
    id_, is_chosen = buttons.harmless(f"choose:{move}", Choose(option)), option == chooser.cursor
    match move:
        case NameTrump(suit) | NameJoker(suit) | Play(_, suit):
            return PickerCell(id_, trump_name(suit).capitalize(), suit, is_chosen=is_chosen)
        case Pass():
            is_faded = chooser.is_live and not chooser.allows(move)
            return PickerCell(id_, "Pass", None, is_chosen=is_chosen, is_faded=is_faded)
    assert isinstance(move, Bid)
    is_open = chooser.allows(move) if chooser.is_live else move in state.rules.bids_over(auction)
    return PickerCell(
        id_,
        label=call_name(move).capitalize() if isinstance(move, Misere) else call_name(move),
        suit=suit_of(move),
        note=labels.worth(state.rules, move),
        is_chosen=is_chosen,
        is_faded=not is_open,
        is_standing=auction.standing is not None and move == auction.standing.bid,
    )


def turn_prompt(
    now: TableState, playback: Playback, chooser: Chooser, hint: str, buttons: Buttons
) -> Prompt:
    view, voice = chooser.view, playback.state.voice
    note, event = prompts.hundred_point_note(view, voice), Remark(playback.line, Tone.MUTED)
    if now.auto:
        buttons.occasion("bot", now.auto)
        back = buttons.add("bot", "Take your seat back", LetBotPlay(False), tone=Tone.STRONG)
        return Prompt(
            (Remark(prompts.LEAVING if now.is_leaving else prompts.BOT_IS_PLAYING), event), (back,)
        )
    if not chooser.is_live:
        first = Remark(chooser.objection, Tone.BAD) if chooser.objection else Remark(playback.line)
        is_idle = now.caught or view.is_my_turn
        buttons.occasion("undo", now.undoable)
        undo = (offer[1] for offer in [offered(now, AskToTakeBack)] if offer)
        ways = tuple(buttons.add("undo", "Take back", action) for action in undo)
        return Prompt((first, Remark(note)), ways, "" if is_idle else prompts.waiting(view, voice))
    buttons.occasion("move", (chooser, chooser.cursor, chooser.marked, chooser.question))
    lines = _lines(chooser, hint, note) or (Remark(prompts.your_turn(view), Tone.STRONG), event)
    ways = tuple(turn_buttons(chooser, buttons, now.options.hints))
    if (claim := offered(now, ClaimRest)) and not (chooser.cursor or chooser.question):
        lines = (Remark(prompts.MAY_CLAIM, Tone.GOOD), *lines[:1])
        ways = (buttons.add("move", *claim, tone=Tone.STRONG), *ways)
    return Prompt(lines, ways, what_to_choose(chooser))


def _lines(chooser: Chooser, hint: str, note: str) -> tuple[Remark, ...]:
    """Whatever needs saying more than what has just happened."""
    if chooser.objection:
        return (Remark(chooser.objection, Tone.BAD),)
    if hint:
        return (Remark(hint),)
    if chooser.question:
        return (Remark(chooser.question.text, Tone.STRONG),)
    task = Remark(prompts.your_turn(chooser.view), Tone.STRONG)
    if chooser.is_discarding:
        return (task,)
    cursor, ranking = chooser.cursor, chooser.view.state.hand.ranking
    is_obvious = isinstance(cursor, NameTrump) or (isinstance(cursor, Card) and ranking)
    does = "" if is_obvious else prompts.consequence(chooser.view, cursor, chooser.marked)
    if does and not (note and cursor == Pass()):
        return task, Remark(Text("This ", does))
    return (task, Remark(note)) if note else ()


def turn_buttons(chooser: Chooser, buttons: Buttons, has_hints: bool) -> Iterator[Button]:
    view, cursor, question = chooser.view, chooser.cursor, chooser.question

    def main(label: str, effect: MakeMove | Errand) -> Button:
        return buttons.add("move", label, effect, tone=Tone.STRONG)

    if chooser.is_discarding:
        if len(chooser.marked) == view.state.rules.kitty_size:
            yield main("Discard these", MakeMove(view, Discard(chooser.marked)))
    elif question:
        if isinstance(cursor, Reply):
            yield main(f"Call for {cursor.label}", Errand.CONFIRM)
        elif chooser.is_bidding and (reply := question.replies[0]).move:
            yield main(reply.label, MakeMove(view, reply.move))
        yield Button(buttons.harmless("back", Errand.THINK_AGAIN), "Back")
        return
    elif cursor is not None:
        yield main(prompts.order(view, cursor), Errand.CONFIRM)
    if has_hints:
        yield Button(buttons.harmless("hint", Errand.HINT), "Hint")


def what_to_choose(chooser: Chooser) -> str:
    if chooser.is_discarding:
        return f"{len(chooser.marked)} of {chooser.view.state.rules.kitty_size} marked"
    if chooser.is_bidding:
        return "Choose a bid, or pass"
    if chooser.declarations and not chooser.question:
        return "Choose a suit or a card"
    return "Choose a suit" if chooser.question else "Choose a card"
