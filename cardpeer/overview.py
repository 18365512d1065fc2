"""The commands, and the page that `cardpeer --help` prints.

It imports nothing: loading click takes three times as long as starting Python.
"""

COMMANDS = {
    "play": "You and three bots, with no network.",
    "learn": "A short lesson in 500 or 200.",
    "host": "Open a table for friends on your network.",
    "join": "Sit down at a friend's table.",
    "resume": "Take your seat again after a quit or a crash.",
    "watch": "Follow a table without taking a seat.",
    "audit": "Verify transcripts offline.",
    "replay": "Step through a match with every hand face up.",
    "history": "Standings, past matches and players' records.",
    "judge": "Rule on open hands written as JSON Lines.",
    "rules": "The rules in force, in plain words.",
    "arena": "Bots against bots on duplicate deals.",
    "doctor": "Why can't we connect?",
}
HELP_FLAGS = ("-h", "--help")

_LISTING = "\n".join(f"  {name:<8} {job}" for name, job in COMMANDS.items())
OVERVIEW = f"""\
Usage: cardpeer [OPTIONS] [COMMAND] [ARGS]...

  The card games 200 and 500, over a LAN, with no server and no trust.

  With no command, opens the home screen.

Options:
  --version   Show the version and exit.
  -h, --help  Show this page, or after a command its own, and exit.

Commands:
{_LISTING}

  Example: cardpeer host 500 --bots 2"""
