"""The rules of a DERPS fight."""
