"""Asking another peer of the evening, by the code, where its table is."""

from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple

from p2p.common.addresses import Address
from p2p.common.evening import Evening, heard_from
from p2p.common.messages import Doing, Where
from p2p.net.dialling import Unreached
from p2p.peer.connector import Connector


class Found(NamedTuple):
    address: Address
    doing: Doing


async def ask_for_table(
    connector: Connector, evening: Evening, addresses: Sequence[Address]
) -> Found:
    """A guest's host answers for it, if it can be reached. Raises `Unreached`."""
    question = Where(evening.matches[-1].series if evening.matches else None)
    answer = Found(*await connector.ask(addresses, question))
    if answer.doing.stage == Doing.GUEST:
        with suppress(Unreached):
            host = heard_from(answer.address, answer.doing.host)
            return Found(*await connector.ask(host, question))
    return answer
