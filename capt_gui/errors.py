"""Failures that a user can cause and fix."""


class CaptError(Exception):
    """An expected failure; its text is shown to the user as it stands."""
