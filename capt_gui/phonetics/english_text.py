"""Typed English to the words that a person says for it."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

from capt_gui.phonetics.typed_words import TypedWord

Reading = tuple[str, ...]


class EnglishText:
    def __init__(self, folder: Path, is_known: Callable[[str], bool]) -> None:
        self._is_known = is_known

    def readings(self, words: Sequence[TypedWord], index: int) -> tuple[Reading, ...]:
        return (tuple(re.findall("[a-z']+", words[index].text.lower())) or ("a",),)

    def pauses_after(self, word: TypedWord) -> bool:
        return word.before_pause
