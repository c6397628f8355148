"""Play a recording, or one word or sound of it."""

import numpy as np

from capt_gui.audio import SAMPLE_RATE, Samples
from capt_gui.audio.devices import AudioBackend
from capt_gui.audio.files import resample

_SHORTEST_EXCERPT_SECONDS = 0.16
_FADE_SECONDS = 0.005
_LEAD_IN_SECONDS = 0.1


def excerpt(samples: Samples, start: float, end: float) -> Samples:
    """The stretch between two times, widened until it can be heard and faded to avoid clicks."""
    margin = max(0.0, _SHORTEST_EXCERPT_SECONDS - (end - start)) / 2
    first, last = round((start - margin) * SAMPLE_RATE), round((end + margin) * SAMPLE_RATE)
    clip = samples[max(0, first) : last].copy()
    fade = np.linspace(0, 1, min(round(_FADE_SECONDS * SAMPLE_RATE), len(clip) // 2))
    clip[: len(fade)] *= fade
    clip[len(clip) - len(fade) :] *= fade[::-1]
    return clip


def play(backend: AudioBackend, samples: Samples) -> None:
    """Start playing at the device's own rate, in place of whatever is playing."""
    rate = backend.output_rate()
    # Sleeping amplifiers and Bluetooth links swallow the first moment of a stream.
    padded = np.pad(samples, round(_LEAD_IN_SECONDS * SAMPLE_RATE))
    backend.play(resample(padded, SAMPLE_RATE, rate), rate)
