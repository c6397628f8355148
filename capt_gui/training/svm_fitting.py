"""Each phone's SVMs, with kernels chosen and posteriors calibrated on development speakers."""

from collections.abc import Sequence
from itertools import combinations, product

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.svm import SVC

from capt_gui.decoder.spectra import Frames
from capt_gui.decoder.svm_scores import sample_frames
from capt_gui.modelset.svms import PhoneSvms, RbfKernel, Svm
from capt_gui.training.bank import UNKNOWN
from capt_gui.training.corpora.records import WRONG_BELOW
from capt_gui.training.heard_speech import HeardSpeech
from capt_gui.training.known_errors import KnownErrors
from capt_gui.training.progress import track_threads

Classes = list[Frames]
"""The frames of each class."""

_LISTED_CLASSES = 4
_FRAMES_A_CLASS = 250
_FEWEST_FRAMES = 10
_MOST_SUPPORT_VECTORS = 400
_WIDTHS = (0.25, 1.0)
"""Gamma, times the frames' total variance."""
_COSTS = (1.0, 8.0)


def fit_svms(
    train: HeardSpeech, development: HeardSpeech, errors: KnownErrors, seed: int
) -> tuple[PhoneSvms, ...]:
    def fit_phone(phone: int) -> PhoneSvms:
        rng = np.random.default_rng([seed, phone])
        counts = np.bincount(train.segments["said"] + 1, minlength=len(errors.priors) + 1)[1:]
        priors = errors.priors[phone, :-1] * (counts >= _FEWEST_FRAMES)
        listed = [other for other in np.argsort(-priors)[:_LISTED_CLASSES] if priors[other]]
        return fit_phone_svms(train, development, phone, listed, errors.is_vowel, rng)

    return tuple(track_threads(fit_phone, range(len(errors.priors)), "Training the SVMs"))


def fit_phone_svms(
    train: HeardSpeech,
    development: HeardSpeech,
    phone: int,
    listed: Sequence[int],
    is_vowel: NDArray[np.bool_],
    rng: np.random.Generator,
) -> PhoneSvms:
    """Each substitute in `listed` is a class of its own."""
    branch_classes = np.full(len(is_vowel) + 1, len(listed) + 1)
    branch_classes[[phone, *listed]] = np.arange(len(listed) + 1)
    halves = [_classes(s, phone, branch_classes, is_vowel, rng) for s in (train, development)]
    # The correct class is down-sampled to the size of the next largest.
    multiclass = [[right[:_FRAMES_A_CLASS], *wrong] for right, *wrong in halves]
    binary = [[right, rng.permutation(np.concatenate(wrong))] for right, *wrong in halves]
    among_errors = [half[1:] for half in halves]
    machines = (fit_svm(*pair) for pair in (multiclass, binary, among_errors))
    return PhoneSvms(branch_classes, *machines)


def _classes(
    speech: HeardSpeech,
    phone: int,
    branch_classes: NDArray[np.int64],
    is_vowel: NDArray[np.bool_],
    rng: np.random.Generator,
) -> Classes:
    """Learners' own errors fill up to half of a class; the rest is other phones, well said."""
    segments = speech.segments
    said, tried = segments["said"], speech.is_learner & (segments["expected"] == phone)
    labels = np.where(said == UNKNOWN, UNKNOWN, branch_classes[said])
    labels[tried & (said == UNKNOWN) & (segments["rating"] < WRONG_BELOW)] = branch_classes[-1]
    likeness = np.where(is_vowel[said] == is_vowel[phone], 1, 0.3)
    weights = likeness / np.bincount(said + 1)[said + 1]
    classes = []
    for label in range(branch_classes.max() + 1):
        size = _FRAMES_A_CLASS * (branch_classes.max() if label == 0 else 1)
        own = rng.permutation(np.flatnonzero((labels == label) & tried))[: size // 2]
        pool = np.flatnonzero((labels == label) & ~tried)
        race = rng.exponential(size=len(pool)) / weights[pool]
        chosen = rng.permutation(np.append(own, pool[np.argsort(race)[: size - len(own)]]))
        places = sample_frames(segments["edges"][chosen, 0], segments["edges"][chosen, -1])
        picked = places[np.arange(len(chosen)), rng.integers(places.shape[1], size=len(chosen))]
        # Stored in half precision, so trained on what will be stored.
        classes.append(speech.frames[picked].astype(np.float16).astype(np.float32))
    return classes


def fit_svm(train: Classes, development: Classes) -> Svm:
    """With too few frames of some class, a machine that favours none."""
    if len(train) < 2 or min(map(len, train)) < _FEWEST_FRAMES:
        nothing = np.zeros((0, len(train)), np.float32)
        return Svm(train[0][:0], 1.0, nothing, np.zeros(len(train), np.float32))
    # A few training frames stand in for a class that the development speakers lack.
    frames, labels = _stacked(
        [np.concatenate([new, old[:3]]) for new, old in zip(development, train, strict=True)]
    )
    spread = float(np.concatenate(train).var(axis=0).sum())
    candidates = [_capped_svc(train, w / spread, cost) for w, cost in product(_WIDTHS, _COSTS)]
    weights = 1 / np.bincount(labels)[labels]
    machine = max(candidates, key=lambda svc: svc.score(frames, labels, weights))

    vectors = machine.support_vectors_.astype(np.float32)
    pairwise = pairwise_coefficients(machine)
    decisions = RbfKernel(vectors, machine.gamma)(frames) @ pairwise + machine.intercept_
    calibration = LogisticRegression(class_weight="balanced", max_iter=300).fit(decisions, labels)
    slopes, offsets = calibration.coef_, calibration.intercept_
    if len(train) == 2:
        slopes, offsets = np.vstack([0 * slopes, slopes]), np.append(0, offsets)
    coefficients, intercepts = pairwise @ slopes.T, slopes @ machine.intercept_ + offsets
    return Svm(vectors, machine.gamma, coefficients.astype("f4"), intercepts.astype("f4"))


def pairwise_coefficients(machine: SVC) -> NDArray[np.float64]:
    """(support vectors, pairs of classes), unpacked from libsvm's one-against-one layout."""
    owner = np.repeat(np.arange(len(machine.n_support_)), machine.n_support_)
    columns = [
        machine.dual_coef_[second - 1] * (owner == first)
        + machine.dual_coef_[first] * (owner == second)
        for first, second in combinations(range(len(machine.n_support_)), 2)
    ]
    return np.column_stack(columns)


def _capped_svc(classes: Classes, gamma: float, cost: float) -> SVC:
    while True:
        machine = SVC(C=cost, gamma=gamma, class_weight="balanced").fit(*_stacked(classes))
        excess = len(machine.support_) / _MOST_SUPPORT_VECTORS
        if excess <= 1:
            return machine
        classes = [frames[: max(2, int(0.9 * len(frames) / excess))] for frames in classes]


def _stacked(classes: Classes) -> tuple[Frames, NDArray[np.int64]]:
    return np.concatenate(classes), np.repeat(np.arange(len(classes)), list(map(len, classes)))
