"""The model set's format, checks and installed library."""
