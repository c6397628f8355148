"""Phones, hints, the lexicon, and text to pronunciations."""
