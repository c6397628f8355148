"""Accepting and rejecting phones, measured as by Wang and Lee."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from capt_gui.metrics.agreement import FEWEST_ERRORS, groups_with_errors
from capt_gui.metrics.rates import Rate


@dataclass(frozen=True)
class Detections:
    true_rejections: int = 0
    false_rejections: int = 0
    false_acceptances: int = 0
    true_acceptances: int = 0

    @classmethod
    def of(cls, is_error: ArrayLike, is_rejected: ArrayLike) -> "Detections":
        errors, rejected = np.asarray(is_error, dtype=bool), np.asarray(is_rejected, dtype=bool)
        return cls(
            int((errors & rejected).sum()),
            int((~errors & rejected).sum()),
            int((errors & ~rejected).sum()),
            int((~errors & ~rejected).sum()),
        )

    def __add__(self, other: "Detections") -> "Detections":
        return Detections(
            self.true_rejections + other.true_rejections,
            self.false_rejections + other.false_rejections,
            self.false_acceptances + other.false_acceptances,
            self.true_acceptances + other.true_acceptances,
        )

    @property
    def precision(self) -> Rate:
        return Rate(self.true_rejections, self.true_rejections + self.false_rejections)

    @property
    def recall(self) -> Rate:
        return Rate(self.true_rejections, self.true_rejections + self.false_acceptances)

    @property
    def f1(self) -> float | None:
        return Rate(2 * self.true_rejections, self.precision.total + self.recall.total).share

    @property
    def false_acceptance(self) -> Rate:
        return Rate(self.false_acceptances, self.recall.total)

    @property
    def false_rejection(self) -> Rate:
        return Rate(self.false_rejections, self.false_rejections + self.true_acceptances)


@dataclass(frozen=True)
class AverageErrorRates:
    afar: float
    afrr: float
    phones: int
    """How many phones the averages are over."""

    @property
    def aer(self) -> float:
        return (self.afar + self.afrr) / 2


def average_error_rates(
    is_error: ArrayLike,
    is_rejected: ArrayLike,
    phones: ArrayLike,
    fewest_errors: int = FEWEST_ERRORS,
) -> AverageErrorRates | None:
    """Each phone with enough errors weighs the same, however common. None if there is none."""
    errors, rejected = np.asarray(is_error, dtype=bool), np.asarray(is_rejected, dtype=bool)
    each = [
        Detections.of(errors[members], rejected[members])
        for members in groups_with_errors(errors, phones, fewest_errors)
    ]
    if not each:
        return None
    return AverageErrorRates(
        afar=sum(d.false_acceptance.share or 0.0 for d in each) / len(each),
        afrr=sum(d.false_rejection.share or 0.0 for d in each) / len(each),
        phones=len(each),
    )


def balanced_threshold(is_error: ArrayLike, suspicion: ArrayLike) -> float:
    """Rejecting suspicions above this gives the lowest sum of the two error rates."""
    errors, scores = np.asarray(is_error, dtype=bool), np.asarray(suspicion, dtype=float)
    values = np.unique(scores)
    if errors.all() or not errors.any():
        raise ValueError("a threshold needs both errors and non-errors")
    accepted_errors, accepted_good = (
        np.searchsorted(np.sort(side), values, side="right") / len(side)
        for side in (scores[errors], scores[~errors])
    )
    best = int(np.argmin(accepted_errors - accepted_good))
    return float(values[best : best + 2].mean())
