"""What a laptop shows of the phones that it serves."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class ListedPhone:
    name: str
    is_here: bool
    has_saved_seat: bool


@dataclass(frozen=True, slots=True)
class PhoneRequest:
    """A phone with no token asks for the seat of one that is away."""

    name: str
    number: int
    """Shown on that phone too, which tells it from any other that asks."""


@dataclass(frozen=True, slots=True)
class PhoneList:
    addresses: tuple[str, ...]
    """Of the page, as HOST:PORT, the likeliest first."""
    key: str
    pin: str
    phones: tuple[ListedPhone, ...] = ()
    requests: tuple[PhoneRequest, ...] = ()

    @property
    def url(self) -> str:
        """What the QR code holds. A browser sends the fragment to nobody."""
        return f"http://{self.addresses[0]}/#{self.key}"

    @property
    def players(self) -> list[str]:
        """Those whose seats `cardpeer resume` would bring back."""
        return [phone.name for phone in self.phones if phone.has_saved_seat]
