"""Piper voices saying real words with wrong sounds in them, which no recorded corpus labels."""

import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from capt_gui.audio.files import write_flac
from capt_gui.coaching.piper import PiperVoice
from capt_gui.phonetics.forms import without_stress
from capt_gui.phonetics.language import Language
from capt_gui.training.corpora.records import Split, Utterance, Voice, Word
from capt_gui.training.known_errors import KnownErrors
from capt_gui.training.progress import track
from capt_gui.training.voices.hub import fetch_voice

# Each voice's file, use, and share of the phrases.
_VOICES = (
    ("en/en_US/john/medium/en_US-john-medium", Split.TRAIN, 0.3),
    ("en/en_US/ljspeech/medium/en_US-ljspeech-medium", Split.TRAIN, 0.3),
    ("en/en_US/kristin/medium/en_US-kristin-medium", Split.TRAIN, 0.19),
    ("en/en_US/norman/medium/en_US-norman-medium", Split.TRAIN, 0.19),
    ("en/en_GB/cori/high/en_GB-cori-high", Split.DEVELOPMENT, 0.02),
)
# All these voices were trained on espeak's British symbols, whatever their own accent.
_SYMBOLS = {"AA": "ɒ", "AE": "a", "AO": "ɔː", "ER": "ɜː", "IY": "iː", "OW": "əʊ", "UW": "uː"}
_UNSTRESSED_SYMBOLS = {"IY": "i"}
_ERROR_SHARE = 0.22


def synthesise(
    texts: Sequence[str], phrases: int, language: Language, folder: Path, seed: int
) -> list[Utterance]:
    """Says `phrases` runs of words from `texts` into `folder`, keeping any already there."""
    folder.mkdir(parents=True, exist_ok=True)
    writer = _PhraseWriter(texts, language, np.random.default_rng(seed))
    utterances = []
    for name, split, share in _VOICES:
        speaker = name.rsplit("/", 1)[-1]
        voice = None
        for number in track(range(round(phrases * share)), f"Synthesising {speaker}"):
            words, pace = writer.phrase(), writer.random.uniform(0.95, 1.45)
            symbols = _spell(words, language)
            audio = folder / f"{speaker}-{number}-{zlib.crc32(symbols.encode()):08x}.flac"
            if not audio.exists():
                voice = voice or PiperVoice(*fetch_voice(name))
                unfinished = audio.with_suffix(".part")
                write_flac(unfinished, voice.say(symbols, pace))
                unfinished.replace(audio)
            utterances.append(Utterance(audio, speaker, Voice.SYNTHETIC, split, words))
    return utterances


class _PhraseWriter:
    def __init__(self, texts: Sequence[str], language: Language, rng: np.random.Generator) -> None:
        self.random = rng
        self._symbols = language.inventory.symbols
        self._errors = KnownErrors.load(language.inventory)
        self._substitutes = self._errors.substitute_chances(unlisted_share=0.25)
        self._words = list(_sayable_words(texts, language))
        vowels = {phone.symbol for phone in language.inventory if phone.is_vowel}
        self._short_words = sorted(
            {w for w in self._words if sum(p in vowels for p in without_stress(w.phones)) == 1},
            key=lambda word: (word.text, word.phones),
        )

    def phrase(self) -> tuple[Word, ...]:
        """It ends in one stressed syllable, which can be cut out as a lone word."""
        start = self.random.integers(len(self._words))
        words = self._words[start : start + self.random.integers(3, 7)]
        last = self._short_words[self.random.integers(len(self._short_words))]
        return tuple(self._mispronounce(word) for word in (*words, last))

    def _mispronounce(self, word: Word) -> Word:
        phones = []
        for phone, bare in zip(word.phones, without_stress(word.phones), strict=True):
            index = self._symbols.index(bare)
            if self.random.random() < _ERROR_SHARE + self._errors.priors[index, :-1].sum() / 2:
                other = self.random.choice(self._symbols, p=self._substitutes[index])
                phone = other + phone[len(bare) :]
            phones.append(str(phone))
        if len(phones) > 2 and not phones[-1][-1].isdigit() and self.random.random() < 0.1:
            phones.pop()
        return Word(word.text, tuple(phones) if _is_sayable(phones) else word.phones)


def _sayable_words(texts: Sequence[str], language: Language) -> Iterator[Word]:
    for text in texts:
        for word in language.read_prompt(text).words:
            sounds = word.pronunciations[0]
            phones = [s.phone + ("" if s.stress is None else str(s.stress)) for s in sounds]
            if not word.guessed and _is_sayable(phones):
                yield Word(word.text, tuple(phones))


def _is_sayable(phones: Sequence[str]) -> bool:
    """British symbols leave it open whether an American voice says an R after these."""
    for phone, following in zip(phones, [*phones[1:], "#"], strict=True):
        if phone == "ER0" or phone[:2] == "AO" or (phone == "R" and not following[-1].isdigit()):
            return False
    return phones[-1] != "AH0" or len(phones) <= 2


def _spell(words: Sequence[Word], language: Language) -> str:
    def spell(phone: str) -> str:
        bare, stress = phone.rstrip("012"), int(phone[-1]) if phone[-1].isdigit() else None
        special = _SYMBOLS | (_UNSTRESSED_SYMBOLS if stress == 0 else {})
        mark = {1: "ˈ", 2: "ˌ"}.get(stress or 0, "")
        return mark + special.get(bare, language.inventory.ipa(bare, stress))

    return " ".join("".join(map(spell, word.phones)) for word in words) + "."
