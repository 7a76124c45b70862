"""How the app plays DERPS, and its exact duels."""
