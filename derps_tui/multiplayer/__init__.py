"""A fight shared through a folder: its host, its seats, and the files between them."""
