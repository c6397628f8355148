"""Cutting and joining recordings without clicks. Times are in seconds."""

import numpy as np

from capt_gui.audio import SAMPLE_RATE, Samples

_FADE = round(0.005 * SAMPLE_RATE)
_QUIET = round(0.25 * SAMPLE_RATE)
_QUIET_LEVEL = 10 ** (-55 / 20)


def splice(
    host: Samples, gap: tuple[float, float], donor: Samples, piece: tuple[float, float]
) -> Samples:
    """The host with a piece of the donor in place of a stretch, crossfaded around each joint."""
    half = _FADE // 2
    # Padding lets a fade straddle a boundary at either end of a recording.
    host, donor = np.pad(host, half), np.pad(donor, half)
    gap_start, gap_end, start, end = (round(time * SAMPLE_RATE) for time in (*gap, *piece))
    joined = _crossfade(host[: gap_start + _FADE], donor[start : end + _FADE])
    return _crossfade(joined, host[gap_end:])[half:-half]


def said_alone(samples: Samples, start: float, end: float, random: np.random.Generator) -> Samples:
    """A stretch faded in and out, with the faint noise of a quiet room around it."""
    word = samples[round(start * SAMPLE_RATE) : round(end * SAMPLE_RATE)]
    quiet = np.zeros(_QUIET, np.float32)
    padded = _crossfade(_crossfade(quiet, word), quiet)
    level = _QUIET_LEVEL * np.abs(padded).max()
    return (padded + random.normal(0, level, len(padded))).astype(np.float32)


def _crossfade(first: Samples, second: Samples) -> Samples:
    length = min(_FADE, len(first), len(second))
    rising = np.linspace(0, 1, length, dtype=np.float32)
    kept = len(first) - length
    overlap = first[kept:] * (1 - rising) + second[:length] * rising
    return np.concatenate([first[:kept], overlap, second[length:]])
