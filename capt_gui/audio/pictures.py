"""Sound as arrays to draw."""

import numpy as np
from numpy.typing import NDArray

from capt_gui.audio import SAMPLE_RATE, Samples

_WINDOW = 128
_HOP = 32
_RANGE_DB = 55.0


def outline(samples: Samples, bars: int) -> NDArray[np.float32]:
    """The peak of each of up to `bars` equal stretches, scaled so that the highest is 1."""
    if len(samples) == 0:
        return samples
    starts = np.linspace(0, len(samples), min(bars, len(samples)), endpoint=False).astype(int)
    peaks = np.maximum(np.maximum.reduceat(samples, starts), -np.minimum.reduceat(samples, starts))
    return (peaks / max(peaks.max(), 0.02)).astype(np.float32)


def spectrogram(samples: Samples, start: float, end: float) -> NDArray[np.float32]:
    """A wide-band spectrogram between two times: (frames, bins up to 8 kHz), from 0 to 1."""
    clip = samples[round(start * SAMPLE_RATE) : round(end * SAMPLE_RATE)]
    padded = np.pad(clip, (_WINDOW // 2 + 1, _WINDOW // 2))
    emphasised = padded[1:] - 0.95 * padded[:-1]
    frames = np.lib.stride_tricks.sliding_window_view(emphasised, _WINDOW)[::_HOP]
    decibels = 20 * np.log10(np.abs(np.fft.rfft(frames * np.hanning(_WINDOW), 256)) + 1e-6)
    top = max(decibels.max(), -40.0)
    return np.clip(1 + (decibels - top) / _RANGE_DB, 0, 1).astype(np.float32)
