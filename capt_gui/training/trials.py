"""Development recordings against their own prompts, swapped prompts and other texts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum

import numpy as np

from capt_gui.audio import Samples
from capt_gui.audio.mixing import babble, mixed
from capt_gui.decoder.take import Speech, Take
from capt_gui.phonetics.contrast import differences
from capt_gui.phonetics.language import Language
from capt_gui.phonetics.prompt import Prompt, Pronunciation, Sound
from capt_gui.training.corpora.records import Utterance, Voice
from capt_gui.training.corpora.rhyme_test import rhymes_of
from capt_gui.training.heard_speech import with_noise
from capt_gui.training.known_errors import KnownErrors
from capt_gui.training.progress import track_threads

Place = tuple[int, int, bool]
"""A word, a sound in it, and whether this is the gap before that sound."""

_WELL_RATED = 1.8
_NOISY_SHARE = 0.25


class Kind(IntEnum):
    RATED = 0
    NATIVE = 1
    SWAPPED = 2
    RHYME = 3
    OTHER_TEXT = 4
    UNFINISHED = 5


@dataclass(frozen=True)
class Trial:
    kind: Kind
    utterance: Utterance
    speech: Speech
    prompt: Prompt
    errors: dict[Place, str | None] = field(default_factory=dict)
    """Where the prompt was changed, what was really said."""
    noisy: bool = False


def make_trials(
    utterances: Sequence[Utterance],
    rhyme_clips: Sequence[Utterance],
    listen: Callable[[Samples], Take],
    language: Language,
    errors: KnownErrors,
    seed: int,
) -> list[Trial]:
    rng = np.random.default_rng(seed)
    swapper = _Swapper(language, errors, rng)
    clips = [*utterances, *rhyme_clips]
    # Some native clips get noise or neighbours, which must make the decoder less sure, not harsher.
    noisy = [clip.voice == Voice.NATIVE and rng.random() < _NOISY_SHARE for clip in clips]

    def take_of(index: int) -> Take:
        samples, own_rng = clips[index].samples(), np.random.default_rng([seed, index])
        if noisy[index] and index % 2:
            samples = with_noise(samples, own_rng)
        elif noisy[index]:
            voices = [utterances[i].samples() for i in own_rng.choice(len(utterances), 3)]
            samples = mixed(samples, babble(voices, len(samples), own_rng), own_rng.uniform(8, 20))
        return listen(samples)

    takes = track_threads(take_of, range(len(clips)), "Listening for tuning")
    prompts = [language.read_prompt(clip.text, phones=clip.phones) for clip in clips]
    trials = []
    for index, (clip, take, prompt) in enumerate(zip(clips, takes, prompts, strict=True)):
        if not isinstance(take, Speech):
            continue
        kind = Kind.RATED if clip.voice == Voice.LEARNER else Kind.NATIVE
        own = Trial(kind, clip, take, prompt, noisy=noisy[index])
        trials.append(own)
        if index >= len(utterances):
            for rhyme in rng.permutation(rhymes_of(clip))[:2]:
                trials += _rhyme_trial(own, str(rhyme), language)
            continue
        trials += swapper.swap(own)
        other = prompts[rng.integers(len(utterances))]
        if index % 2 and other.text != prompt.text and len(other.words) + len(prompt.words) > 2:
            trials.append(replace(own, kind=Kind.OTHER_TEXT, prompt=other))
        if len(prompt.words) > 3 and rng.random() < 0.1:
            unread = other.words[: len(prompt.words)]
            longer = replace(prompt, words=prompt.words + unread)
            trials.append(replace(own, kind=Kind.UNFINISHED, prompt=longer))
    return trials


def _rhyme_trial(own: Trial, rhyme: str, language: Language) -> list[Trial]:
    asked, last = language.read_prompt(rhyme).words[0], len(own.prompt.words) - 1
    said = own.prompt.words[last]
    if asked.guessed or said.guessed:
        return []
    return [_asking_for(own, Kind.RHYME, {last: (asked.pronunciations[0], said.pronunciations[0])})]


def _asking_for(
    own: Trial, kind: Kind, changes: dict[int, tuple[Pronunciation, Pronunciation]]
) -> Trial:
    """`changes` gives a word's new pronunciation, and the one that was said."""
    words = list(own.prompt.words)
    errors: dict[Place, str | None] = {}
    for word, (asked, said) in changes.items():
        words[word] = replace(words[word], pronunciations=(asked,))
        errors |= {(word, place, gap): phone for place, gap, phone in differences(asked, said)}
    return replace(own, kind=kind, prompt=replace(own.prompt, words=tuple(words)), errors=errors)


class _Swapper:
    def __init__(self, language: Language, errors: KnownErrors, rng: np.random.Generator) -> None:
        self._rng, self._inventory = rng, language.inventory
        self._chances = errors.substitute_chances(unlisted_share=0.4)
        dropped = errors.priors[:, -1] if errors.priors[:, -1].any() else 1.0 * ~errors.is_vowel
        self._droppable = dropped / dropped.sum()

    def swap(self, own: Trial) -> list[Trial]:
        """Changes one sound in some of the words whose sounds are known."""
        changes = {}
        for index, word in enumerate(own.prompt.words):
            said, ratings = word.pronunciations[0], own.utterance.words[index].ratings
            known = not (word.guessed or word.function_word) and min(ratings or [2]) >= _WELL_RATED
            one_reading = len({len(form) for form in word.pronunciations}) == 1
            if known and one_reading and index - 1 not in changes and self._rng.random() < 0.7:
                fixed = [
                    place
                    for place, sound in enumerate(said)
                    if not (sound.also or sound.optional)
                    and all(form[place].phone == sound.phone for form in word.pronunciations)
                ]
                if fixed:
                    changes[index] = (self._changed(said, self._rng.choice(fixed)), said)
        return [_asking_for(own, Kind.SWAPPED, changes)] if changes else []

    def _changed(self, said: Pronunciation, place: int) -> Pronunciation:
        symbols, draw = self._inventory.symbols, self._rng.random()
        removable = not self._inventory[said[place].phone].is_vowel or said[place].stress == 0
        if draw < 0.18 and len(said) > 2 and removable:
            return said[:place] + said[place + 1 :]
        added = str(self._rng.choice(symbols, p=self._droppable))
        if draw > 0.88 and added != said[-1].phone:
            return (*said, Sound(added))
        other = self._rng.choice(symbols, p=self._chances[symbols.index(said[place].phone)])
        return (*said[:place], Sound(str(other), said[place].stress), *said[place + 1 :])
