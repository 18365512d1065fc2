"""Who may come to the table by phone: anyone with the QR code's key, or with the PIN."""

import secrets
from collections import defaultdict

from p2p import Allowance, Rate

PIN_DIGITS = 6
GUESSES = Rate(15, 1 / 30)
GUESSES_FROM_ONE_ADDRESS = Rate(5, 1 / 60)
GUESSERS_REMEMBERED = 256


class TurnedAway(Exception):
    """The message is for the person on the phone."""


class Admission:
    def __init__(self, key: str | None = None, pin: str | None = None) -> None:
        self.key = key or secrets.token_urlsafe(12)
        self.pin = pin or f"{secrets.randbelow(10**PIN_DIGITS):0{PIN_DIGITS}}"
        self._guesses = Allowance(GUESSES)
        self._guessers: dict[str, Allowance] = defaultdict(
            lambda: Allowance(GUESSES_FROM_ONE_ADDRESS)
        )

    def is_key(self, key: str) -> bool:
        return key.isascii() and secrets.compare_digest(key, self.key)

    def check_pin(self, typed: str, address: str) -> None:
        """Raises `TurnedAway`. Once the guesses are used up, the right PIN fares like any other."""
        pin = "".join(str(int(each)) for each in typed if each.isdecimal())
        if len(pin) != PIN_DIGITS:
            raise TurnedAway(f"The PIN has {PIN_DIGITS} digits. The laptop's screen shows it.")
        if len(self._guessers) > GUESSERS_REMEMBERED:
            del self._guessers[next(iter(self._guessers))]
        own = self._guessers[address]
        if not (own.take() and self._guesses.take()):
            raise TurnedAway("There have been too many tries. Wait a minute, or scan the QR code.")
        if not secrets.compare_digest(pin, self.pin):
            raise TurnedAway("That is not the PIN. The laptop's screen shows it.")
        own.give_back()
        self._guesses.give_back()
