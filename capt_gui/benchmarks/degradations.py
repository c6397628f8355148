"""What rooms, telephones and codecs do to a recording."""

import tempfile
from pathlib import Path

import av
import numpy as np
from scipy import signal

from capt_gui.audio import SAMPLE_RATE, Samples
from capt_gui.audio.files import read_audio, resample
from capt_gui.audio.mixing import unclipped

_TELEPHONE_RATE, _TELEPHONE_BAND = 8_000, (300, 3_400)
_CODECS = {"mp3": "libmp3lame", "opus": "libopus"}


def reverberant(
    samples: Samples, decay_seconds: float, direct_db: float, random: np.random.Generator
) -> Samples:
    """Echoes die by 60 dB in `decay_seconds`, and in sum are `direct_db` below the direct sound."""
    length = round(decay_seconds * SAMPLE_RATE)
    response = random.normal(size=length) * 10 ** (-3 * np.arange(length) / length)
    response *= 10 ** (-direct_db / 20) / np.linalg.norm(response)
    response[0] = 1
    return unclipped(signal.fftconvolve(samples, response / np.linalg.norm(response)))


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
