"""Edits to a prompt that turn a good recording into an insertion or a deletion."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from capt_gui.phonetics.forms import Form, syllable_count, symbol_of, without_stress
from capt_gui.phonetics.language import Language
from capt_gui.phonetics.prompt import Pronunciation
from capt_gui.training.corpora.records import Utterance

ADDED_VOWEL = "vowel after a final stop"
DROPPED_CONSONANT = "dropped final consonant"
REDUCED_CLUSTER = "reduced cluster"

_WEAK_ENDINGS = ("AH0", "IY0")
_ARTICLE, _ARTICLE_VOWEL = "a", "AH"
_FINAL_CONSONANTS = ("T", "D", "K", "S", "Z", "N", "L", "V")
_CLUSTER_ENDINGS = {
    "N": ("D", "T", "Z"),
    "L": ("D", "T", "Z"),
    "M": ("P", "Z"),
    "S": ("T", "K"),
    "K": ("T", "S"),
    "P": ("T", "S"),
    "F": ("T",),
    "T": ("S",),
    "D": ("Z",),
    "V": ("D", "Z"),
}

_Words = list[tuple[str, Form]]


@dataclass(frozen=True)
class PromptEdit:
    kind: str
    text: str
    phones: str
    word_index: int
    """The error is at the end of this word."""
    inserted: str | None
    """What the speaker now adds; None where they now drop the word's last phone."""


def prompt_edits(language: Language, clip: Utterance) -> Iterator[PromptEdit]:
    """Every edit that suits the clip. Chosen from its text alone, never from an assessment."""
    prompt = language.read_prompt(clip.text, phones=clip.phones)
    words = [(word.text, _tokens(word.pronunciations[0])) for word in prompt.words]
    for index, word in enumerate(prompt.words):
        # With two readings we would not know which the speaker chose.
        if len(language.dictionary_forms(word.text)) == 1 and not word.function_word:
            yield from _insertions(language, words, index)
            yield from _deletions(language, words, index)


def _insertions(language: Language, words: _Words, index: int) -> Iterator[PromptEdit]:
    text, form = words[index]
    is_stop = [language.inventory[phone].manner == "stop" for phone in without_stress(form)]
    if form[-1] in _WEAK_ENDINGS and syllable_count(form) > 1 and is_stop[-2]:
        shortened = [*words[:index], (text, form[:-1]), *words[index + 1 :]]
        yield _edit(ADDED_VOWEL, shortened, index, symbol_of(form[-1]))
    if is_stop[-1] and [text.lower() for text, _ in words[index + 1 : index + 2]] == [_ARTICLE]:
        yield _edit(ADDED_VOWEL, words[: index + 1] + words[index + 2 :], index, _ARTICLE_VOWEL)


def _deletions(language: Language, words: _Words, index: int) -> Iterator[PromptEdit]:
    text, form = words[index]
    is_vowel = [language.inventory[phone].is_vowel for phone in without_stress(form)]
    endings: Sequence[str] = ()
    if is_vowel[-1]:
        endings = _FINAL_CONSONANTS
    elif is_vowel[-2:-1] == [True]:
        endings = _CLUSTER_ENDINGS.get(form[-1], ())
    following = [language.inventory[symbol_of(f[0])] for _, f in words[index + 1 : index + 2]]
    # Before a sound made in the same place, or between consonants, natives drop it too.
    if following and not is_vowel[-1] and not following[0].is_vowel:
        return
    for ending in endings:
        if not any(phone.place == language.inventory[ending].place for phone in following):
            lengthened = [*words[:index], (text, (*form, ending)), *words[index + 1 :]]
            kind = DROPPED_CONSONANT if is_vowel[-1] else REDUCED_CLUSTER
            yield _edit(kind, lengthened, index, None)


def _edit(kind: str, words: _Words, index: int, inserted: str | None) -> PromptEdit:
    text = " ".join(text for text, _ in words)
    return PromptEdit(kind, text, " | ".join(" ".join(f) for _, f in words), index, inserted)


def _tokens(pronunciation: Pronunciation) -> Form:
    return tuple(s.phone if s.stress is None else f"{s.phone}{s.stress}" for s in pronunciation)
