"""A terminal character and encounter manager for four small role-playing games."""

__version__ = "0.1.0"
