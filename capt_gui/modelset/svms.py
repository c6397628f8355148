"""Per-phone RBF support vector machines, stored so that scoring is a matrix product."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

Matrix = NDArray[np.float32]


@dataclass(frozen=True)
class Svm:
    """The pairwise decisions and their calibration are folded into one linear map."""

    vectors: Matrix
    """(support vectors, dimensions)"""
    gamma: float
    coefficients: Matrix
    """(support vectors, classes)"""
    intercepts: Matrix

    def log_posteriors(self, frames: Matrix) -> Matrix:
        """(frames, classes)"""
        logits = self._kernel(frames) @ self.coefficients + self.intercepts
        return logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)

    @cached_property
    def _kernel(self) -> "RbfKernel":
        return RbfKernel(self.vectors, self.gamma)


class RbfKernel:
    def __init__(self, vectors: Matrix, gamma: float) -> None:
        self._gamma = gamma
        self._slopes = np.ascontiguousarray(2 * gamma * vectors.T)
        self._offsets = gamma * np.vecdot(vectors, vectors)

    def __call__(self, frames: Matrix) -> Matrix:
        """(frames, support vectors)"""
        closeness = frames @ self._slopes
        closeness -= self._offsets
        closeness -= self._gamma * np.vecdot(frames, frames)[:, None]
        return np.exp(np.maximum(closeness, -30, out=closeness), out=closeness)


@dataclass(frozen=True)
class PhoneSvms:
    """The machines of Wang and Lee's three schemes for one phone. Class 0 is the correct sound."""

    branch_classes: NDArray[np.int64]
    """For each phone, then for a deletion: its class. Unlisted errors share the last."""
    multiclass: Svm
    binary: Svm
    errors: Svm
    """Tells the errors apart; its class 0 is the others' class 1."""
