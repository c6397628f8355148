"""What each sound of a pronunciation may come out as, and how likely that is beforehand."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from capt_gui.modelset.error_patterns import ErrorPattern
from capt_gui.phonetics.contexts import EDGE, Context
from capt_gui.phonetics.contrast import differences
from capt_gui.phonetics.language import Language
from capt_gui.phonetics.prompt import Pronunciation, Sound

UNLISTED_PRIOR = 5e-4
_UNLISTED_DELETION_PRIOR = 2e-3
_ALLOWED_PRIOR = 0.3


@dataclass(frozen=True)
class Branches:
    """Arrays have an entry for each phone that might be heard, then one for nothing."""

    expected: int
    """Nothing, for a place between sounds."""
    log_priors: NDArray[np.float64]
    accepted: NDArray[np.bool_]
    units: NDArray[np.int64]
    """The HMM of each phone here: an EP's own, where it has one."""
    listed: tuple[int, ...]
    """The phones that get an arc of their own in the network."""
    usual_log_priors: NDArray[np.float64]
    """Among learners at large, whoever this one is."""
    described: tuple[tuple[int, ErrorPattern], ...] = ()
    """The EPs here that have a name, IPA or hint, or a borrowed sound, each with its branch."""
    rival: int | None = None
    """In a drill, what the contrasting word has here."""

    @property
    def borrowed(self) -> list[tuple[int, int]]:
        """Each sound that is no phone: the branch of its nearest, which it shares, and its HMM."""
        return [(at, p.unit) for at, p in self.described if p.borrowed and p.unit is not None]


@dataclass(frozen=True)
class WordBranches:
    sounds: tuple[Branches, ...]
    gaps: tuple[Branches, ...]
    """Before each sound, and after the last."""
    opens_with_vowel: bool

    @cached_property
    def pattern_phones(self) -> dict[int, int | None]:
        """The adapted HMMs that it uses, and the phone that each stands for, unless borrowed."""
        places = (*self.sounds, *self.gaps)
        units = np.array([branches.units for branches in places])
        borrowed = {unit: None for branches in places for _, unit in branches.borrowed}
        rows, phones = np.nonzero(units > units.shape[1])
        return dict(zip(units[rows, phones].tolist(), phones.tolist(), strict=True)) | borrowed


class BranchTable:
    def __init__(
        self,
        language: Language,
        patterns: Sequence[ErrorPattern],
        *,
        adapted: bool,
        priors: bool,
        first_language: str | None = None,
    ) -> None:
        self._inventory = language.inventory
        self.nothing = len(language.inventory)
        self._index: dict[str | None, int] = {None: self.nothing}
        self._index |= {symbol: i for i, symbol in enumerate(language.inventory.symbols)}
        self._adapted, self._priors = adapted, priors
        self._first_language = first_language
        self._patterns = defaultdict(list)
        slots = lru_cache(language.contexts.slots)
        for pattern in patterns:
            context = Context(slots(pattern.left), slots(pattern.right), "", "")
            self._patterns[pattern.expected].append((context, pattern))
        self.of = lru_cache(maxsize=2048)(self._of)
        self._with_patterns = lru_cache(maxsize=2048)(self._branches)

    def for_drill(self, pronunciation: Pronunciation, contrast: Pronunciation) -> WordBranches:
        """The contrasting word is as likely beforehand as the right one."""
        plain = self.of(pronunciation)
        sounds, gaps = list(plain.sounds), list(plain.gaps)
        for place, inserted, rival in differences(pronunciation, contrast):
            row = gaps if inserted else sounds
            row[place] = self._with_rival(row[place], self._index[rival])
        return replace(plain, sounds=tuple(sounds), gaps=tuple(gaps))

    def _with_rival(self, branches: Branches, rival: int) -> Branches:
        log_priors, accepted = branches.log_priors.copy(), branches.accepted.copy()
        usual = branches.usual_log_priors.copy()
        log_priors[rival], usual[rival], accepted[rival] = 0, 0, False
        listed = tuple({*branches.listed, rival} - {self.nothing})
        return replace(
            branches,
            log_priors=log_priors,
            usual_log_priors=usual,
            accepted=accepted,
            listed=listed,
            rival=rival,
        )

    def _of(self, pronunciation: Pronunciation) -> WordBranches:
        tokens = [EDGE, *(sound.phone for sound in pronunciation), EDGE]
        return WordBranches(
            tuple(self._at(s, tokens, i, i + 1) for i, s in enumerate(pronunciation, 1)),
            tuple(self._at(None, tokens, i, i) for i in range(1, len(tokens))),
            self._inventory[pronunciation[0].phone].is_vowel,
        )

    def _at(self, sound: Sound | None, tokens: list[str], start: int, end: int) -> Branches:
        patterns = self._patterns.get(sound.phone if sound else None, ())
        fitting = [context.fits_sounds(tokens, start, end) for context, _ in patterns]
        return self._with_patterns(sound, tuple(fitting))

    def _branches(self, sound: Sound | None, fitting: tuple[bool, ...]) -> Branches:
        """`fitting` says which of the sound's EPs apply; many places share the answer."""
        phone = sound.phone if sound else None
        priors = np.full(self.nothing + 1, UNLISTED_PRIOR)
        priors[self.nothing] = _UNLISTED_DELETION_PRIOR
        usual, units = priors.copy(), np.arange(self.nothing)
        listed, described = [], []
        for _, pattern in compress(self._patterns.get(phone, ()), fitting):
            if prior := pattern.prior_for(self._first_language):
                heard = self._index[pattern.heard]
                listed.append(heard)
                if self._priors:
                    priors[heard] = max(priors[heard], prior)
                    usual[heard] = max(usual[heard], pattern.usual)
                if self._adapted and pattern.unit is not None and not pattern.borrowed:
                    units[heard] = pattern.unit
                if pattern.borrowed or pattern.name or pattern.ipa or pattern.hint:
                    described.append((heard, pattern))
        expected = self._index[phone]
        allowed = [self._index[other] for other in sorted(sound.also)] if sound else []
        if sound and sound.optional:
            allowed.append(self.nothing)
        priors[allowed], priors[expected] = _ALLOWED_PRIOR, 1
        accepted = np.zeros(len(priors), bool)
        accepted[[expected, *allowed]] = True
        usual[accepted] = priors[accepted]
        arcs = dict.fromkeys(p for p in (expected, *allowed, *listed) if p != self.nothing)
        return Branches(
            expected, np.log(priors), accepted, units, tuple(arcs), np.log(usual), tuple(described)
        )
