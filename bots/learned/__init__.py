"""The networks behind `strong`, and the model of a hand that they read.

Training compiles these very functions with numba, so that it sees what a player sees. They keep to
what numba takes: numbers, lists of a fixed length changed in place, and no `:=`. Constructors,
`network.py`, `reading.py` and `decision.py` are not compiled.
"""
