"""What a page may say on its socket."""

import json
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Greeting:
    token: str
    key: str


@dataclass(frozen=True, slots=True)
class TypedPin:
    pin: str


@dataclass(frozen=True, slots=True)
class Enter:
    name: str
    watches: bool


@dataclass(frozen=True, slots=True)
class Return:
    name: str


@dataclass(frozen=True, slots=True)
class Press:
    button: str


@dataclass(frozen=True, slots=True)
class Say:
    text: str


@dataclass(frozen=True, slots=True)
class Ping:
    pass


Message = Greeting | TypedPin | Enter | Return | Press | Say | Ping


def read_message(text: str) -> Message | None:
    """None for anything that our page would not send."""
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return None
    match value:
        case {"type": "hello", "token": str() | None as token, "key": str() | None as key}:
            return Greeting(token or "", key or "")
        case {"type": "pin", "pin": str(pin)}:
            return TypedPin(pin)
        case {"type": "enter", "name": str(name), "watch": bool(watches)}:
            return Enter(name, watches)
        case {"type": "return", "name": str(name)}:
            return Return(name)
        case {"type": "press", "id": str(button)}:
            return Press(button)
        case {"type": "say", "text": str(said)}:
            return Say(said)
        case {"type": "ping"}:
            return Ping()
    return None
