"""Several channels to one."""

import numpy as np
from numpy.typing import NDArray

_DEAD_POWER_RATIO = 1e-3
_CANCELLED_POWER_RATIO = 0.05


def mix_channels(channels: NDArray[np.float32]) -> NDArray[np.float32]:
    """Mix (channels, samples) down to (samples,), keeping the level of the live channels."""
    if len(channels) == 1 or channels.shape[1] == 0:
        return channels[0].copy()
    powers = np.array([np.var(channel) for channel in channels])
    dead = powers < powers.max() * _DEAD_POWER_RATIO
    mixed = channels[~dead].mean(axis=0, dtype=np.float32)
    # A miswired plug puts the channels in opposite phase, and their mean is silence.
    if np.var(mixed) < powers.max() * _CANCELLED_POWER_RATIO:
        return channels[powers.argmax()].copy()
    return mixed
