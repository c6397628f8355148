"""A recording after the front end: all the work that does not depend on the prompt."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from capt_gui.audio import Samples
from capt_gui.decoder.assessment import Status
from capt_gui.decoder.front_end import Encoder, Features, FrontEnd, Mfcc39
from capt_gui.decoder.spectra import HOP, Frames
from capt_gui.modelset.model_set import FrontEndFiles, Models, project

_SHORTEST_FRAMES = 10
_FEWEST_SPEECH_FRAMES = 10
_QUIETEST_PEAK = 3e-4
_SPEECH_MARGIN = 2.0
_FEWEST_PAUSE_FRAMES = 20
_UNUSABLE_DECIBELS, _NOISY_DECIBELS, _CLEAN_DECIBELS = 3.0, 10.0, 30.0
_MOST_CLIPPED_SHARE = 0.25


@dataclass(frozen=True)
class Refusal:
    status: Status
    message: str


@dataclass(frozen=True)
class Speech:
    features: Features
    frames: Frames
    """Projected, as the HMM/GMMs and SVMs take them."""
    scores: Frames
    """(frames, phones + 1, STATES) scaled log likelihoods, silence last."""
    is_speech: NDArray[np.bool_]
    noisiness: float = 0.0
    """From 0 to 1."""


Take = Speech | Refusal

_TOO_SHORT = Refusal(Status.NO_SPEECH, "The recording is too short to hold a word.")
_SILENT = Refusal(
    Status.NO_SPEECH, "The recording is silent. Check that the microphone is on and not muted."
)
_NO_SPEECH = Refusal(Status.NO_SPEECH, "No speech was heard. Speak close to the microphone.")
_DAMAGED = Refusal(Status.BAD_AUDIO, "The recording is damaged: some samples are not numbers.")
_NOISY = Refusal(
    Status.BAD_AUDIO,
    "There is too much noise to judge this. Move closer to the microphone, or somewhere quieter.",
)
_CLIPPED = Refusal(
    Status.BAD_AUDIO, "The recording is too loud to judge. Turn the microphone down or move back."
)


def open_front_end(files: FrontEndFiles, threads: int) -> FrontEnd:
    return Mfcc39() if files.encoder is None else Encoder(files.encoder, threads)


def listen(samples: Samples, front_end: FrontEnd, models: Models) -> Take:
    samples = np.asarray(samples, np.float32)
    if len(samples) < _SHORTEST_FRAMES * HOP:
        return _TOO_SHORT
    offset = samples.mean()
    if not np.isfinite(offset):
        return _DAMAGED
    samples = samples - offset
    if np.abs(samples).max() < _QUIETEST_PEAK:
        return _SILENT

    acoustics, units = models.acoustics, np.arange(len(models.language.inventory) + 1)
    features = front_end.features(samples)
    frames = project(features.frames, acoustics.projection)
    scores = acoustics.scale * acoustics.hmms.score(frames, units)
    states = scores.reshape(len(scores), -1)
    is_speech = states.max(axis=1) > scores[:, -1].max(axis=1) + _SPEECH_MARGIN
    if is_speech.sum() < _FEWEST_SPEECH_FRAMES:
        return _NO_SPEECH
    by_frame = samples[: len(is_speech) * HOP].reshape(-1, HOP)
    levels = np.abs(by_frame[is_speech])
    if (levels > 0.9 * levels.max()).mean() > _MOST_CLIPPED_SHARE:
        return _CLIPPED
    headroom = _decibels_over_noise(by_frame, is_speech)
    if headroom < _UNUSABLE_DECIBELS:
        return _NOISY
    noisiness = float(np.interp(headroom, [_NOISY_DECIBELS, _CLEAN_DECIBELS], [1, 0]))
    return Speech(features, frames, scores, is_speech, noisiness)


def _decibels_over_noise(by_frame: Frames, is_speech: NDArray[np.bool_]) -> float:
    """How far the loud parts of the speech stand above the pauses."""
    if (~is_speech).sum() < _FEWEST_PAUSE_FRAMES:
        return _CLEAN_DECIBELS
    # Differences between samples discount rumble and mains hum, which hide no speech.
    power = np.square(np.diff(by_frame)).mean(axis=1) + 1e-12
    return float(10 * np.log10(np.percentile(power[is_speech], 90) / np.median(power[~is_speech])))
