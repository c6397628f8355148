"""Samples to the frames that the HMM/GMMs and SVMs score."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from capt_gui.audio import Samples
from capt_gui.decoder.onnx_session import open_session
from capt_gui.decoder.pauses import worth_hearing
from capt_gui.decoder.spectra import Frames, log_mel, mel_power, mfcc39
from capt_gui.modelset.hmms import STATES

# Attention costs the square of its span, so long takes go in pieces that overlap by a margin.
_PIECE_FRAMES = 800
_MARGIN_FRAMES = 100
LONGEST_PIECE_FRAMES = 1300
_PAUSE_LOG_CHANCE = np.log(0.5)
_LEAST_SPEECH_SHARE = 0.4


@dataclass(frozen=True)
class Features:
    frames: Frames
    """Before the model set's projection."""
    log_posteriors: Frames | None = None
    """The encoder's own, for each state of each phone and then silence."""
    detail: Frames | None = None
    """For the rater, one row to two frames."""


class FrontEnd(Protocol):
    def features(self, samples: Samples) -> Features: ...


class Mfcc39:
    def features(self, samples: Samples) -> Features:
        return Features(mfcc39(samples))


class Encoder:
    def __init__(self, model: bytes, threads: int) -> None:
        self._session = open_session(model, threads)

    def features(self, samples: Samples) -> Features:
        power = mel_power(samples)
        count = len(power)
        power = np.pad(power, ((0, count % 2), (0, 0)), mode="edge")
        kept = worth_hearing(power)
        frames, posteriors, detail = self._encode(power[kept.repeat(2)])
        # A skipped pair of frames is heard as the last one kept.
        pairs = (kept.cumsum() - 1).clip(min=0)
        rows = (2 * pairs[:, None] + np.arange(2)).ravel()
        is_speech, skipped = posteriors[:, -1] < _PAUSE_LOG_CHANCE, rows[~kept.repeat(2)]
        # A cut fell in faint speech; or, with so little quiet, a loud noise passed for the speaker.
        if len(skipped) and (is_speech[skipped].any() or is_speech.mean() < _LEAST_SPEECH_SHARE):
            frames, posteriors, detail = self._encode(power)
            return Features(frames[:count], posteriors, detail)
        return Features(frames[rows[:count]], posteriors[rows], detail[pairs])

    def _encode(self, power: Frames) -> list[Frames]:
        pieces = []
        start = 0
        while start < len(power):
            rest = len(power) - start
            end = start + (rest if rest + _MARGIN_FRAMES <= LONGEST_PIECE_FRAMES else _PIECE_FRAMES)
            lead = min(start, _MARGIN_FRAMES)
            mel = log_mel(power[start - lead : end + _MARGIN_FRAMES])
            frames, posteriors, detail = self._session.run(None, {"mel": mel[None]})
            kept = slice(lead, lead + end - start)
            pieces.append(
                (frames[0, kept], posteriors[0, kept], detail[0, kept.start // 2 : kept.stop // 2])
            )
            start = end
        return [np.concatenate(parts) for parts in zip(*pieces, strict=True)]


def by_unit(log_posteriors: Frames) -> Frames:
    """The encoder's posteriors as (frames, phones + 1, STATES), its one silence state shared."""
    silence = np.repeat(log_posteriors[:, -1:] - np.float32(np.log(STATES)), STATES, axis=1)
    return np.hstack([log_posteriors[:, :-1], silence]).reshape(len(silence), -1, STATES)
