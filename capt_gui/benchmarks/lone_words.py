"""Words said alone, each with the words that a drill would set against it."""

import shutil
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from capt_gui.audio import Samples
from capt_gui.audio.files import read_audio
from capt_gui.benchmarks.bench import Bench, Corpus, shuffled
from capt_gui.benchmarks.cutting import said_alone
from capt_gui.benchmarks.outcomes import is_refused, spells
from capt_gui.benchmarks.rhyme import rhyme_clips, rivals_of
from capt_gui.benchmarks.word_lists import confusions, minimal_pairs
from capt_gui.errors import CaptError
from capt_gui.phonetics.forms import Form
from capt_gui.phonetics.language import Language
from capt_gui.training.corpora.records import Utterance

_FLITE_VOICES = ("slt", "rms", "awb")
_SHORTEST_WORD = 0.3
_WORDS_PER_CLIP = 2
# The last word of a clip runs into silence, so its release can be kept.
_TAIL = 0.15


@dataclass(frozen=True)
class LoneWord:
    text: str
    rivals: tuple[str, ...]
    samples: Samples


def cut_from_rhyme_test(bench: Bench) -> list[LoneWord]:
    product = bench.product

    def cut(clip: Utterance) -> Iterator[LoneWord]:
        samples = clip.samples()
        assessment = product.assess(samples, clip.text)
        if not is_refused(assessment) and (word := assessment.words[-1]).end > word.start:
            random = bench.random("cut", clip.audio.name)
            alone = said_alone(samples, word.start, word.end + _TAIL, random)
            yield LoneWord(clip.words[-1].text, tuple(rivals_of(clip)), alone)

    return bench.flat_map("Cutting Rhyme Test words", cut, rhyme_clips(bench))


def cut_from_librispeech(bench: Bench) -> list[LoneWord]:
    product = bench.product
    rivals = rivals_in(product.language, bench.corpora.get(Corpus.LIBRISPEECH, ()))

    def cut(clip: Utterance) -> Iterator[LoneWord]:
        samples = clip.samples()
        words = product.assess(samples, clip.text).words
        usable = [w for w in words if w.text in rivals and w.end - w.start >= _SHORTEST_WORD]
        random = bench.random("cut", clip.audio.name)
        for word in islice(shuffled(usable, random), _WORDS_PER_CLIP):
            alone = said_alone(samples, word.start, word.end, random)
            yield LoneWord(word.text, rivals[word.text], alone)

    return bench.flat_map("Cutting LibriSpeech words", cut, bench.clips(Corpus.LIBRISPEECH))


def from_speech_commands(bench: Bench) -> list[LoneWord]:
    rivals = _listed_rivals()
    return bench.map(
        "Reading lone words",
        lambda clip: LoneWord(clip.text, rivals[clip.text], clip.samples()),
        bench.clips(Corpus.SPEECH_COMMANDS, lambda clip: clip.text in rivals),
    )


def from_flite(bench: Bench) -> list[LoneWord]:
    """Nothing where flite is not installed."""
    if shutil.which("flite") is None:
        return []
    rivals = _listed_rivals()
    wanted = [(word, voice) for word in rivals for voice in _FLITE_VOICES]
    return bench.map(
        "Synthesising words",
        lambda item: LoneWord(item[0], rivals[item[0]], _synthesise(*item)),
        bench.limited(wanted, "flite"),
    )


def rivals_in(language: Language, clips: Sequence[Utterance]) -> dict[str, tuple[str, ...]]:
    """For one-syllable content words, the corpus's other words that are one confusion away."""
    counts = Counter(word.text for clip in clips for word in clip.words if word.text.isalpha())
    forms: dict[str, Form] = {}
    commonest: dict[Form, str] = {}
    for word, _ in counts.most_common():
        readings = language.dictionary_forms(word)
        if len(readings) == 1 and sum(language.inventory[p].is_vowel for p in readings[0]) == 1:
            forms[word] = readings[0]
            commonest.setdefault(readings[0], word)
    confused_with = _both_ways(confusions())
    rivals = {}
    for word, form in forms.items():
        prompted = language.read_prompt(word).words[0]
        others = [
            (*form[:index], other, *form[index + 1 :])
            for index, phone in enumerate(form)
            for other in confused_with.get(phone, ())
        ]
        found = tuple(
            commonest[other]
            for other in others
            if other in commonest
            and not spells(other, prompted)
            and not spells(form, language.read_prompt(commonest[other]).words[0])
        )
        if found and not prompted.function_word:
            rivals[word] = found
    return rivals


def _listed_rivals() -> dict[str, tuple[str, ...]]:
    return _both_ways(minimal_pairs())


def _both_ways(pairs: Sequence[tuple[str, str]]) -> dict[str, tuple[str, ...]]:
    partners = defaultdict(set)
    for first, second in pairs:
        partners[first].add(second)
        partners[second].add(first)
    return {key: tuple(sorted(others)) for key, others in partners.items()}


def _synthesise(word: str, voice: str) -> Samples:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "word.wav"
        command = ["flite", "-voice", voice, "-t", word, "-o", str(path)]
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if done.returncode:
            raise CaptError(f'flite could not say "{word}": {done.stderr.strip()}')
        return read_audio(path)
