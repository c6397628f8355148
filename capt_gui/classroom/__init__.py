"""Learners and their attempts, in the SQLite file."""
