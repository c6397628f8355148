"""The decoder's evidence on a trial, beside what is known to be true."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from capt_gui.decoder.evidence import Evidence, EvidenceGatherer
from capt_gui.decoder.network import Role
from capt_gui.modelset.model_set import Models
from capt_gui.modelset.tuning import Recipe
from capt_gui.training.progress import track
from capt_gui.training.trials import Kind, Trial


@dataclass(frozen=True)
class Labelled:
    trial: Trial
    evidence: Evidence
    ratings: NDArray[np.float64]
    """For each row, from 0 to 2; NaN where nobody knows, and beside a swapped sound."""
    truth: NDArray[np.bool_]
    """(rows, branches): those that may have been said; none where that is unknown."""


def gather_labelled(trials: Sequence[Trial], models: Models, recipe: Recipe) -> list[Labelled]:
    gatherer = EvidenceGatherer(models, recipe)
    branch_of = {s: i for i, s in enumerate((*models.language.inventory.symbols, None))}
    found = (gatherer.gather(trial.speech, trial.prompt) for trial in track(trials, "Decoding"))
    return [
        _label(trial, evidence, branch_of)
        for trial, evidence in zip(trials, found, strict=True)
        if evidence
    ]


def _label(trial: Trial, evidence: Evidence, branch_of: dict[str | None, int]) -> Labelled:
    ratings = np.full(len(evidence.segments), np.nan)
    truth = np.zeros_like(evidence.accepted)
    for row, segment in enumerate(evidence.segments):
        inserted = segment.role == Role.INSERTION
        place = (segment.word, segment.place, inserted)
        if place in trial.errors:
            ratings[row] = 0
            truth[row, branch_of[trial.errors[place]]] = True
        elif trial.kind == Kind.NATIVE and not trial.prompt.words[segment.word].guessed:
            ratings[row], truth[row] = 2, evidence.accepted[row]
        elif trial.kind == Kind.RATED:
            word = trial.utterance.words[segment.word]
            if inserted:  # no expert rates an insertion, but a perfect word has none that mattered
                ratings[row] = 2 if word.accuracy == 10 else np.nan
            else:
                ratings[row] = word.ratings[segment.place]
    return Labelled(trial, evidence, ratings, truth)
