"""DERPS's tables, and our bestiary."""
