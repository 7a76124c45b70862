"""Sheets and fights for reading elsewhere."""
