"""Past matches and records, from the home screen."""
