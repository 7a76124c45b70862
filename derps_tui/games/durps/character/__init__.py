"""A DURPS character, away from any fight."""
