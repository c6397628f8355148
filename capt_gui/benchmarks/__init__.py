"""Corpora to published figures."""
