"""A corpus as training and the benchmarks see it."""

from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

from capt_gui.audio import Samples
from capt_gui.audio.files import read_audio
from capt_gui.errors import CaptError

WRONG_BELOW = 0.5
"""A phone whose mean expert rating, from 0 to 2, is under this counts as an error."""


class CorpusError(CaptError):
    """A folder is not the corpus that it was given as."""


class Split(IntEnum):
    TRAIN = 0
    DEVELOPMENT = 1
    TEST = 2


class Voice(IntEnum):
    LEARNER = 0
    NATIVE = 1
    SYNTHETIC = 2


@dataclass(frozen=True)
class Word:
    text: str
    phones: tuple[str, ...] = ()
    """With stress digits, if the corpus has them. Empty where only the text is known."""
    ratings: tuple[float, ...] = ()
    """The experts' mean for each phone, from 0 to 2."""
    accuracy: float | None = None
    """From 0 to 10."""


@dataclass(frozen=True)
class Utterance:
    audio: Path
    speaker: str
    voice: Voice
    split: Split
    words: tuple[Word, ...]
    accuracy: float | None = None
    age: int | None = None
    female: bool | None = None
    channel: int | None = None
    """Where only one holds the speech."""

    def samples(self) -> Samples:
        return read_audio(self.audio, self.channel)

    @property
    def text(self) -> str:
        return " ".join(word.text for word in self.words)

    @property
    def phones(self) -> str | None:
        """The corpus's own pronunciation, as a manifest would give it."""
        if not self.words[0].phones:
            return None
        return " | ".join(" ".join(word.phones) for word in self.words)
