"""A fight shared through a folder: the referee hosts, and players take seats."""
