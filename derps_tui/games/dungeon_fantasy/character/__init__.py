"""Dungeon Fantasy characters."""
