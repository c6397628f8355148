"""Whether probabilities come true as often as they say."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from capt_gui.metrics.rates import Rate


@dataclass(frozen=True)
class CalibrationBin:
    low: float
    high: float
    predicted: float
    """The mean probability given."""
    observed: Rate


def calibration_bins(
    is_error: ArrayLike, p_error: ArrayLike, bins: int = 10
) -> list[CalibrationBin]:
    """Bins of equal width, without the empty ones. The last includes 1."""
    errors, probabilities = np.asarray(is_error, dtype=bool), np.asarray(p_error, dtype=float)
    places = np.minimum((probabilities * bins).astype(int), bins - 1)
    return [
        CalibrationBin(
            place / bins,
            (place + 1) / bins,
            float(probabilities[places == place].mean()),
            Rate.of(errors[places == place]),
        )
        for place in map(int, np.unique(places))
    ]


def calibration_error(bins: Sequence[CalibrationBin]) -> float | None:
    """The mean gap between predicted and observed, each bin weighted by its size."""
    total = sum(b.observed.total for b in bins)
    gap = sum(abs(b.predicted * b.observed.total - b.observed.count) for b in bins)
    return gap / total if total else None
