"""What a model set says about itself."""

from typing import Literal

from capt_gui.modelset.tuning import Record

FORMAT_VERSION = 1


class Corpus(Record):
    name: str
    licence: str
    use: str


class Manifest(Record):
    format_version: int = FORMAT_VERSION
    name: str
    version: str
    language: str
    first_languages: list[str]
    """Of the learners that it was trained on."""
    licence: str
    front_end: Literal["encoder", "mfcc39"]
    training_data: list[Corpus]
    figures: dict[str, float] = {}
    """Measured on development speakers, who also tuned it."""
    files: dict[str, str] = {}
    """The SHA-256 of every other file in the set."""
