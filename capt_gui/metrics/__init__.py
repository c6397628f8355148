"""Error rates and ranking measures."""
