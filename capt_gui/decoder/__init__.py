"""Samples and a prompt to an assessment."""
