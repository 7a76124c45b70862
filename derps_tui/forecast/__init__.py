"""How a fight will go: exact duels and simulated fights, both on the real rules."""
