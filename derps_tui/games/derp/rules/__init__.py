"""A DeRP scene: its rolls, turns, stages and wounds."""
