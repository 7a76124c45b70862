"""What Dungeon Fantasy adds to a fight."""
