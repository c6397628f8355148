"""The confusions and minimal pairs that the benchmarks try."""

from capt_gui.paths import RESOURCES


def confusions() -> list[tuple[str, str]]:
    """Each an expected phone and one that learners say for it."""
    return _pairs("confusions.txt")


def minimal_pairs() -> list[tuple[str, str]]:
    return _pairs("minimal-pairs.txt")


def _pairs(name: str) -> list[tuple[str, str]]:
    lines = (RESOURCES / "benchmarks" / name).read_text("utf-8").splitlines()
    return [(first, second) for first, second in map(str.split, lines)]
