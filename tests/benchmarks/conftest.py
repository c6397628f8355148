"""A toy speech in which each phone is a steady level, and a product that hears it perfectly."""

from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import groupby

import numpy as np
import pytest

from capt_gui.audio import SAMPLE_RATE
from capt_gui.audio.files import write_flac
from capt_gui.benchmarks.bench import Bench
from capt_gui.decoder.assessment import Assessment, PhoneResult, Status, Verdict, WordResult
from capt_gui.paths import RESOURCES
from capt_gui.phonetics.language import Language
from capt_gui.training.corpora.records import Split, Utterance, Voice, Word

PHONE_SAMPLES = 2000
LEVELS = 50


@dataclass(frozen=True)
class ToyProduct:
    language: Language
    manner: str = "perfect"
    variants = ("deaf", "refusing")

    def variant(self, name):
        return replace(self, manner=name)

    def listen(self, samples):
        heard, position = [], 0
        for level, run in groupby(np.rint(samples * LEVELS).astype(int).tolist()):
            length = len(list(run))
            if 0 < level <= len(self.language.inventory) and length > PHONE_SAMPLES / 2:
                times = position / SAMPLE_RATE, (position + length) / SAMPLE_RATE
                heard.append((self.language.inventory.symbols[level - 1], *times))
            position += length
        return heard

    def assess(self, take, text, *, phones=None, contrast=None):
        heard = take if isinstance(take, list) else self.listen(take)
        prompt = self.language.read_prompt(text, phones=phones, contrast=contrast)
        forms = [usual_form(self.language, word, phones) for word in prompt.words]
        expected = [(index, phone) for index, form in enumerate(forms) for phone in form]
        matcher = SequenceMatcher(None, [p for _, p in expected], [h[0] for h in heard], False)
        if self.manner == "refusing" or matcher.ratio() < 0.5:
            return Assessment(text, Status.DIFFERENT_TEXT, "Refused.")
        results = [[] for _ in forms]
        for _, first, last, heard_first, heard_last in matcher.get_opcodes():
            for step in range(max(last - first, heard_last - heard_first)):
                index, phone = expected[min(first + step, max(last - 1, 0))]
                said = heard[heard_first + step] if heard_first + step < heard_last else None
                results[index].append(self._phone(phone if first + step < last else None, said))
        words = tuple(map(toy_word, prompt.words, results))
        return Assessment(text, Status.OK, None, np.mean([w.score for w in words]), words)

    def _phone(self, expected, said):
        heard, start, end = said or (None, 0.0, 0.0)
        if heard == expected or self.manner == "deaf":
            return PhoneResult(expected, expected, Verdict.CORRECT, 0.0, 100.0, start, end)
        return PhoneResult(expected, heard, Verdict.WRONG, 1.0, 0.0, start, end)


def usual_form(language, word, phones):
    if phones:
        return [sound.phone for sound in word.pronunciations[0]]
    return language.dictionary_forms(word.text)[0]


def toy_word(word, phones):
    score = min(phone.score for phone in phones)
    verdict = Verdict.CORRECT if score else Verdict.WRONG
    return WordResult(word.text, phones[0].start, phones[-1].end, score, verdict, tuple(phones))


@pytest.fixture(scope="session")
def language():
    return Language.load(RESOURCES / "english")


@pytest.fixture
def record(language, tmp_path):
    """Makes a clip of a text, whose words are rated in full unless they are said another way."""

    def rated(word, said):
        form, said_form = (language.dictionary_forms(w)[0] for w in (word, said))
        ratings = tuple(2.0 * (a == b) for a, b in zip(form, said_form, strict=True))
        return Word(word, form, ratings, 5 * min(ratings))

    def make(text, said=None, name=None, learner=False, **fields):
        said = (said or text).split()
        phones = [phone for word in said for phone in language.dictionary_forms(word)[0]]
        levels = [(language.inventory.symbols.index(phone) + 1) / LEVELS for phone in phones]
        audio = tmp_path / (name or f"{len(list(tmp_path.iterdir()))}.flac")
        samples = np.repeat(levels, PHONE_SAMPLES).astype(np.float32)
        samples[::PHONE_SAMPLES] = 0  # Keeps a doubled phone as two.
        write_flac(audio, samples)
        words = map(rated, text.split(), said) if learner else map(Word, text.split())
        voice = Voice.LEARNER if learner else Voice.NATIVE
        return replace(Utterance(audio, "speaker", voice, Split.TEST, tuple(words)), **fields)

    return make


@pytest.fixture
def rhymes(record):
    """One set that differs at the end of the word, and one at the start."""
    sets = {4: "lane lay late lake lace lame", 1: "went sent bent dent tent rent"}
    return [
        record(f"please select the word {word}", name=f"F3_b{number}_w{place}_orig.wav")
        for number, words in sets.items()
        for place, word in enumerate(words.split(), 1)
    ]


@pytest.fixture
def bench_of(language):
    def make(corpora, manner="perfect", **settings):
        return Bench(lambda name, threads: ToyProduct(language, manner), corpora, **settings)

    return make
