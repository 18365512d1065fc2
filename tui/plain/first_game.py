"""Asking by lines, before someone's first game, which rules they play."""

from dataclasses import replace

from client import Preferences, first_game, read_rules
from engine import Rules, RulesError
from p2p import Host, Solo
from tui.plain.console import Console


async def ask_rules(console: Console, preferences: Preferences, intent: Solo | Host) -> Solo | Host:
    """The intent with their answer, which is remembered. The end of input is no answer."""
    game, settings = intent.rules.game, preferences.now
    answers = {str(n): each for n, each in enumerate(first_game.answers(game, settings), 1)}
    console.say(first_game.question(game), first_game.advice(game))
    for number, answer in answers.items():
        console.write(f"{number}, {answer.name}: {answer.line}")
    how = (
        f"Press Enter for standard, or type a number from 1 to {len(answers)} or a name. "
        "To set house rules yourself, type other."
    )
    console.write(how)
    while (text := await console.read()) is not None:
        number = text.rstrip(".") or "1"
        if text.lower() in ("o", "other", "other rules", "help", "?"):
            _list_options(console, intent.rules)
        elif number.isdigit() and len(number) < 3 and number not in answers:
            console.write(how)
        else:
            words = answers[number].name if number in answers else text
            try:
                chosen = read_rules(words, intent.rules, intent.options, settings.saved_rules)
            except RulesError as error:
                console.write(str(error))
                continue
            preferences.remember(chosen[0])
            return replace(intent, rules=chosen[0], options=chosen[1])
    return intent


def _list_options(console: Console, rules: Rules) -> None:
    for key, option in rules.options().items():
        console.say(f"{key}: {option.values}.", f"Now {rules.settings[key]}:", rules.meaning(key))
    console.write("Type a preset, any options, or both, as in: standard target=300 hands=4")
