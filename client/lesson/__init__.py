"""A prepared hand of each game that teaches it, played on the engine alone."""
