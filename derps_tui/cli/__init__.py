"""The command line and line mode."""
