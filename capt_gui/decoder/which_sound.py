"""The first question: which sound was it?"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from capt_gui.decoder.evidence import Evidence
from capt_gui.modelset.tuning import BranchWeights


@dataclass(frozen=True)
class Hearing:
    """One entry for each row of the evidence."""

    other_odds: NDArray[np.float64]
    """Log odds that it was not a sound accepted here."""
    substitute: NDArray[np.int64]
    """The likeliest such branch."""
    clarity: NDArray[np.float64]
    """That branch's share of all the errors' probability."""
    rival_odds: NDArray[np.float64]
    """Log odds of a drill's contrasting sound against the accepted ones; -inf elsewhere."""


def branch_scores(evidence: Evidence, weights: BranchWeights) -> NDArray[np.float64]:
    """(rows, branches): S_g + S_d and the prior, scaled so that a softmax is calibrated."""
    inserted = evidence.inserted
    svm_weights = np.array([*weights.svms, (0, 0)])[evidence.expected].T[:, :, None]
    acoustic = np.where(inserted, weights.insertion_acoustic, weights.acoustic)[:, None]
    scores = acoustic * evidence.acoustic + (svm_weights * evidence.svm).sum(axis=0)
    scores += weights.prior * evidence.log_priors
    scores[:, -1] += np.where(inserted, -weights.insertion_bias, weights.deletion_bias)
    return scores


def hear(evidence: Evidence, weights: BranchWeights) -> Hearing:
    scores = branch_scores(evidence, weights)
    errors = np.where(evidence.accepted, -np.inf, scores)
    right = np.logaddexp.reduce(np.where(evidence.accepted, scores, -np.inf), axis=1)
    other = np.logaddexp.reduce(errors, axis=1)
    rival_odds = np.full(len(scores), -np.inf)
    for row, segment in enumerate(evidence.segments):
        if segment.branches and segment.branches.rival is not None:
            rival_odds[row] = scores[row, segment.branches.rival] - right[row]
    clarity = np.exp(errors.max(axis=1) - other)
    return Hearing(other - right, errors.argmax(axis=1), clarity, rival_odds)
