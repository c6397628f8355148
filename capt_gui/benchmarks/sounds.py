"""Made-up sounds that are not speech. Lengths are in samples, and each has a power of 1."""

import numpy as np

from capt_gui.audio import SAMPLE_RATE, Samples
from capt_gui.audio.mixing import PINK, noise, unit_power


def mains_hum(length: int, random: np.random.Generator) -> Samples:
    pitch = np.full(length, random.choice([50.0, 60.0]))
    return _harmonics(pitch, random.uniform(0.1, 1, 12) / np.arange(1, 13))


def voiced_hum(length: int, random: np.random.Generator) -> Samples:
    """Like "mmm": a wandering pitch, weak upper harmonics, and a swell between two silences."""
    seconds = np.arange(length) / SAMPLE_RATE
    wander = 1 + 0.08 * np.sin(2 * np.pi * random.uniform(0.3, 1.5) * seconds)
    tone = _harmonics(random.uniform(100, 260) * wander, np.arange(1.0, 16) ** -2)
    swell = np.clip(np.minimum(seconds, seconds[::-1]) * 10 - 2, 0, 1)
    return unit_power(tone * swell + 0.003 * noise(length, PINK, random))


def _harmonics(pitch: np.ndarray, amplitudes: np.ndarray) -> Samples:
    phase = 2 * np.pi * np.cumsum(pitch) / SAMPLE_RATE
    return unit_power(amplitudes @ np.sin(np.outer(np.arange(1, len(amplitudes) + 1), phase)))
