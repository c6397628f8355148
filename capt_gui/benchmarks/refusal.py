"""Recordings that should get no score: another sentence, noise, a hum, silence."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from capt_gui.audio import SAMPLE_RATE, Samples, mixing
from capt_gui.benchmarks import sounds
from capt_gui.benchmarks.bench import Bench, Corpus, Product, shuffled
from capt_gui.benchmarks.outcomes import is_refused
from capt_gui.benchmarks.report import Report
from capt_gui.benchmarks.word_lists import minimal_pairs
from capt_gui.metrics.rates import Rate
from capt_gui.training.corpora.records import Utterance

_TAKES_OF_EACH_SOUND = 100
_MOST_SHARED_WORDS = 0.5

_Sound = Callable[[int, np.random.Generator], Samples]
_SOUNDS: dict[str, tuple[_Sound, tuple[float, float]]] = {
    "noise": (lambda n, r: mixing.noise(n, r.uniform(mixing.WHITE, mixing.BROWN), r), (-45, -15)),
    "mains hum": (sounds.mains_hum, (-45, -15)),
    "voiced hum": (sounds.voiced_hum, (-35, -15)),
    "silence": (lambda n, r: mixing.noise(n, mixing.PINK, r) * int(r.integers(2)), (-80, -60)),
}
"""How each is made, and the range of its level in dB below full scale."""


def measure(bench: Bench) -> Report:
    product = bench.product
    speakers = {
        "learners": bench.clips(Corpus.SPEECHOCEAN),
        "native readers": bench.clips(Corpus.LIBRISPEECH),
    }
    rates = {
        f"other sentences, {name}": _other_sentences(bench, product, clips)
        for name, clips in speakers.items()
        if clips
    }
    sentences = [clip.text for clips in speakers.values() for clip in clips]
    takes = range(min(bench.limit or _TAKES_OF_EACH_SOUND, _TAKES_OF_EACH_SOUND))
    for name in _SOUNDS:
        try_sound = partial(_refuses_sound, bench, product, name, sentences)
        rates[name] = Rate.of(bench.map(name.capitalize(), try_sound, takes))
    rates = {"all": sum(rates.values(), Rate())} | rates
    return {"refusal": {name: {"refused": rate} for name, rate in rates.items()}}


def other_sentence(
    clip: Utterance, clips: Sequence[Utterance], random: np.random.Generator
) -> str | None:
    """One of much the same length, so that duration alone doesn't give it away."""
    said = {word.text for word in clip.words}
    unlike = (
        other
        for other in shuffled(clips, random)
        if sum(word.text in said for word in other.words) < _MOST_SHARED_WORDS * len(other.words)
    )
    nearest = min(unlike, key=lambda other: abs(len(other.words) - len(clip.words)), default=None)
    return nearest.text if nearest else None


def _other_sentences(bench: Bench, product: Product, clips: Sequence[Utterance]) -> Rate:
    def refuses(clip: Utterance) -> list[bool]:
        text = other_sentence(clip, clips, bench.random("other sentence", clip.audio.name))
        return [is_refused(product.assess(clip.samples(), text))] if text else []

    return Rate.of(bench.flat_map("Other sentences", refuses, clips))


def _refuses_sound(
    bench: Bench, product: Product, name: str, sentences: Sequence[str], number: int
) -> bool:
    random = bench.random(name, str(number))
    make, decibels = _SOUNDS[name]
    gain = 10 ** (random.uniform(*decibels) / 20)
    samples = make(round(random.uniform(1, 4) * SAMPLE_RATE), random) * np.float32(gain)
    # Half the prompts are lone words, which any sound fits more easily.
    prompts = sentences if number % 2 and sentences else [word for word, _ in minimal_pairs()]
    return is_refused(product.assess(samples, next(shuffled(prompts, random))))
