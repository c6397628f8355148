import numpy as np
import pytest

from capt_gui.audio import SAMPLE_RATE
from capt_gui.audio.pictures import outline, spectrogram
from capt_gui.audio.playback import excerpt

SECOND = np.ones(SAMPLE_RATE, dtype=np.float32)


@pytest.mark.parametrize(
    ("start", "end", "seconds"), [(0.2, 0.7, 0.5), (0.5, 0.5, 0.16), (0, 0, 0.08), (2, 3, 0)]
)
def test_an_excerpt_is_audible_and_inside_the_recording(start, end, seconds):
    assert len(excerpt(SECOND, start, end)) == round(seconds * SAMPLE_RATE)


def test_an_excerpt_fades_without_touching_the_recording():
    clip = excerpt(SECOND, 0.2, 0.7)
    assert (clip[0], clip[4000], clip[-1], SECOND.min()) == (0, 1, 0, 1)


def test_outline_keeps_peaks_of_either_sign():
    samples = np.array([0, 0.25, -0.5, 0, 0, 0], dtype=np.float32)
    assert outline(samples, 3).tolist() == [0.5, 1, 0]


def test_spectrogram_puts_a_tone_at_its_frequency_and_time():
    tone = np.sin(2 * np.pi * 2000 * np.arange(SAMPLE_RATE) / SAMPLE_RATE).astype(np.float32)
    image = spectrogram(np.concatenate([0 * tone, tone]), 0.5, 1.5)
    assert image[len(image) // 4].max() == 0
    assert image[3 * len(image) // 4].argmax() / (image.shape[1] - 1) * 8000 == 2000
