"""Shares that keep their counts, so that they can be summed first and divided last."""

from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True)
class Rate:
    count: int = 0
    total: int = 0

    @classmethod
    def of(cls, outcomes: Iterable[object]) -> "Rate":
        """The share of outcomes that are true."""
        flags = [bool(outcome) for outcome in outcomes]
        return cls(sum(flags), len(flags))

    def __add__(self, other: "Rate") -> "Rate":
        return Rate(self.count + other.count, self.total + other.total)

    @property
    def share(self) -> float | None:
        """From 0 to 1; None when there was nothing to count."""
        return self.count / self.total if self.total else None
