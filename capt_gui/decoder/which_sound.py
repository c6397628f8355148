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
    substitutes: NDArray[np.float64]
    """(rows, branches): if it was not, the chance of each other branch."""
    rival_odds: NDArray[np.float64]
    """Log odds of a drill's contrasting sound against the accepted ones; -inf elsewhere."""


def branch_terms(evidence: Evidence) -> dict[str, NDArray[np.float64]]:
    """What a branch's score is made of besides S_d; each is (rows, branches)."""
    acoustic, inserted = evidence.acoustic, evidence.inserted[:, None]
    nothing = np.zeros_like(acoustic)
    nothing[:, -1] = 1
    dropped = nothing * ~inserted
    opens_word = np.array([[segment.place == 0] for segment in evidence.segments])
    # A drill's contrast is left out, for it is as likely beforehand as the right sound.
    errors = ~evidence.accepted & (evidence.log_priors < 0)
    vowel_for_vowel = evidence.is_vowel[evidence.expected, None] & evidence.is_vowel
    return {
        "acoustic": acoustic * ~inserted,
        "acoustic_by_length": acoustic * np.log((evidence.lengths[:, None] + 3) / 10),
        "acoustic_in_noise": acoustic * evidence.noisiness,
        "prior": evidence.log_priors,
        # Vowels shade into each other, and differ among native accents.
        "another_vowel": 1.0 * (errors & vowel_for_vowel),
        "dropped": dropped,
        # A sound is easily lost in quick speech, but not when its neighbours are unhurried.
        "dropped_by_room": dropped * evidence.slowness[:, None],
        "dropped_in_pass_one": dropped * (evidence.lengths[:, None] == 0),
        "dropped_first": dropped * opens_word,
        "dropped_in_noise": dropped * evidence.noisiness,
        "insertion_acoustic": acoustic * inserted,
        "not_inserted": nothing * inserted,
    }


def branch_scores(evidence: Evidence, weights: BranchWeights) -> NDArray[np.float64]:
    """(rows, branches): S_g + S_d and the prior, scaled so that a softmax is calibrated."""
    svm_weights = np.array([*weights.svms, (0, 0)])[evidence.expected].T[:, :, None]
    terms = branch_terms(evidence)
    shared = sum(weight * terms[name] for name, weight in weights.terms.items())
    return shared + (svm_weights * evidence.svm).sum(axis=0)


def hear(evidence: Evidence, weights: BranchWeights) -> Hearing:
    scores = branch_scores(evidence, weights)
    errors = np.where(evidence.accepted, -np.inf, scores)
    right = np.logaddexp.reduce(np.where(evidence.accepted, scores, -np.inf), axis=1)
    other = np.logaddexp.reduce(errors, axis=1)
    rival_odds = np.full(len(scores), -np.inf)
    for row, segment in enumerate(evidence.segments):
        if segment.branches and segment.branches.rival is not None:
            rival_odds[row] = scores[row, segment.branches.rival] - right[row]
    return Hearing(other - right, np.exp(errors - other[:, None]), rival_odds)
