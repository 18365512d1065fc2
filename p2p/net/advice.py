"""Why a connection failed, and what a person can do about it."""

import errno
import os
import socket
import ssl
import sys
from collections.abc import Mapping

from p2p.common.addresses import Address
from p2p.net.handshake import LINK_VERSION, OtherVersion, Refused, Why
from p2p.net.interfaces import OUT_OF_DESCRIPTORS
from protocol import Unsound

_UNREACHABLE = {errno.EHOSTUNREACH, errno.ENETUNREACH, errno.EHOSTDOWN, errno.ENETDOWN, 1231, 1232}
"""The last two are Windows's own numbers for the first two."""

_WRONG_CODE = "That is not this table's code. Check it against the host's screen and try again."
_REFUSALS = {
    Why.WRONG_CODE: _WRONG_CODE,
    Why.OTHER_TABLE: "No table with this code is open at {}. Check the code and the address "
    "against the host's screen.",
    Why.TOO_MANY_GUESSES: "Too many wrong codes have been tried. Wait a minute and try again.",
    Why.STRANGER: "The table at {} is playing another match. Check the address.",
}


def explain(failures: Mapping[Address, Exception], platform: str = sys.platform) -> str:
    """Two sentences about whichever attempt got furthest; among equals, the first."""
    address, failure = min(failures.items(), key=lambda item: _doubt(item[1]))
    match failure:
        case Refused(why=why):
            return _REFUSALS[why].format(address)
        case OtherVersion(theirs=theirs):
            return about_versions(theirs, f"The table at {address}")
        case ConnectionRefusedError():
            return (
                f"{address} refused the connection: no table is open on that port, or a firewall "
                "turns guests away. Check that the host is running cardpeer host, and that the "
                "port is the one on their screen."
            )
        case TimeoutError():
            return (
                f"{address} did not answer in time. The host's firewall may be dropping "
                "connections, or the Wi-Fi may keep its guests apart: let cardpeer through the "
                "firewall, let someone else host, or share a phone's hotspot."
            )
        case socket.gaierror():
            return f"No machine is called {address.host}. Use the address on the host's screen."
        case OSError(errno=errno.ENODEV):
            return (
                f"What follows the % in {address} is not an interface of this machine. "
                "Leave it out, and every interface is tried."
            )
        case OSError(errno=errno.EADDRNOTAVAIL):
            return (
                f"{address} cannot be dialled from the address that cardpeer is bound to. "
                "Leave out --bind, and unset CARDPEER_BIND."
            )
        case OSError(errno=number) if number in OUT_OF_DESCRIPTORS:
            return (
                f"Too many files are open for {address} to be dialled. "
                "Close some programs, or raise the limit with ulimit -n."
            )
        case OSError() if _is_unreachable(failure):
            # macOS reports a missing permission this way, and firewalld a port that it guards.
            is_asked = platform == "darwin" and os.environ.get("TERM_PROGRAM") != "Apple_Terminal"
            permission = "your terminal has Local Network permission, " * is_asked
            return (
                f"{address} is unreachable from here. Check that {permission}you and the host are "
                "on the same network (not a guest one), no VPN is on, and the host's firewall "
                "lets cardpeer through."
            )
        case PermissionError():
            return (
                f"A firewall, here or at the host, forbids connections to {address}. "
                f"{firewall_advice(address.port, platform)}"
            )
    return (
        f"Whatever is at {address} hung up, or is not a cardpeer table. "
        "Check the address and the port against the host's screen."
    )


def about_versions(theirs: int, who: str) -> str:
    behind = "They" if theirs < LINK_VERSION else "You"
    return (
        f"{who} speaks protocol version {theirs}, and this cardpeer speaks {LINK_VERSION}. "
        f"{behind} must upgrade cardpeer."
    )


def firewall_advice(port: int, platform: str = sys.platform) -> str:
    """How to let cardpeer through, on this operating system."""
    if platform == "win32":
        return (
            "On Windows, mark this network as Private in Settings, then allow Python under "
            'Windows Security, Firewall, "Allow an app through firewall".'
        )
    if platform == "darwin":
        # Apple's TN3179 exempts whatever is run from Terminal itself.
        return (
            "On macOS, allow Python under System Settings, Network, Firewall, Options; any "
            "terminal but Apple's own must also be allowed under Privacy & Security, Local Network."
        )
    tcp = f"{port}/tcp"
    return (
        f"On Linux, run sudo ufw allow {tcp} and sudo ufw allow 5353/udp, "
        f"or sudo firewall-cmd --add-port={tcp} --add-service=mdns."
    )


def may_be_a_firewall(failure: Exception) -> bool:
    """Whether the connection was never made, though the address made sense."""
    return isinstance(
        failure, ConnectionRefusedError | TimeoutError | PermissionError
    ) or _is_unreachable(failure)


def _is_unreachable(failure: Exception) -> bool:
    return any(getattr(failure, kind, None) in _UNREACHABLE for kind in ("errno", "winerror"))


def _doubt(failure: Exception) -> int:
    answered = (OtherVersion, Refused, Unsound, ssl.SSLError)
    order = (*answered, ConnectionRefusedError, TimeoutError, PermissionError)
    if isinstance(failure, Refused) and failure.why is Why.WRONG_CODE:
        return -1
    return next((i for i, kind in enumerate(order) if isinstance(failure, kind)), len(order))
