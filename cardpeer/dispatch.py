"""From the command line to a module of `cardpeer.commands`, which is loaded only when asked for."""

import importlib
import sys

import click

from cardpeer import __version__
from cardpeer.overview import COMMANDS, HELP_FLAGS, OVERVIEW
from cardpeer.terminal import shown
from client import loading


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        with loading():
            module = importlib.import_module(f"cardpeer.commands.{cmd_name}")
        command: click.Command = getattr(module, cmd_name)
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        if args[0] in COMMANDS or ctx.resilient_parsing:
            return super().resolve_command(ctx, args)
        from difflib import get_close_matches

        nearest = get_close_matches(args[0].lower(), COMMANDS, 1)
        advice = f"Did you mean {nearest[0]}?" if nearest else "cardpeer --help lists them."
        raise click.UsageError(f"There is no command {args[0]!r}. {advice}")

    def get_help(self, ctx: click.Context) -> str:
        return OVERVIEW


@click.group(
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": HELP_FLAGS, "max_content_width": 100},
)
@click.version_option(__version__, prog_name="cardpeer", message="%(prog)s %(version)s")
@click.pass_context
def cardpeer(ctx: click.Context) -> None:
    if ctx.invoked_subcommand is None:
        with loading():
            from cardpeer.screens import open_home

        open_home()


def dispatch() -> int:
    """Run what `sys.argv` asks for, and give the exit status. Ctrl-C is `KeyboardInterrupt`."""
    try:
        status: int | None = cardpeer.main(prog_name="cardpeer", standalone_mode=False)
    except click.Abort:
        raise KeyboardInterrupt from None
    except click.ClickException as error:
        print(shown(_explanation(error)), file=sys.stderr)
        return error.exit_code
    return status or 0


def _explanation(error: click.ClickException) -> str:
    if isinstance(error, click.NoSuchOption) and error.ctx:
        if error.ctx.parent is None:
            return (
                f"cardpeer has no option {error.option_name}. "
                "A command's options go after it, as in: cardpeer play --json"
            )
        if not error.possibilities:
            command = error.ctx.command_path
            return f"{command} has no option {error.option_name}. {command} --help lists them."
    return error.format_message()
