"""Short-time spectra: the papers' 39 MFCCs, and the log-mel input of the encoder."""

from functools import cache

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from capt_gui.audio import SAMPLE_RATE, Samples

Frames = NDArray[np.float32]
"""One row a frame; frame t is centred on sample t * HOP."""

HOP = 160
WINDOW = 400
FRAME_SECONDS = HOP / SAMPLE_RATE
MEL_BANDS = 80
DYNAMIC_RANGE = 8.0
"""Powers of ten kept below the loudest band."""
PEAK = 1.3
"""Where the loudest band is put, so that the recording level does not matter."""

_HANN = np.hanning(WINDOW + 1)[:-1].astype(np.float32)
_CEPSTRAL_BANDS = 26
_CEPSTRA = 13


@cache
def mel_filters(bands: int) -> Frames:
    """(WINDOW // 2 + 1, bands) equal-area triangles on Slaney's scale, as Whisper was trained."""
    log_step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(SAMPLE_RATE / 2 / 1000) / log_step, bands + 2)
    hertz = np.where(mels < 15, mels * 200 / 3, 1000 * np.exp((mels - 15) * log_step))
    bins = np.fft.rfftfreq(WINDOW, 1 / SAMPLE_RATE)[:, None]
    low, centre, high = hertz[:-2], hertz[1:-1], hertz[2:]
    triangles = np.minimum((bins - low) / (centre - low), (high - bins) / (high - centre))
    return (triangles.clip(min=0) * 2 / (high - low)).astype(np.float32)


def mel_power(samples: Samples, bands: int = MEL_BANDS) -> Frames:
    """(len(samples) // HOP, bands) power."""
    padded = np.pad(samples, WINDOW // 2, mode="reflect")
    windows = sliding_window_view(padded, WINDOW)[::HOP][: len(samples) // HOP]
    blocks = []
    for start in range(0, len(windows), 2048):  # a long take's full spectrum is large
        # NumPy stays in single precision only if it has a factor to apply.
        spectrum = np.fft.rfft(windows[start : start + 2048] * (WINDOW * _HANN), norm="forward")
        blocks.append((spectrum.real**2 + spectrum.imag**2) @ mel_filters(bands))
    return np.concatenate(blocks)


def log_mel(power: Frames) -> Frames:
    """Mel power, scaled for the encoder."""
    logs = np.log10(np.maximum(power, 1e-14))
    return np.maximum(logs - logs.max(), -DYNAMIC_RANGE) / 4 + np.float32(PEAK)


def mfcc39(samples: Samples) -> Frames:
    """(frames, 39) cepstra with deltas and accelerations, less the mean of the louder frames."""
    logs = log_mel(mel_power(samples, _CEPSTRAL_BANDS))
    angles = np.outer(np.arange(_CEPSTRAL_BANDS) + 0.5, np.arange(_CEPSTRA)) / _CEPSTRAL_BANDS
    cepstra = logs @ np.cos(np.pi * angles).astype(np.float32)
    loudness = cepstra[:, 0]
    cepstra -= cepstra[loudness >= (loudness.min() + loudness.max()) / 2].mean(axis=0)
    deltas = _slope(cepstra)
    return np.hstack([cepstra, deltas, _slope(deltas)])


def _slope(frames: Frames) -> Frames:
    padded = np.pad(frames, ((2, 2), (0, 0)), mode="edge")
    return (padded[3:-1] - padded[1:-3] + 2 * (padded[4:] - padded[:-4])) / 10
