"""The address to bind. It stands apart from `arguments` because the home screen needs it."""

import ipaddress

import click

from engine import quoted

BIND_VARIABLE = "CARDPEER_BIND"


def parse_bind(text: str) -> str:
    """Raises `click.UsageError`."""
    if text.strip().lower() == "localhost":
        return "127.0.0.1"
    try:
        return str(ipaddress.ip_address(text.strip().strip("[]")))
    except ValueError:
        raise click.UsageError(
            f"Give --bind or {BIND_VARIABLE} an IP address of this machine, not {quoted(text)}."
        ) from None
