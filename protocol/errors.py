"""Two ways for bytes to be refused: one blames nobody, the other names a seat."""


class Unsound(ValueError):
    """The bytes are malformed, unsigned or out of place. Anyone could have made them."""


class Detached(Unsound):
    """The record follows one that is not in this chain."""


class Superseded(Unsound):
    """The entry belongs to a match that this chain has since continued."""


class NewerFormat(Unsound):
    """Nothing is known to be wrong, but only a later cardpeer could tell."""


class Violation(Exception):
    """An entry breaks the protocol. The message completes a sentence about its signer."""
