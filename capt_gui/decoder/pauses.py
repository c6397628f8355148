"""Which parts of a take the encoder can skip, because they hold only the room's own noise."""

import numpy as np
from numpy.typing import NDArray

from capt_gui.decoder.spectra import Frames

_RUMBLE_BANDS = 4
_BAND_GROUPS = 4
_FLOOR_PERCENTILE = 15
_OVER_FLOOR_DECIBELS, _UNDER_PEAK_DECIBELS = 15.0, 20.0
# These count pairs of frames, the encoder's step.
_SHORTEST_PEAK = 5
_SHORTEST_SOUND = 3
_LONGEST_CLOSURE = 10
_MARGIN = 6


def worth_hearing(power: Frames) -> NDArray[np.bool_]:
    """For each pair of frames of mel power. All of a take in which nothing stands out is kept."""
    groups = power[:, _RUMBLE_BANDS:].reshape(len(power) // 2, 2, _BAND_GROUPS, -1).mean((1, 3))
    levels = 10 * np.log10(groups + 1e-14)
    ranked = np.sort(levels, axis=0)
    floor, peak = ranked[len(ranked) * _FLOOR_PERCENTILE // 100], ranked[-_SHORTEST_PEAK:][0]
    threshold = np.minimum(floor + _OVER_FLOOR_DECIBELS, peak - _UNDER_PEAK_DECIBELS)
    audible = (levels > threshold).any(axis=1)
    lasting = _count_around(audible, _SHORTEST_SOUND // 2) == _SHORTEST_SOUND
    if not lasting.any():
        return np.ones(len(audible), bool)
    # A click alone is a key or a tap, but after a word it may be the release of a stop.
    sounds = audible & (_count_around(lasting, _LONGEST_CLOSURE) > 0)
    return _count_around(sounds, _MARGIN) > 0


def _count_around(flags: NDArray[np.bool_], reach: int) -> NDArray[np.float64]:
    return np.convolve(flags, np.ones(2 * reach + 1))[reach:-reach]
