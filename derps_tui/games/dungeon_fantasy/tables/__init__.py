"""Dungeon Fantasy's tables."""
