"""Drawing the hex map, and working it with keys and the mouse."""
