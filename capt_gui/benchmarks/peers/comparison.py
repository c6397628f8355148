"""The product and its peers on the same clips, for accuracy and time."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from importlib.util import find_spec

import numpy as np
from sklearn.isotonic import IsotonicRegression

from capt_gui.audio import SAMPLE_RATE
from capt_gui.benchmarks.bench import Bench, Corpus
from capt_gui.benchmarks.learners import learner_figures, rate_learners
from capt_gui.benchmarks.peers import recognisers
from capt_gui.benchmarks.peers.peer import Peer
from capt_gui.benchmarks.peers.sphinx import SphinxPeer
from capt_gui.benchmarks.peers.transcripts import TranscriptPeer, spelt_words
from capt_gui.benchmarks.report import Report, Row
from capt_gui.benchmarks.rhyme import (
    prompt_ending_in,
    rhyme_clips,
    rhyme_figures,
    rivals_of,
    run_rhyme_test,
)
from capt_gui.errors import CaptError
from capt_gui.metrics.agreement import pearson
from capt_gui.metrics.detection import Detections, balanced_threshold
from capt_gui.phonetics.language import Language
from capt_gui.training.corpora.records import Split, Utterance

_CLIPS = 200
_LIBRARIES = ("pocketsphinx", "torch", "transformers")
_PEERS: dict[str, Callable[[Language], Peer]] = {
    "pocketsphinx alignment": lambda language: SphinxPeer(),
    "whisper-base": lambda language: TranscriptPeer(recognisers.whisper_base(), language),
    "wav2vec2-base-960h": lambda language: TranscriptPeer(recognisers.wav2vec2_base(), language),
}
_TIME = "ms per second of audio"


@dataclass(frozen=True)
class _Evidence:
    """Each array has a row for each case: the truth, then the peer's raw score."""

    phones: np.ndarray
    words: np.ndarray
    rhymes: np.ndarray
    """1 for a swap, then the suspicion of the last word's worst phone."""
    seconds: float


def check_peers_installed() -> None:
    if missing := [name for name in _LIBRARIES if find_spec(name) is None]:
        raise CaptError(f"The peers need {', '.join(missing)}: install capt-gui[peers].")


def measure(bench: Bench) -> Report:
    # One clip at a time on one thread, so that times compare.
    bench = replace(bench, limit=bench.limit or _CLIPS, jobs=1)
    table = {"capt": _product_figures(bench)}
    for name, build in _PEERS.items():
        table[name] = peer_figures(bench, name, build(bench.product.language))
    return {"peers": table}


def peer_figures(bench: Bench, name: str, peer: Peer) -> Row:
    """The peer's scale and threshold are fitted on the development speakers."""
    language = bench.product.language
    found = tuning = _gather(bench, language, name, peer)
    if bench.split is not Split.DEVELOPMENT:
        tuning = _gather(replace(bench, split=Split.DEVELOPMENT), language, f"Tuning {name}", peer)
    if not (len(tuning.phones) and len(tuning.rhymes)):
        raise CaptError("The peers are tuned on development speakers, and the corpora have none.")
    is_swap, suspicion = found.rhymes.T
    detections = Detections.of(is_swap, suspicion > balanced_threshold(*tuning.rhymes.T))
    return {
        "phone PCC": _fitted_correlation(tuning.phones, found.phones),
        "word PCC": _fitted_correlation(tuning.words, found.words),
        "caught": detections.recall,
        "accused": detections.false_rejection,
        _TIME: _per_second_of_audio(bench, found.seconds),
    }


def _product_figures(bench: Bench) -> Row:
    products = [bench.product]
    rhymes = rhyme_figures(run_rhyme_test(bench, products)[0])
    started = time.perf_counter()
    (clips,) = rate_learners(bench, products)
    seconds = time.perf_counter() - started
    figures = learner_figures(clips) | rhymes
    shown = {name: figures[name] for name in ("phone PCC", "word PCC", "caught", "accused")}
    return shown | {_TIME: _per_second_of_audio(bench, seconds)}


def _gather(bench: Bench, language: Language, label: str, peer: Peer) -> _Evidence:
    def score(clip: Utterance) -> list[list[float]]:
        words = spelt_words(language, clip.text, clip.phones)
        return peer.score(peer.listen(clip.samples()), words)

    try_rhymes = partial(_try_rhymes, language, peer)
    rhymes = bench.flat_map(f"{label}, Rhyme Test", try_rhymes, rhyme_clips(bench))
    clips = bench.clips(Corpus.SPEECHOCEAN)
    started = time.perf_counter()
    scores = bench.flat_map(f"{label}, learners", score, clips)
    seconds = time.perf_counter() - started
    scored = list(zip((word for clip in clips for word in clip.words), scores, strict=True))
    phones = [pair for word, own in scored for pair in zip(word.ratings, own, strict=True)]
    words = [(word.accuracy, np.mean(own)) for word, own in scored if word.accuracy is not None]
    return _Evidence(_rows(phones), _rows(words), _rows(rhymes), seconds)


def _try_rhymes(language: Language, peer: Peer, clip: Utterance) -> list[tuple[bool, float]]:
    heard = peer.listen(clip.samples())
    said = clip.words[-1].text
    prompts = {
        w: spelt_words(language, prompt_ending_in(clip, w)) for w in (said, *rivals_of(clip))
    }
    return [(word != said, -min(peer.score(heard, words)[-1])) for word, words in prompts.items()]


def _rows(pairs: Sequence[object]) -> np.ndarray:
    return np.array(pairs, dtype=float).reshape(-1, 2)


def _fitted_correlation(tuning: np.ndarray, found: np.ndarray) -> float | None:
    """A monotonic fit first, because a raw score need not be linear in the experts' scale."""
    if not len(found):
        return None
    scale = IsotonicRegression(out_of_bounds="clip").fit(tuning[:, 1], tuning[:, 0])
    return pearson(found[:, 0], scale.predict(found[:, 1]))


def _per_second_of_audio(bench: Bench, seconds: float) -> float | None:
    samples = sum(len(clip.samples()) for clip in bench.clips(Corpus.SPEECHOCEAN))
    return 1000 * seconds * SAMPLE_RATE / samples if samples else None
