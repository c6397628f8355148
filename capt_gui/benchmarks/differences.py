"""Where a pronunciation that was said departs from the one expected."""

from collections.abc import Iterable
from dataclasses import dataclass

from capt_gui.phonetics.forms import Form


@dataclass(frozen=True)
class Difference:
    start: int
    """The number of phones that the two share before it."""
    expected: Form
    said: Form

    @property
    def size(self) -> int:
        return max(len(self.expected), len(self.said))

    @property
    def kind(self) -> str:
        if self.size != 1:
            return "several phones"
        if not self.expected:
            return "insertion"
        return "substitution" if self.said else "deletion"


def difference(expected: Form, said: Form) -> Difference:
    """What is left once their shared start and end are taken away."""
    shorter = min(len(expected), len(said))
    start = next((i for i in range(shorter) if expected[i] != said[i]), shorter)
    rest = shorter - start
    end = next((i for i in range(rest) if expected[-1 - i] != said[-1 - i]), rest)
    return Difference(start, expected[start : len(expected) - end], said[start : len(said) - end])


def least_difference(expected: Iterable[Form], said: list[Form]) -> Difference:
    return min((difference(a, b) for a in expected for b in said), key=lambda d: d.size)
