"""DERPS characters."""
