"""What is said to a player, on the screens and in plain play alike."""
