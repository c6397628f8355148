"""pocketsphinx's forced alignment, whose acoustic scores serve as goodness of pronunciation."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from capt_gui.audio import SAMPLE_RATE, Samples
from capt_gui.benchmarks.one_core import System
from capt_gui.benchmarks.peers.peer import SpeltWord

_UNALIGNED = -1000.0
_WIDE_BEAM = 1e-100

_Alignment = list[tuple[str, list[float]]]


class SphinxAligner:
    def __init__(self, **settings: Any) -> None:
        from pocketsphinx import Decoder

        self._decoder = Decoder(
            samprate=SAMPLE_RATE, lm=None, bestpath=False, loglevel="FATAL", **settings
        )

    def knows(self, text: str) -> bool:
        return all(self._decoder.lookup_word(word) for word in text.lower().split())

    def learn(self, word: str, phones: str) -> None:
        if not self._decoder.lookup_word(word):
            self._decoder.add_word(word, phones, False)

    def align(self, samples: Samples, text: str) -> _Alignment:
        """Each word and pause, with its phones' scores a frame. Empty if no path is found."""
        pcm = (np.clip(samples, -1, 1) * 32767).astype("<i2").tobytes()
        try:
            self._decoder.set_align_text(text.lower())
            self._decode(pcm)
            # Phones take a second pass, within the words that the first found.
            self._decoder.set_alignment()
            self._decode(pcm)
        except RuntimeError:
            return []
        return [
            (word.name, [phone.score / max(phone.duration, 1) for phone in word])
            for word in self._decoder.get_alignment() or ()
        ]

    def _decode(self, pcm: bytes) -> None:
        self._decoder.start_utt()
        self._decoder.process_raw(pcm, full_utt=True)
        self._decoder.end_utt()


def start_plain_alignment() -> System:
    """At pocketsphinx's default beams, for timing."""
    return SphinxAligner().align


class SphinxPeer:
    def __init__(self) -> None:
        # Scoring every state makes scores relative to the best sound of all, not of the prompt.
        self._aligner = SphinxAligner(
            compallsen=True, beam=_WIDE_BEAM, pbeam=_WIDE_BEAM, wbeam=_WIDE_BEAM
        )

    def listen(self, samples: Samples) -> Samples:
        return samples

    def score(self, heard: Samples, words: Sequence[SpeltWord]) -> list[list[float]]:
        names = ["_" + "_".join(form).lower() for _, form in words]
        for name, (_, form) in zip(names, words, strict=True):
            self._aligner.learn(name, " ".join(form))
        aligned = self._aligner.align(heard, " ".join(names))
        scores = [phones for name, phones in aligned if name in names]
        if len(scores) != len(words):
            return [[_UNALIGNED] * len(form) for _, form in words]
        return scores
