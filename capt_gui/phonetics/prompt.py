"""A prompt as the decoder needs it: words, and the ways each may be said."""

from dataclasses import dataclass
from enum import StrEnum


class Accent(StrEnum):
    AMERICAN = "american"
    BRITISH = "british"
    EITHER = "either"


@dataclass(frozen=True)
class Sound:
    """One expected phone, and what a native speaker may do with it in this place."""

    phone: str
    stress: int | None = None
    also: frozenset[str] = frozenset()
    """Other phones that count as correct here."""
    optional: bool = False
    """Whether leaving it out counts as correct."""


Pronunciation = tuple[Sound, ...]


@dataclass(frozen=True)
class PromptWord:
    text: str
    """As typed, without the punctuation around it."""
    pronunciations: tuple[Pronunciation, ...]
    """At least one, the usual one first."""
    guessed: bool = False
    function_word: bool = False
    """Articles, pronouns, auxiliaries and the like, which listeners restore from context."""


@dataclass(frozen=True)
class Prompt:
    text: str
    words: tuple[PromptWord, ...]
    contrast: PromptWord | None = None
    """In a drill, the word that the last word must be told from. Both then have one reading."""
