"""What learners are known to get wrong, and how often."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from capt_gui.modelset.error_patterns import ErrorPattern
from capt_gui.paths import RESOURCES
from capt_gui.phonetics.contexts import NOTHING
from capt_gui.phonetics.data_files import read_rows
from capt_gui.phonetics.inventory import Inventory

_TABLE = RESOURCES / "error-patterns" / "english.tsv"
_CORPUS_FIRST_LANGUAGE = "mandarin"
_HABIT_RATE = 0.05


@dataclass(frozen=True)
class KnownErrors:
    """Matrices are (expected, heard) by phone index; the extra last column is a deletion."""

    patterns: tuple[ErrorPattern, ...]
    priors: NDArray[np.float64]
    habits: NDArray[np.float64]
    """Rates of the errors that the learner corpus's speakers make often and its raters let pass."""
    is_vowel: NDArray[np.bool_]

    @classmethod
    def load(cls, inventory: Inventory) -> "KnownErrors":
        index = {symbol: i for i, symbol in enumerate((*inventory.symbols, NOTHING))}
        priors, rates = np.zeros((2, len(inventory), len(index)))
        patterns = []
        for row in read_rows(_TABLE):
            expected, heard = (None if row[k] == NOTHING else row[k] for k in ("expected", "heard"))
            prior = float(row["prior"])
            patterns.append(ErrorPattern(expected, heard, row["left"], row["right"], prior))
            if expected:
                cell = index[expected], index[row["heard"]]
                priors[cell], rates[cell] = prior, float(row[_CORPUS_FIRST_LANGUAGE] or 0)
        vowels = np.array([phone.is_vowel for phone in inventory])
        return cls(tuple(patterns), priors, np.where(rates >= _HABIT_RATE, rates, 0), vowels)

    def substitute_chances(self, unlisted_share: float) -> NDArray[np.float64]:
        """For each phone, what to put in its place: listed errors, or any phone of its kind."""
        listed = np.sqrt(self.priors[:, :-1] + self.priors[:, :-1].T / 4)
        alike = (self.is_vowel[:, None] == self.is_vowel) & ~np.eye(len(listed), dtype=bool)
        chances = (1 - unlisted_share) * listed / listed.sum(axis=1, keepdims=True).clip(1e-9)
        chances += unlisted_share * alike / alike.sum(axis=1, keepdims=True)
        return chances / chances.sum(axis=1, keepdims=True)
