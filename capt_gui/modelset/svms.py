"""Per-phone RBF support vector machines, stored so that scoring is a matrix product."""

from dataclasses import dataclass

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
        logits = rbf_kernel(frames, self.vectors, self.gamma) @ self.coefficients + self.intercepts
        return logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)


def rbf_kernel(frames: Matrix, vectors: Matrix, gamma: float) -> Matrix:
    closeness = 2 * (frames @ vectors.T)
    closeness -= np.einsum("ij,ij->i", frames, frames)[:, None]
    closeness -= np.einsum("ij,ij->i", vectors, vectors)
    return np.exp(np.maximum(gamma * closeness, -30))


@dataclass(frozen=True)
class PhoneSvms:
    """The machines of Wang and Lee's three schemes for one phone. Class 0 is the correct sound."""

    branch_classes: NDArray[np.int64]
    """For each phone, then for a deletion: its class. Unlisted errors share the last."""
    multiclass: Svm
    binary: Svm
    errors: Svm
    """Tells the errors apart; its class 0 is the others' class 1."""
