"""The arguments and flags that several commands share, from what was typed to typed values."""
