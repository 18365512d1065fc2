"""What a player has chosen, kept between runs in one small JSON file."""
