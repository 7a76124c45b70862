"""A DURPS fight: its state, its phases and its verbs."""
