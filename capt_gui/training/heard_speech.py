"""A bank's phones as the shipped front end hears them."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from capt_gui.audio import SAMPLE_RATE, Samples
from capt_gui.audio.mixing import BROWN, WHITE, mixed, noise
from capt_gui.decoder.front_end import FrontEnd
from capt_gui.decoder.spectra import Frames
from capt_gui.training.bank import UNKNOWN, Bank
from capt_gui.training.corpora.records import Split, Voice
from capt_gui.training.progress import track_threads

_MOST_SECONDS = {Voice.LEARNER: 9000, Voice.NATIVE: 6000, Voice.SYNTHETIC: 900}


@dataclass(frozen=True)
class HeardSpeech:
    frames: Frames
    states: NDArray[np.int16]
    """Of each frame; UNKNOWN unless its label is sure."""
    segments: NDArray[np.void]
    """With edges into `frames`, and `said` UNKNOWN unless it is sure."""
    is_learner: NDArray[np.bool_]


def hear_speech(bank: Bank, front_end: FrontEnd, split: Split, seed: int) -> HeardSpeech:
    rng = np.random.default_rng(seed)
    clips = np.concatenate([_some_clips(bank, split, voice, rng) for voice in Voice])

    def features(clip: int) -> Frames:
        samples = bank.samples(clip)
        # The encoder is too sure of clips that it was trained on; noise makes them less familiar.
        if split == Split.TRAIN and clip % 2:
            samples = with_noise(samples, np.random.default_rng([seed, clip]))
        return front_end.features(samples).frames

    frames = list(track_threads(features, clips, "Computing features"))
    states = np.concatenate([bank.frame_states[c["start"] : c["end"]] for c in bank.clips[clips]])
    segments = np.concatenate([bank.segments_of(clip) for clip in clips])
    shifts = np.zeros(len(bank.clips), np.int32)
    shifts[clips] = np.cumsum([0, *map(len, frames)])[:-1] - bank.clips["start"][clips]
    segments["edges"] += shifts[segments["clip"], None]
    segments["said"][segments["said"] != segments["maybe"]] = UNKNOWN
    return HeardSpeech(
        np.concatenate(frames),
        np.where(states[:, 0] == states[:, 1], states[:, 0], UNKNOWN),
        segments,
        bank.clips["voice"][segments["clip"]] == Voice.LEARNER,
    )


def _some_clips(
    bank: Bank, split: Split, voice: Voice, rng: np.random.Generator
) -> NDArray[np.int64]:
    clips = rng.permutation(bank.select(split, [voice]))
    samples = (bank.clips["end"] - bank.clips["start"])[clips] * bank.audio.shape[1]
    return clips[np.cumsum(samples) <= _MOST_SECONDS[voice] * SAMPLE_RATE]


def with_noise(samples: Samples, rng: np.random.Generator) -> Samples:
    return mixed(samples, noise(len(samples), rng.uniform(WHITE, BROWN), rng), rng.uniform(10, 27))
