"""How well scores follow labels. Each measure is None where it is undefined."""

import numpy as np
from numpy.typing import ArrayLike
from scipy.stats import rankdata

FEWEST_ERRORS = 5
"""A speaker or phone with fewer errors than this is left out of averages over them."""


def pearson(first: ArrayLike, second: ArrayLike) -> float | None:
    x, y = np.asarray(first, dtype=float), np.asarray(second, dtype=float)
    if len(x) < 2 or np.ptp(x) == 0 or np.ptp(y) == 0:
        return None
    return float(np.corrcoef(x, y)[0, 1])


def auc(is_error: ArrayLike, suspicion: ArrayLike) -> float | None:
    """The chance that an error is more suspect than a non-error, ties counting half."""
    errors = np.asarray(is_error, dtype=bool)
    positives, negatives = int(errors.sum()), int((~errors).sum())
    if not positives or not negatives:
        return None
    rank_sum = rankdata(np.asarray(suspicion, dtype=float))[errors].sum()
    return float((rank_sum - positives * (positives + 1) / 2) / (positives * negatives))


def within_group_auc(
    is_error: ArrayLike, suspicion: ArrayLike, groups: ArrayLike, fewest_errors: int = FEWEST_ERRORS
) -> float | None:
    """The AUC inside each group with enough errors, averaged over those groups."""
    errors, scores = np.asarray(is_error, dtype=bool), np.asarray(suspicion, dtype=float)
    areas = [
        area
        for members in groups_with_errors(errors, groups, fewest_errors)
        if (area := auc(errors[members], scores[members])) is not None
    ]
    return float(np.mean(areas)) if areas else None


def groups_with_errors(
    is_error: ArrayLike, groups: ArrayLike, fewest_errors: int = FEWEST_ERRORS
) -> list[np.ndarray]:
    """A mask of members for each group that has enough errors and something that is no error."""
    errors, labels = np.asarray(is_error, dtype=bool), np.asarray(groups)
    masks = (labels == group for group in np.unique(labels))
    return [mask for mask in masks if fewest_errors <= errors[mask].sum() < mask.sum()]
