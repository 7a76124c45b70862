"""The hex map: its geometry, its paths, and who stands where."""
