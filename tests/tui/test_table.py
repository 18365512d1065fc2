"""The table, played against a script."""

import pytest
from rich.cells import cell_len

import client.playback as playback
from engine import choose_rules, parse_move
from p2p import (
    Awaiting,
    Chair,
    Chartered,
    Latecomer,
    LobbyChanged,
    Notice,
    Presence,
    Proposed,
    Said,
    SeatsWanted,
    Stopped,
    WentOn,
)
from protocol import Due, Kind
from tests.client.scripted import CHAIRS, CODE, FULL, in_hearts, lobby, mid_hand, table
from tests.tui.camera import cells
from tests.tui.hands import by_keys, by_mouse, table_screen_of, turn_of
from tests.tui.player import seated
from tests.tui.scenes import LONG_NAMES

MARKUP = ("[/bad]", "[@click=x]x", "[b]b[/b]", "$accent\\")
BO_IS_AWAY = Presence(frozenset({1}), frozenset())


@pytest.mark.parametrize("make", [by_keys, by_mouse])
@pytest.mark.parametrize(
    ("game", "opening"), [("500", ["bid 7S"]), ("200", ["bid 60", "trump H"])], ids=["500", "200"]
)
async def test_a_hand_is_played_to_its_score(game, opening, make, tmp_path):
    it = table(game).deal()
    it.others_answer, meant = True, list(map(parse_move, opening))
    async with seated(tmp_path, it) as player:
        while turn_of(player) and len(it.view.cards) > 1:
            if len(meant) == len(it.made):
                meant.append(it.plainest())
            await make(player, meant[len(it.made)])
            assert it.made[: len(meant)] == meant[: len(it.made)] != []
        await player.until(lambda: player.sees("The bidders, you and"))
        assert it.made[: len(meant)] == meant and it.hand.state.hand.outcome
        assert player.sees(f"We {it.hand.state.totals[0]}") and player.sees("The bidders, you and")


async def test_keys_pressed_early_or_twice_play_nothing(tmp_path):
    it = in_hearts()
    async with seated(tmp_path, it) as player:
        await player.press("right", *"jh", "enter")
        assert player.sees("It is not your turn.")
        it.until_our_turn()
        await player.until(lambda: turn_of(player))
        await player.press("enter", "space")
        assert it.made == []
        it.others_answer = True
        await player.press("right", "enter", "enter", "enter")
        await player.press("enter")
        assert len(it.made) == 1 and turn_of(player)


async def test_chat_typed_in_one_burst_is_chat_and_not_a_card(tmp_path):
    it = mid_hand()
    async with seated(tmp_path, it) as player:
        await player.press("t", *"qs", "enter")
        assert (it.made, it.asked) == ([], [("say", "qs")])


async def test_an_illegal_card_says_why_when_clicked(tmp_path):
    it = mid_hand()
    async with seated(tmp_path, it) as player:
        await by_mouse(player, parse_move("play AD"))
        assert player.sees("You must follow spades.") and it.made == []


async def test_a_click_on_the_header_opens_what_it_stands_for(tmp_path):
    async with seated(tmp_path, mid_hand()) as player:
        await player.click_text("✓ fair")
        await player.until(lambda: player.sees("Every proof so far holds"))


async def test_a_hint_chooses_a_move_and_leaves_it_to_the_player(tmp_path, monkeypatch):
    monkeypatch.setattr("client.session.DEFAULT_LEVEL", "easy")
    it = mid_hand()
    async with seated(tmp_path, it) as player:
        await player.press("h")
        await player.until(lambda: player.sees("Hint Play"))
        assert it.made == []
        await player.press("enter")
        assert len(it.made) == 1


async def test_the_score_stays_until_it_is_read_while_the_next_hand_goes_on(tmp_path):
    it = in_hearts().finish().deal().until_our_turn()
    async with seated(tmp_path, it) as player:
        assert player.sees("Ana made 7♥") and player.sees("It is your turn in the next hand")
        await player.press("enter", "enter")
        assert player.sees("hand 2") and turn_of(player) and it.made == []


async def test_a_watcher_never_has_to_press_a_key(tmp_path):
    async with seated(tmp_path, in_hearts(seat=None).finish().deal()) as player:
        await player.until(lambda: player.sees("hand 2"))
        await player.press("g", "a")
        assert player.sees("You have asked for a seat")


async def test_a_finished_trick_holds_back_the_next_lead(tmp_path, monkeypatch):
    monkeypatch.setattr(playback, "BETWEEN_MOVES", 0)
    monkeypatch.setattr(playback, "READING_A_TRICK", 3600)
    it = in_hearts().until(lambda state: state.hand.tricks and state.hand.trick)
    async with seated(tmp_path, it, speed="normal", animation=False) as player:
        assert player.sees("Ana takes the trick")
        assert table_screen_of(player).play.felt.scene.trick == it.hand.state.hand.tricks[0]


async def test_cards_slide_to_where_they_would_have_been_put(tmp_path, monkeypatch):
    monkeypatch.setattr(playback, "BETWEEN_MOVES", 0)
    it = in_hearts()
    async with seated(tmp_path, it, speed="fast") as player:
        it.moves("*")
        felt = table_screen_of(player).play.felt
        await player.until(lambda: felt.scene.trick and felt.arriving == 0)
        slid = player.screen
    async with seated(tmp_path, in_hearts().moves("*")) as player:
        assert player.screen == slid


async def test_a_sliding_card_redraws_only_the_lines_that_it_changes(tmp_path, monkeypatch):
    async with seated(tmp_path, in_hearts().moves("*")) as player:
        felt, redrawn = table_screen_of(player).play.felt, []
        monkeypatch.setattr(felt, "refresh", lambda *lines: redrawn.append([r.y for r in lines]))
        before = felt.canvas
        felt.arriving = 0.01
        assert not redrawn
        felt.arriving = 1.0
        lines = range(before.height)
        changed = [y for y in lines if felt.canvas.strip(y) != before.strip(y)]
        monkeypatch.undo()
        assert redrawn == [changed] and 0 < len(changed) < len(lines)


async def test_an_idle_table_has_no_timer_running(tmp_path):
    async with seated(tmp_path, mid_hand()) as player:
        await player.press("right")
        nodes = [player.app, *player.app.screen.walk_children(with_self=True)]
        await player.until(
            lambda: (
                not any(
                    timer._active.is_set() and timer._task and not timer._task.done()
                    for node in nodes
                    for timer in node._timers
                )
            ),
            seconds=10,
        )


@pytest.mark.parametrize(
    ("bell", "code", "rings"),
    [("with friends", CODE, 1), ("with friends", None, 0), ("always", None, 1), ("never", CODE, 0)],
)
async def test_the_bell_rings_once_for_a_turn(bell, code, rings, tmp_path):
    it, rung = in_hearts(code=code), []
    async with seated(tmp_path, it, bell=bell) as player:
        player.app.bell = lambda: rung.append(True)
        it.until_our_turn()
        await player.until(lambda: turn_of(player))
        await player.press("right", "right")
        assert len(rung) == rings


async def test_names_and_chat_are_shown_as_typed(tmp_path):
    it = table(names=MARKUP, bots=(2,), options={"hands": 1})
    it.send(LobbyChanged(it.rules, tuple(map(Chair, MARKUP)), 0, 0, CODE))
    async with seated(tmp_path, it) as player:
        assert all(map(player.sees, MARKUP))
        await player.press("p")
        assert player.sees("Remove [b]b[/b]")
        await player.press("escape")
        it.deal().moves("pass, bid 7H, pass, pass, *").until_our_turn(1).send(BO_IS_AWAY)
        await player.until(lambda: turn_of(player))
        assert all(map(player.sees, MARKUP)) and player.sees("[@click=x]x is away")
        for key, words in {"g": "bot for [@click=x]x", "l": "$accent\\", "f": "[/bad]'s"}.items():
            await player.press(key)
            assert player.sees(words)
            await player.press("escape")
        it.send(Said("[/bad]", None, "[@click=app.quit]x"), Notice("[/worse]"))
        await player.until(lambda: player.sees("(watching) [/bad]: [@click=app.quit]x"))
        assert player.sees("[/worse]")
        await player.click_text("[@click=app.quit]x")
        await player.press("t")
        assert player.sees("(watching) [/bad]: [@click=app.quit]x")
        await player.press("escape")
        it.finish()
        await player.until(lambda: player.sees("The bidders, [@click=x]x and $accent\\"))


async def test_a_notice_keeps_its_end_however_it_wraps(tmp_path):
    notices = [Notice(f"{'x' * 43} is {'y' * length}!") for length in range(39, 44)]
    async with seated(tmp_path, mid_hand().send(*notices)) as player:
        await player.until(lambda: player.screen.count("x" * 43) == len(notices))
        assert player.screen.count("y!") == len(notices)


async def test_fifteen_cards_and_the_longest_names_are_whole_at_any_size(tmp_path):
    it = table(preset="american", names=LONG_NAMES).deal().moves("bid 7S, pass, pass, pass")
    async with seated(tmp_path, it) as player:
        hand = table_screen_of(player).play.hand
        for size in ((80, 24), (84, 29), (104, 38), (116, 38), (200, 60)):
            await player.pilot.resize_terminal(*size)
            await player.settle()
            assert {cell_len(line) for line in player.screen.split("\n")} == {size[0]}
            halves = (LONG_NAMES[1][:8], LONG_NAMES[1][8:])
            assert all(map(player.sees, (LONG_NAMES[0], *halves, *LONG_NAMES[2:])))
            for region, card in hand.canvas.targets:
                assert region.x >= 0 and region.right <= size[0]
                assert hand.canvas.target_at(region.x + 3, 1) == card
            assert len(hand.canvas.targets) == 15


async def test_a_small_terminal_says_so_takes_no_move_and_recovers(tmp_path):
    it = mid_hand()
    async with seated(tmp_path, it) as player:
        before = player.screen
        await player.pilot.resize_terminal(79, 24)
        await player.until(lambda: player.sees("too small: 79x24"))
        await player.press("right", "enter")
        await player.pilot.resize_terminal(80, 24)
        await player.until(lambda: player.screen == before)
        assert it.made == []


async def test_no_color_sends_no_colour_and_still_tells_cards_apart(tmp_path, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with seated(tmp_path, mid_hand()) as player:
        backgrounds = {cell.background for line in cells(player.app) for cell in line}
        assert backgrounds == {"#000000", "#d0d0d0"}  # The terminal's own, and that reversed.
        assert player.sees(":A♦ :") and player.sees("╭────╮╭────╮")


async def test_a_bot_takes_the_seat_and_gives_it_back(tmp_path):
    it = mid_hand()
    async with seated(tmp_path, it) as player:
        await player.press(*"bid", "enter")
        assert it.asked == [] and turn_of(player)
        await player.press("b", "y", "right", "enter")
        assert player.sees("A bot is playing for you") and it.made == []
        await player.press("b")
        assert it.asked == [("let_bot_play", "easy"), ("let_bot_play", None)] and turn_of(player)


async def test_the_table_goes_on_with_a_bot_or_a_latecomer(tmp_path):
    eve = Latecomer("Eve", b"e")
    it = mid_hand().send(BO_IS_AWAY, SeatsWanted((eve,)))
    async with seated(tmp_path, it) as player:
        await player.press("g", "b")
        await player.click_text("Bo is away")
        await player.click_text("Seat Eve in place of Bo")
        assert it.asked == [("propose", {1: "easy"}, None), ("propose", {1: eve}, None)]


async def test_nobody_is_told_to_wait_for_someone_who_has_left_for_good(tmp_path):
    async with seated(
        tmp_path, mid_hand().send(Presence(frozenset({1}), frozenset({1})))
    ) as player:
        assert player.sees("Bo left for good. Press g to go on with a bot.")


async def test_seating_a_latecomer_in_place_of_a_bot_is_said_to_wait_for_the_hand(tmp_path):
    it = mid_hand(bots=(3,)).send(SeatsWanted((Latecomer("Eve", b"e"),)))
    async with seated(tmp_path, it) as player:
        await player.press("g")
        assert player.sees("take over from a bot") and player.sees("Seat Eve in place of Cy")


async def test_an_answer_goes_only_to_the_proposal_that_was_read(tmp_path):
    def proposal(seat):
        return Proposed("Ana", ((seat, Chair("Robin", "easy")),), False, ("Dee",), True)

    it = mid_hand().send(proposal(1))
    async with seated(tmp_path, it) as player:
        await player.press("g", "enter")
        it.send(proposal(0))
        await player.until(lambda: player.sees("a bot in place of you"))
        await player.press("y")
        assert it.asked == []
        await player.press("g", "n")
        assert it.asked == [("answer", False)]


async def test_someone_who_leaves_before_the_first_deal_can_be_replaced(tmp_path):
    it = lobby(0, tuple(Chair(name, agreed=True) for name in ("Dee", "Bo", "Ana", "Cy")))
    it.send(Chartered(it.terms, 0), Awaiting(Due(1, Kind.COMMIT)), BO_IS_AWAY)
    async with seated(tmp_path, it) as player:
        assert player.sees("Bo is away")
        await player.press("g", "b")
        assert it.asked == [("propose", {1: "easy"}, None)]


async def test_a_player_left_behind_can_watch(tmp_path):
    it = mid_hand().send(WentOn((1, 2, 3), True))
    async with seated(tmp_path, it) as player:
        assert player.sees("Bo, Ana and Cy went on without you") and not turn_of(player)
        await player.press("g", "w")
        assert it.asked == [("follow",)]


async def test_the_lobby_passes_on_every_wish(tmp_path):
    it = lobby(0, CHAIRS)
    async with seated(tmp_path, it) as player:
        await player.press("enter", "b", "d", "w")
        for text in ("Partner Dee", "People", "Take Robin away", "empty"):
            await player.click_text(text)
        await player.press("u", "c", "down", "right", "up", "enter")
        assert it.asked.pop()[:2] == ("change_rules", choose_rules("200"))
        assert it.asked.pop() == ("stand", True)
        assert it.asked == [
            *[("add_bot", "easy"), ("draw_partners",), ("agree", False)],
            *[("sit", 3), ("remove", 3), ("sit", 2)],
        ]


async def test_another_players_rematch_does_not_take_the_result_away(tmp_path):
    it = in_hearts(options={"hands": 1}).finish()
    async with seated(tmp_path, it.send(LobbyChanged(it.rules, FULL, 1, 0, CODE))) as player:
        await player.press("enter", "enter")
        assert player.sees("You and Ana win") and player.sees("valid")
        await player.press("r")
        assert player.sees("Agree and play") and it.asked == []


@pytest.mark.parametrize(
    ("keys", "asked", "words", "is_interrupted"),
    [
        (["ctrl+c", "y"], [("say_farewell",)], "cardpeer resume", False),
        (["ctrl+c", "ctrl+c"], [], "cardpeer resume", True),
        (["escape", "up", "enter", "up", "enter", "y"], [("abandon",)], "", False),
    ],
)
async def test_leaving_asks_first_and_closes_the_table(
    keys, asked, words, is_interrupted, tmp_path
):
    it = mid_hand()
    async with seated(tmp_path, it) as player:
        await player.press(*keys[:-1])
        assert not it.is_closed
        await player.leave_by(keys[-1])
    farewell = player.app.farewell
    assert (it.is_closed, it.asked, player.app.is_interrupted) == (True, asked, is_interrupted)
    assert farewell.words.endswith(words) and bool(farewell.words) == bool(words)


async def test_a_table_that_stops_closes_the_screen_even_under_a_dialog(tmp_path):
    it = mid_hand()
    async with seated(tmp_path, it) as player:
        await player.press("?")
        it.send(Stopped("The disk is full."))
        await player.leave_by()
    assert (player.app.farewell.words, player.app.farewell.has_failed) == (
        "The disk is full.",
        True,
    )


async def test_the_guide_lasts_one_hand(tmp_path):
    it = in_hearts()
    async with seated(tmp_path, it, learnt=("200",)) as player:
        assert player.sees("Guide A trick is")
        it.finish().deal()
        await player.until(lambda: player.sees("Ana made"))
        await player.press("enter")
        assert not player.sees("Guide") and player.app.settings.learnt == ("200", "500")
