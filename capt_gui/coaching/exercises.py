"""The built-in things to say."""

import tomllib
from dataclasses import dataclass

from capt_gui.paths import RESOURCES


@dataclass(frozen=True)
class Exercise:
    text: str
    contrast: str | None = None
    """In a drill, the word that `text` must be told from."""

    def swapped(self) -> "Exercise":
        """The other side of a drill."""
        return Exercise(self.contrast, self.text) if self.contrast else self


def built_in_exercises() -> tuple[Exercise, ...]:
    listed = tomllib.loads((RESOURCES / "exercises.toml").read_text(encoding="utf-8"))
    return (
        *(Exercise(text) for text in listed["sentences"]),
        *(Exercise(word, contrast) for word, contrast in listed["pairs"]),
    )
