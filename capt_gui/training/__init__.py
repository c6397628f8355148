"""Corpora to model sets."""
