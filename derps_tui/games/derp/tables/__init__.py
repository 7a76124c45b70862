"""The rulebook's keywords, and the library that holds them."""
