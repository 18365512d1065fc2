"""`cardpeer doctor`: this machine's view of the network, and what to do about it."""

import asyncio
import ipaddress
from collections.abc import Iterator

import click

from cardpeer.arguments.network import at_option, bind_option, phones_port_option, port_option
from cardpeer.terminal import busy, paragraph
from client import PHONES_PORT
from p2p import Address, Diagnosis, Dial, World, check_port, diagnose


@click.command(epilog="Example: cardpeer doctor --at 192.168.1.20")
@at_option
@bind_option
@port_option
@phones_port_option
def doctor(
    at: tuple[Address, ...], bind: str | None, port: int | None, phones_port: int | None
) -> None:
    """Find out why you cannot connect.

    Shows this machine's addresses and port, listens for tables for a few seconds, dials those
    that it hears and any given by --at, and says what to do about each that fails. Run it
    on the laptop whose QR code a phone cannot open, too.
    """
    with busy("Listening and dialling"):
        found = asyncio.run(diagnose(World(), bind, port, at))
    sections = list(_sections(found, bind))
    if not (found.listening_trouble or found.dials):
        findings = list(_phones(found, bind, phones_port or PHONES_PORT))
        sections.append(("If a phone cannot open this machine's page", findings))
    for title, findings in sections:
        click.secho(title, bold=True)
        for finding in findings:
            click.echo(paragraph(finding))
    if found.listening_trouble:
        raise click.ClickException("This machine cannot listen. Check --bind and CARDPEER_BIND.")
    # Someone who asks about one address is not asking about the neighbours' tables.
    dials = found.dials or [dial for _, dial in found.tables or ()]
    if failed := [str(dial.address) for dial in dials if dial.trouble]:
        raise click.ClickException(f"No table could be reached at {', '.join(failed)}.")


def _sections(found: Diagnosis, bind: str | None) -> Iterator[tuple[str, list[str]]]:
    yield "This machine", [*_addresses(found, bind), _port(found)]
    if found.listening_trouble:
        return
    if found.tables is None:
        yield "Tables", ["Not looked for."]
    elif not found.tables:
        silence = (
            "None heard. If one is open, then you are on different networks, or multicast (UDP "
            "port 5353) is blocked or taken: join with the --at line on the host's screen."
        )
        yield "Tables", [silence]
    for table, dial in found.tables or ():
        state = "playing" if table.is_playing else f"{table.taken} of {table.seats} seats taken"
        yield f"Table {table.number}: {table.host}, {table.game}, {state}", list(_outcome(dial))
    for dial in found.dials:
        yield f"Dialling {dial.address}", list(_outcome(dial))
    if found.tables is not None and not found.dials:
        yield "If guests cannot reach or hear a table on this machine", [found.firewall]


def _addresses(found: Diagnosis, bind: str | None) -> Iterator[str]:
    for each in found.interfaces:
        doubt = ", probably a VPN, container or virtual machine" * each.is_virtual
        yield f"{each.ip}/{each.prefix} on {each.name}{doubt}"
    if found.tables is None:
        yield (
            f"Bound to {bind} (loopback), which no other machine can reach. "
            "To play over a network, leave out --bind and unset CARDPEER_BIND."
        )
    elif found.listening_trouble:
        return
    elif not found.interfaces:
        yield "It is on no network. Join the Wi-Fi, or plug in a cable."
    elif all(each.is_virtual for each in found.interfaces) and not bind:
        yield "None of these looks like a LAN. Join the Wi-Fi, or plug in a cable."
    elif (best := found.interfaces[0].ip).is_link_local:
        yield f"No router has given it an address. Those on the same link can still dial {best}."


def _port(found: Diagnosis) -> str:
    if found.listening_trouble:
        return f"No port can be opened: {found.listening_trouble}."
    if not found.port:
        return "A table would take any free port."
    if found.is_port_free:
        return f"Port {found.port} is free, so no table here is using it."
    return f"Port {found.port} is in use, perhaps by a table. A new one would take another."


def _phones(found: Diagnosis, bind: str | None, port: int) -> Iterator[str]:
    page = check_port(World(), bind, port)
    if page.is_free:
        yield f"Nothing is on port {port}: add --phones, or use the port beside the QR code."
    else:
        yield f"Port {port} is in use, as it is while the page is served."
    real = [each for each in found.interfaces if each.ip.version == 4 and not each.is_virtual]
    if found.tables is None:
        yield "No phone can reach a machine that is bound to loopback."
        return
    if not real:
        yield "This machine has no IPv4 address on a LAN. Join the phone's Wi-Fi, or its hotspot."
        return
    network = ipaddress.ip_network(f"{real[0].ip}/{real[0].prefix}", strict=False)
    yield (
        f"The phone must be on the same Wi-Fi, where its own address is in {network}, and not on a "
        "guest network. Turn off its VPN, and its mobile data if the Wi-Fi has no internet."
    )
    yield f"Type http://{real[0].ip}:{port} in full, since some browsers try https first."
    yield page.firewall


def _outcome(dial: Dial) -> Iterator[str]:
    yield dial.trouble or f"{dial.address} answers, and speaks our version of the protocol."
    if dial.is_elsewhere:
        yield "That address is on none of this machine's networks: join the host's Wi-Fi."
    elif dial.firewall and dial.firewall not in (dial.trouble or ""):
        yield f"For the host, if their system is the same as yours: {dial.firewall}"
