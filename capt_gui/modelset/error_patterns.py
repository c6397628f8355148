"""The error patterns (EPs) that a model set listens for."""

from dataclasses import dataclass


@dataclass(frozen=True)
class ErrorPattern:
    """`expected → heard / left _ right`, with contexts as in `phonetics.contexts`."""

    expected: str | None
    """None for an insertion."""
    heard: str | None
    """None for a deletion."""
    left: str
    right: str
    prior: float
    """The chance of the error where its context fits."""
    unit: int | None = None
    """Its own adapted HMM; without one it uses the heard phone's."""
