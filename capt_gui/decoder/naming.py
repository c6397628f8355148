"""What was said in a suspect sound's place, and whether that makes another word."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from capt_gui.decoder.evidence import Evidence
from capt_gui.decoder.which_sound import Hearing
from capt_gui.phonetics.language import Language

_SUSPECT_ODDS = -5.0
_CANDIDATES = 4
_WORD_BONUS = 8.0
"""A slip is this many times likelier if it gives a real word."""


@dataclass(frozen=True)
class Naming:
    """One entry for each row of the evidence, all supposing that it was another sound."""

    heard: NDArray[np.int64]
    clarity: NDArray[np.float64]
    """The chance that it was `heard`."""
    word_share: NDArray[np.float64]
    """The chance that the word became another in the dictionary."""


def name_substitutes(evidence: Evidence, hearing: Hearing, language: Language) -> Naming:
    symbols = (*language.inventory.symbols, None)
    chances = hearing.substitutes
    likeliest = np.where(hearing.other_odds > 0, chances.argmax(axis=1), evidence.expected).tolist()
    spells_word = np.zeros(chances.shape, bool)
    suspects = hearing.other_odds > _SUSPECT_ODDS
    for start, end in pairwise([*evidence.word_starts, len(chances)]):
        expected = [symbols[phone] for phone in evidence.expected[start:end] if symbols[phone]]
        for row in start + np.flatnonzero(suspects[start:end]):
            for branch in np.argsort(-chances[row])[:_CANDIDATES]:
                branches = (*likeliest[start:row], branch, *likeliest[row + 1 : end])
                said = [symbol for b in branches if (symbol := symbols[b])]
                spells_word[row, branch] = said != expected and language.spells_word(said)
    favoured = np.where(spells_word, _WORD_BONUS, 1) * chances
    favoured /= favoured.sum(axis=1, keepdims=True)
    return Naming(favoured.argmax(axis=1), favoured.max(axis=1), (favoured * spells_word).sum(1))
