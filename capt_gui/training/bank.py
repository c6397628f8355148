"""All training speech in one array of 10 ms frames, with its phones marked."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from capt_gui.audio import Samples
from capt_gui.decoder.spectra import HOP
from capt_gui.modelset.hmms import STATES

UNKNOWN = -1
BLANK_FRAME = 0
"""A frame of digital silence, which belongs to no clip."""

CLIP = np.dtype(
    [
        ("start", "i4"),
        ("end", "i4"),
        ("speaker", "i4"),
        ("voice", "i1"),
        ("split", "i1"),
        ("accuracy", "f4"),
    ]
)
# `said` is the phone to learn from a segment, or UNKNOWN. Where `maybe` differs, either may be it.
SEGMENT = np.dtype(
    [
        ("clip", "i4"),
        ("word", "i2"),
        ("expected", "i2"),
        ("said", "i2"),
        ("maybe", "i2"),
        ("edges", "i4", STATES + 1),
        ("rating", "f4"),
        ("word_accuracy", "f4"),
        ("off_dictionary", "?"),
    ]
)
_LOUD_PAUSE_RATIO = 0.01


@dataclass(frozen=True)
class Bank:
    audio: NDArray[np.int16]
    """(frames, HOP)"""
    clips: NDArray[np.void]
    segments: NDArray[np.void]
    """In order of clip and time. A clip that could not be aligned has none."""
    phones: int
    """The size of the inventory, which is also the index of silence."""

    def save(self, folder: Path) -> None:
        folder.mkdir(exist_ok=True)
        for field in fields(self):
            np.save(folder / f"{field.name}.npy", getattr(self, field.name))

    @classmethod
    def load(cls, folder: Path) -> "Bank":
        audio = np.asarray(np.load(folder / "audio.npy", mmap_mode="r"))
        clips, segments, phones = (np.load(folder / f"{f.name}.npy") for f in fields(cls)[1:])
        return cls(audio, clips, segments, int(phones))

    def samples(self, clip: int) -> Samples:
        start, end = self.clips["start"][clip], self.clips["end"][clip]
        return self.audio[start:end].ravel().astype(np.float32) / np.float32(32768)

    def segments_of(self, clip: int) -> NDArray[np.void]:
        return self.segments[self.first_segment[clip] : self.first_segment[clip + 1]]

    def select(self, split: int, voices: Sequence[int]) -> NDArray[np.int64]:
        """The aligned clips of these voices."""
        wanted = (self.clips["split"] == split) & np.isin(self.clips["voice"], voices)
        return np.flatnonzero(wanted & (np.diff(self.first_segment) > 0))

    @cached_property
    def first_segment(self) -> NDArray[np.int64]:
        return np.searchsorted(self.segments["clip"], np.arange(len(self.clips) + 1))

    @cached_property
    def frame_states(self) -> NDArray[np.int16]:
        """(frames, 2): the state `phone * STATES + k` that each frame is, and that it may be."""
        states = np.full((len(self.audio), 2), self.phones * STATES, np.int16)
        for clip in self.clips:
            frames = self.audio[clip["start"] : clip["end"]].astype(np.float32)
            power = (frames**2).mean(axis=1)
            # A loud frame between words may be speech that the transcript lacks.
            loud = power > _LOUD_PAUSE_RATIO * np.percentile(power, 95)
            states[clip["start"] + np.flatnonzero(loud)] = UNKNOWN
        phones = np.column_stack([self.segments["said"], self.segments["maybe"]])
        for k in range(STATES):
            starts, ends = self.segments["edges"][:, k], self.segments["edges"][:, k + 1]
            labels = np.where(phones == UNKNOWN, UNKNOWN, phones * STATES + k)
            states[spans_to_frames(starts, ends)] = np.repeat(labels, ends - starts, axis=0)
        return states


def spans_to_frames(starts: NDArray[np.integer], ends: NDArray[np.integer]) -> NDArray[np.int64]:
    """The ranges from each start to its end, joined."""
    lengths = ends - starts
    return np.repeat(starts - (np.cumsum(lengths) - lengths), lengths) + np.arange(lengths.sum())


def to_bank_frames(samples: Samples) -> NDArray[np.int16]:
    whole = samples[: len(samples) // HOP * HOP]
    return np.round(whole * 32768).clip(-32768, 32767).astype(np.int16).reshape(-1, HOP)
