"""New speech cut from a bank's own frames, so that a word no longer gives its sounds away."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from capt_gui.audio import Samples
from capt_gui.decoder.spectra import HOP
from capt_gui.training.bank import BLANK_FRAME, UNKNOWN, Bank, spans_to_frames
from capt_gui.training.known_errors import KnownErrors

FrameList = NDArray[np.int64]
"""Frames of a bank, in the order they are to be played."""

_FADE = 48
_DONORS_TRIED = 24


def render(bank: Bank, frames: FrameList) -> Samples:
    """The frames' sound, cross-faded wherever they jump."""
    sound = bank.audio[frames].astype(np.float32) / np.float32(32768)
    jumps = np.flatnonzero((np.diff(frames) != 1) & (frames[:-1] != BLANK_FRAME)) + 1
    carried_on = bank.audio[np.minimum(frames[jumps - 1] + 1, len(bank.audio) - 1), :_FADE] / 32768
    sound[jumps, :_FADE] += (carried_on - sound[jumps, :_FADE]) * np.linspace(1, 0, _FADE)
    return sound.reshape(len(frames) * HOP)


class Splicer:
    """Takes every piece from the same speaker, so that the voice is no clue to an edit."""

    def __init__(self, bank: Bank, errors: KnownErrors) -> None:
        segments = bank.segments
        self._edges = segments["edges"].astype(np.int64)
        self._said = np.where(segments["said"] == segments["maybe"], segments["said"], UNKNOWN)
        self._speaker = bank.clips["speaker"][segments["clip"]]
        joined = self._edges[1:, 0] == self._edges[:-1, -1]
        joined &= np.diff(segments["clip"]) == 0
        self._left = np.append(bank.phones, np.where(joined, self._said[:-1], bank.phones))
        self._right = np.append(np.where(joined, self._said[1:], bank.phones), bank.phones)
        self._silence = bank.phones
        self._substitutes = errors.substitute_chances(unlisted_share=0.15)
        self._edit_chance = 0.2 + errors.priors.sum(axis=1)
        self._drop_share = errors.priors[:, -1] / self._edit_chance
        donors = defaultdict(list)
        for segment, key in enumerate(
            zip(self._speaker.tolist(), self._said.tolist(), strict=True)
        ):
            donors[key].append(segment)
        self._donors = {key: np.array(found) for key, found in donors.items() if key[1] != UNKNOWN}

    def mispronounce(
        self, start: int, end: int, segments: range, rng: np.random.Generator
    ) -> FrameList:
        """The frames from start to end, with some of these segments replaced or dropped."""
        spans, cursor, last_edit = [], start, -2
        for segment in segments:
            phone = self._said[segment]
            if phone == UNKNOWN or segment == last_edit + 1:
                continue
            if rng.random() > self._edit_chance[phone]:
                continue
            first, last = self._edges[segment, [0, -1]]
            if rng.random() < self._drop_share[phone]:
                spans.append((cursor, first))
            else:
                # Splicing in the same phone now and then keeps a seam from meaning an error.
                other = rng.choice(self._silence, p=self._substitutes[phone])
                donor = self._donor(segment, phone if rng.random() < 0.25 else other, rng)
                if donor is None:
                    continue
                donor_first, donor_last = self._edges[donor, [0, -1]]
                # A shared neighbour brings its transition along, which is much of a consonant.
                smooth = rng.random() < 0.6
                if smooth and segment > segments[0] and self._shares(self._left, segment, donor):
                    first, donor_first = self._edges[[segment - 1, donor - 1], -2]
                if smooth and segment < segments[-1] and self._shares(self._right, segment, donor):
                    last, donor_last = self._edges[[segment + 1, donor + 1], 1]
                spans += [(cursor, first), (donor_first, donor_last)]
            cursor, last_edit = last, segment
        starts, ends = np.array([*spans, (cursor, end)]).T
        return spans_to_frames(starts, np.maximum(starts, ends))

    def babble(self, segment: int, length: int, rng: np.random.Generator) -> FrameList:
        """Nonsense with true transitions: mid-phone, it jumps to another token of that phone."""
        first = segment
        spans = [(self._edges[segment, 0], self._edges[segment, 2])]
        for _ in range(length):
            donors = self._donors.get((self._speaker[segment], self._said[segment]))
            if donors is not None and rng.random() < 0.7:
                segment = donors[rng.integers(len(donors))]
            if self._right[segment] == self._silence:
                spans += [tuple(self._edges[segment, 2:]), *[(BLANK_FRAME, BLANK_FRAME + 1)] * 8]
                following = (segment + 1) % len(self._edges)
                segment = following if self._speaker[following] == self._speaker[first] else first
                spans.append((self._edges[segment, 0], self._edges[segment, 2]))
            else:
                spans.append((self._edges[segment, 2], self._edges[segment + 1, 2]))
                segment += 1
        starts, ends = np.array([*spans, self._edges[segment, 2:]]).T
        return spans_to_frames(starts, ends)

    def _shares(self, neighbours: NDArray[np.integer], segment: int, donor: int) -> bool:
        return bool(neighbours[segment] == neighbours[donor] not in (UNKNOWN, self._silence))

    def _donor(self, segment: int, phone: int, rng: np.random.Generator) -> int | None:
        donors = self._donors.get((self._speaker[segment], phone))
        if donors is None:
            return None
        tried = donors[rng.integers(len(donors), size=_DONORS_TRIED)]
        lengths = self._edges[tried, -1] - self._edges[tried, 0]
        misfit = np.abs(np.log(lengths / np.ptp(self._edges[segment]))) / 2 + 9 * (tried == segment)
        misfit += self._left[tried] != self._left[segment]
        misfit += self._right[tried] != self._right[segment]
        return int(tried[np.argmin(misfit + rng.random(_DONORS_TRIED) / 2)])
