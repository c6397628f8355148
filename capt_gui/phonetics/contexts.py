"""The conditions of a rule: the sounds around a phone, and the word that holds it.

A context is a run of slots, each with alternatives between bars, such as `# T|D`. An alternative
is a phone (`AH`, or `AH0` for that stress alone), a class (`vowel`, `unstressed`, `consonant` or
one that the language names), `#` for a word's edge, `$` for a pause, or `=` for the same phone.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from capt_gui.phonetics.data_files import Row
from capt_gui.phonetics.forms import STRESS_DIGITS, UNSTRESSED
from capt_gui.phonetics.inventory import Inventory

EDGE = "#"
PAUSE = "$"
NOTHING = "-"
_SAME = "="

Slot = frozenset[str]


@dataclass(frozen=True)
class Context:
    left: tuple[Slot, ...]
    right: tuple[Slot, ...]
    word_list: str
    spelling: str
    """A regular expression, to be found in the written word."""

    def fits_sounds(self, tokens: Sequence[str], start: int, end: int) -> bool:
        """Whether the sounds on both sides of tokens[start:end] fit."""
        if start < len(self.left) or end + len(self.right) > len(tokens):
            return False
        for index, slot in enumerate(self.right, end):
            if tokens[index] not in slot and not (_SAME in slot and tokens[index] == tokens[start]):
                return False
        return all(tokens[i] in slot for i, slot in enumerate(self.left, start - len(self.left)))

    def fits_word(self, spelling: str, word_lists: frozenset[str]) -> bool:
        if self.word_list and self.word_list not in word_lists:
            return False
        return not self.spelling or re.search(self.spelling, spelling) is not None


class ContextReader:
    def __init__(self, inventory: Inventory, classes: Mapping[str, str]) -> None:
        names = {mark: {mark} for mark in (EDGE, PAUSE, _SAME)}
        names |= {"vowel": set(), "unstressed": set(), "consonant": set()}
        for phone in inventory:
            names[phone.symbol] = {phone.symbol}
            if phone.is_vowel:
                for digit in STRESS_DIGITS:
                    names[phone.symbol + digit] = {phone.symbol + digit}
                    names[phone.symbol].add(phone.symbol + digit)
                names["unstressed"].add(phone.symbol + UNSTRESSED)
            names["vowel" if phone.is_vowel else "consonant"] |= names[phone.symbol]
        for name, members in classes.items():
            names[name] = set().union(*(names[member] for member in members.split()))
        self._names = names

    def slots(self, text: str) -> tuple[Slot, ...]:
        return tuple(
            frozenset().union(*(self._names[name] for name in slot.split("|")))
            for slot in text.split()
        )

    def context(self, row: Row) -> Context:
        return Context(
            left=self.slots(row.get("left", "")),
            right=self.slots(row.get("right", "")),
            word_list=row.get("words", ""),
            spelling=row.get("spelling", ""),
        )
