"""Weighs S_g, each phone's SVMs and the priors, so that the true branch comes out likeliest."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import logsumexp

from capt_gui.decoder.which_sound import branch_terms
from capt_gui.modelset.tuning import BranchWeights
from capt_gui.training.labelled_evidence import Labelled

_ERROR_SHARE = 0.08
"""About how many of a learner's phones are another sound."""
_SHRINKAGE = 30.0
"""Pulls each phone's SVM weights toward the shared ones, since few phones have many errors."""


def fit_branch_weights(labelled: Sequence[Labelled]) -> tuple[BranchWeights, float]:
    """The weights, and the mean cross-entropy that they reach."""

    def known(name: str, axis: int = 0) -> NDArray:
        parts = [getattr(x.evidence, name).compress(x.truth.any(axis=1), axis) for x in labelled]
        return np.concatenate(parts, axis)

    truth = np.concatenate([x.truth[x.truth.any(axis=1)] for x in labelled])
    svm, expected = known("svm", axis=1), known("expected")
    phones = truth.shape[1] - 1
    is_error = ~(truth & known("accepted")).any(axis=1)
    weights = np.where(is_error, _ERROR_SHARE / is_error.mean(), 1.0)

    terms = [branch_terms(x.evidence) for x in labelled]
    names, is_known = list(terms[0]), np.concatenate([x.truth.any(axis=1) for x in labelled])
    shared = np.array([np.concatenate([t[name] for t in terms])[is_known] for name in names])

    def loss(numbers: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        own = numbers[len(names) :].reshape(2, phones + 1)
        scores = np.tensordot(numbers[: len(names)], shared, 1) + (
            own[:, expected, None] * svm
        ).sum(0)
        true_scores = np.where(truth, scores, -np.inf)
        total, true_total = (logsumexp(s, axis=1, keepdims=True) for s in (scores, true_scores))
        slope = (np.exp(scores - total) - np.exp(true_scores - true_total)) * weights[:, None]
        spread = own - own.mean(axis=1, keepdims=True)
        by_phone = [np.bincount(expected, (slope * term).sum(1), phones + 1) for term in svm]
        gradient = np.append(np.tensordot(shared, slope, 2), by_phone + 2 * _SHRINKAGE * spread)
        return weights @ (total - true_total)[:, 0] + _SHRINKAGE * (spread**2).sum(), gradient

    start = np.append([name in ("acoustic", "prior") for name in names], np.zeros(2 * phones + 2))
    bounds = [(-10, 10)] * len(names) + [(0, 10)] * (2 * phones + 2)
    fitted = minimize(loss, start, jac=True, bounds=bounds, options={"maxiter": 60})
    best = fitted.x.round(4)
    tuned = BranchWeights(
        terms=dict(zip(names, best[: len(names)].tolist(), strict=True)),
        svms=best[len(names) :].reshape(2, -1).T[:phones].tolist(),
    )
    return tuned, fitted.fun / weights.sum()
