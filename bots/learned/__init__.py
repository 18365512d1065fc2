"""The networks behind `strong`, and the model of a hand that they read.

Training compiles these very functions with numba, so that it sees what a player sees. They keep to
what numba takes: ints, floats, and lists of a fixed length changed in place, and no `:=`. Constructors,
`network.py` and `reading.py` are not compiled, and are free.
"""
