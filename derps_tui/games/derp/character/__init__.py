"""A DeRP character: traits, and the keywords that price them."""
