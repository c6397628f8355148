"""Noise and other voices, mixed into speech at a stated level."""

from collections.abc import Sequence

import numpy as np

from capt_gui.audio import SAMPLE_RATE, Samples

WHITE, PINK, BROWN = 0.0, 1.0, 2.0
_LOWEST_HZ = 50
_FRAME = SAMPLE_RATE // 50
_ACTIVE_RANGE_DB = 30


def noise(length: int, colour: float, random: np.random.Generator) -> Samples:
    """Power falls as frequency to the power `colour`, from the lowest that a microphone passes."""
    hertz = np.maximum(np.fft.rfftfreq(length, 1 / SAMPLE_RATE), _LOWEST_HZ)
    spectrum = np.fft.rfft(random.normal(size=length)) * hertz ** (-colour / 2)
    return unit_power(np.fft.irfft(spectrum, length))


def unit_power(samples: np.ndarray) -> Samples:
    return (samples / max(float(np.sqrt(np.mean(samples**2))), 1e-12)).astype(np.float32)


def speech_power(samples: Samples) -> float:
    """Over the frames near the loudest, so that pauses don't make the added sound weaker."""
    frames = np.pad(samples, (0, -len(samples) % _FRAME)).reshape(-1, _FRAME)
    powers = np.mean(frames.astype(float) ** 2, axis=1)
    return float(powers[powers >= powers.max() * 10 ** (-_ACTIVE_RANGE_DB / 10)].mean())


def mixed(samples: Samples, other: Samples, decibels_below: float) -> Samples:
    gain = np.sqrt(speech_power(samples) * 10 ** (-decibels_below / 10))
    return unclipped(samples + gain * unit_power(other))


def babble(voices: Sequence[Samples], length: int, random: np.random.Generator) -> Samples:
    """The voices at equal power, each from a random place and looped to the length."""
    looped = [np.resize(np.roll(v, random.integers(len(v))), length) for v in voices]
    return np.sum([unit_power(voice) for voice in looped], axis=0)


def unclipped(samples: np.ndarray) -> Samples:
    return (samples / max(1.0, float(np.abs(samples).max()) / 0.99)).astype(np.float32)
