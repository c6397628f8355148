"""What rooms, neighbours, telephones and codecs do to a recording."""

import tempfile
from collections.abc import Sequence
from pathlib import Path

import av
import numpy as np
from scipy import signal

from capt_gui.audio import SAMPLE_RATE, Samples
from capt_gui.audio.files import read_audio, resample
from capt_gui.benchmarks.sounds import unit_power

_FRAME = SAMPLE_RATE // 50
_ACTIVE_RANGE_DB = 30
_TELEPHONE_RATE, _TELEPHONE_BAND = 8_000, (300, 3_400)
_CODECS = {"mp3": "libmp3lame", "opus": "libopus"}


def speech_power(samples: Samples) -> float:
    """Over the frames near the loudest, so that pauses don't make the added sound weaker."""
    frames = np.pad(samples, (0, -len(samples) % _FRAME)).reshape(-1, _FRAME)
    powers = np.mean(frames.astype(float) ** 2, axis=1)
    return float(powers[powers >= powers.max() * 10 ** (-_ACTIVE_RANGE_DB / 10)].mean())


def mixed(samples: Samples, other: Samples, decibels_below: float) -> Samples:
    gain = np.sqrt(speech_power(samples) * 10 ** (-decibels_below / 10))
    return _unclipped(samples + gain * unit_power(other))


def babble(voices: Sequence[Samples], length: int, random: np.random.Generator) -> Samples:
    """The voices at equal power, each from a random place and looped to the length."""
    looped = [np.resize(np.roll(v, random.integers(len(v))), length) for v in voices]
    return np.sum([unit_power(voice) for voice in looped], axis=0)


def reverberant(
    samples: Samples, decay_seconds: float, direct_db: float, random: np.random.Generator
) -> Samples:
    """Echoes die by 60 dB in `decay_seconds`, and in sum are `direct_db` below the direct sound."""
    length = round(decay_seconds * SAMPLE_RATE)
    response = random.normal(size=length) * 10 ** (-3 * np.arange(length) / length)
    response *= 10 ** (-direct_db / 20) / np.linalg.norm(response)
    response[0] = 1
    return _unclipped(signal.fftconvolve(samples, response / np.linalg.norm(response)))


def telephone(samples: Samples) -> Samples:
    band = signal.butter(4, _TELEPHONE_BAND, "bandpass", fs=SAMPLE_RATE, output="sos")
    narrow = resample(signal.sosfilt(band, samples), SAMPLE_RATE, _TELEPHONE_RATE)
    return resample(narrow, _TELEPHONE_RATE)


def through_codec(samples: Samples, extension: str, bits_per_second: int) -> Samples:
    frame = av.AudioFrame.from_ndarray(samples[np.newaxis], format="flt", layout="mono")
    frame.sample_rate, frame.pts = SAMPLE_RATE, 0
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / f"clip.{extension}"
        with av.open(str(path), "w") as container:
            stream = container.add_stream(_CODECS[extension], rate=SAMPLE_RATE, layout="mono")
            assert isinstance(stream, av.AudioStream)
            stream.bit_rate = bits_per_second
            container.mux(stream.encode(frame))
            container.mux(stream.encode(None))
        return read_audio(path)


def _unclipped(samples: np.ndarray) -> Samples:
    return (samples / max(1.0, float(np.abs(samples).max()) / 0.99)).astype(np.float32)
