"""Model-labels what learners really said, which their ratings do not tell.

Raters pass most of a learner's habits, such as Z said as S. An encoder taught those as good Zs
goes deaf to them, and one taught on natives alone hears errors in every accented voice. So the
encoder only ranks the tokens of each phone, and published rates say how many are the habit.
"""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from capt_gui.decoder.forced_alignment import force_align
from capt_gui.decoder.spectra import Frames
from capt_gui.modelset.hmms import STATES
from capt_gui.training.bank import UNKNOWN, Bank
from capt_gui.training.corpora.records import Voice
from capt_gui.training.known_errors import KnownErrors

_GOOD_RATING = 1.8
_FAIR_RATING = 1.4
_CLEARLY_HEARD = np.log(0.6)
_NOT_HEARD = np.log(0.01)
# As multiples of a habit's rate: the tokens taken to be the habit, and those left undecided.
_SURE_SHARE, _DOUBTFUL_SHARE = 0.75, 1.3


def label_cautiously(bank: Bank, errors: KnownErrors) -> Bank:
    """Before any encoder exists: learn only from well-rated phones, and leave each habit open."""
    segments = bank.segments.copy()
    learner = bank.clips["voice"][segments["clip"]] == Voice.LEARNER
    substitutions = errors.habits[:, :-1]
    open_to_habit = learner & (substitutions[segments["expected"]].max(axis=1) > 0)
    segments["maybe"][open_to_habit] = substitutions.argmax(axis=1)[
        segments["expected"][open_to_habit]
    ]
    doubtful = (segments["rating"] < _GOOD_RATING) | segments["off_dictionary"]
    segments["said"][doubtful] = segments["maybe"][doubtful] = UNKNOWN
    return replace(bank, segments=segments)


def relabel(bank: Bank, log_posteriors: Iterable[Frames], errors: KnownErrors) -> Bank:
    """Realigns and relabels from each clip's (frames, phones + 1, STATES) log posteriors."""
    segments = bank.segments.copy()
    heard = np.zeros((len(segments), bank.phones + 1), np.float32)
    transitions = np.full((bank.phones + 1, STATES, 2), np.log(0.5), np.float32)
    for clip, scores in enumerate(log_posteriors):
        rows = slice(bank.first_segment[clip], bank.first_segment[clip + 1])
        if rows.start == rows.stop:
            continue
        word_starts = np.flatnonzero(np.diff(segments["word"][rows])) + 1
        words = [[word.tolist()] for word in np.split(segments["expected"][rows], word_starts)]
        alignment = force_align(words, scores, transitions, bank.phones)
        assert alignment is not None  # these phones have fitted these frames before
        segments["edges"][rows] = alignment.edges + bank.clips["start"][clip]
        sums = np.pad(np.log(np.exp(scores) @ np.ones(STATES) + 1e-20), ((1, 0), (0, 0))).cumsum(
            axis=0
        )
        starts, ends = alignment.edges[:, 0], alignment.edges[:, -1]
        heard[rows] = (sums[ends] - sums[starts]) / (ends - starts)[:, None]
    voices = bank.clips["voice"][segments["clip"]]
    segments["said"], segments["maybe"] = _labels(segments, voices, heard, errors)
    return replace(bank, segments=segments)


def _labels(
    segments: NDArray[np.void], voices: NDArray[np.integer], heard: Frames, errors: KnownErrors
) -> NDArray[np.int16]:
    expected, rating = segments["expected"], segments["rating"]
    learner = voices == Voice.LEARNER
    own = heard[np.arange(len(heard)), expected]
    best = heard[:, :-1].argmax(axis=1)
    clear = heard[:, :-1].max(axis=1) > _CLEARLY_HEARD

    trusted = (rating >= _GOOD_RATING) & ~segments["off_dictionary"] & (own > _NOT_HEARD)
    trusted |= (rating >= _FAIR_RATING) & (best == expected)
    said = np.where(trusted, expected, UNKNOWN)
    marked = (rating < _FAIR_RATING) | segments["off_dictionary"]
    said = np.where(marked & clear & (best != expected), best, said)
    labels = np.stack([said, said]).astype(np.int16)

    for phone, habit in np.argwhere(errors.habits):
        tokens = np.flatnonzero(learner & (expected == phone))
        dropped = habit == len(errors.habits)
        lean = -own[tokens] if dropped else heard[tokens, habit] - own[tokens]
        ranked = tokens[np.argsort(-lean)]
        count = errors.habits[phone, habit] * len(tokens)
        doubtful = ranked[: round(count * (_SURE_SHARE if dropped else _DOUBTFUL_SHARE))]
        doubtful = doubtful[labels[0, doubtful] == phone]
        if dropped:
            labels[:, doubtful] = UNKNOWN
            continue
        labels[1, doubtful] = habit
        sure = ranked[: round(count * _SURE_SHARE)]
        rivals = np.where(np.arange(heard.shape[1]) == phone, -np.inf, heard[sure])
        labels[:, sure[rivals.argmax(axis=1) == habit]] = habit
    return labels
