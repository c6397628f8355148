"""Lessons: the built-in ones, each on one contrast, and the record that a teacher's own shares."""

import tomllib
from dataclasses import dataclass
from enum import StrEnum
from functools import cache
from typing import Any

from capt_gui.coaching.exercises import Exercise
from capt_gui.paths import RESOURCES
from capt_gui.phonetics.contexts import NOTHING
from capt_gui.phonetics.prompt import Accent

Change = tuple[str | None, str | None]
"""The expected phone and the heard one. None is no phone."""


class Position(StrEnum):
    START = "start"
    """Before the word's first vowel."""
    MIDDLE = "middle"
    END = "end"
    """After the word's last vowel."""
    ANY = "any"


@dataclass(frozen=True)
class Lesson:
    id: str
    """Stored with attempts, so it never changes."""
    title: str
    changes: tuple[Change, ...] = ()
    """One of these turns each pair's first word into its second. A teacher's may name none."""
    position: Position = Position.ANY
    pairs: tuple[tuple[str, str], ...] = ()
    words: tuple[str, ...] = ()
    sentences: tuple[str, ...] = ()
    """Sentences, or a whole passage as one."""
    accents: tuple[Accent, ...] = tuple(Accent)
    """Not a set, whose order would differ from run to run in what is stored and merged."""
    tells_apart: int = 0
    """How many pairs in the whole dictionary differ in just this way."""

    def teaches(self, expected: str | None, heard: str | None) -> bool:
        """A pair is practised both ways round, so it teaches the opposite change too."""
        return (expected, heard) in self.changes or (heard, expected) in self.changes

    @property
    def exercises(self) -> tuple[Exercise, ...]:
        """Each pair once, first word first; then the words and sentences."""
        return (
            *(Exercise(*pair) for pair in self.pairs),
            *(Exercise(text) for text in (*self.words, *self.sentences)),
        )

    @property
    def contrasts(self) -> dict[str, str]:
        """The other word of each paired word; for a word in several pairs, of the first."""
        return {word: other for pair in self.pairs[::-1] for word, other in (pair, pair[::-1])}

    @property
    def texts(self) -> tuple[str, ...]:
        """Everything that a learner may be asked to say."""
        paired = (word for pair in self.pairs for word in pair)
        return tuple(dict.fromkeys((*paired, *self.words, *self.sentences)))


def built_in_lessons(accent: Accent = Accent.EITHER) -> tuple[Lesson, ...]:
    """The contrasts to offer. A sound with no common pairs is left to the drills."""
    return tuple(lesson for lesson in all_lessons() if lesson.pairs and accent in lesson.accents)


@cache
def all_lessons() -> tuple[Lesson, ...]:
    """The built-in lessons of every accent."""
    return tuple(
        _lesson(name, fields)
        for path in sorted((RESOURCES / "lessons").glob("*.toml"))
        for name, fields in tomllib.loads(path.read_text(encoding="utf-8")).items()
    )


def _lesson(name: str, fields: dict[str, Any]) -> Lesson:
    return Lesson(
        id=name,
        title=fields["title"],
        changes=tuple(_change(*change.split("/")) for change in fields["changes"].split()),
        position=Position(fields["position"]),
        pairs=tuple(tuple(pair.split("/")) for pair in fields.get("pairs", "").split()),
        words=tuple(fields.get("words", "").split()),
        sentences=tuple(fields["sentences"]),
        accents=tuple(map(Accent, fields.get("accents", Accent))),
        tells_apart=fields["tells_apart"],
    )


def _change(expected: str, heard: str) -> Change:
    return (None if expected == NOTHING else expected, None if heard == NOTHING else heard)
