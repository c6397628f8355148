"""Decode, capture and play sound."""

import numpy as np
from numpy.typing import NDArray

SAMPLE_RATE = 16_000

Samples = NDArray[np.float32]
"""Mono audio at SAMPLE_RATE, full scale at 1."""
