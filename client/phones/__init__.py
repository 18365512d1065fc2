"""The seats that a laptop carries for people on phones."""
