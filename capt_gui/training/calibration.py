"""Tunes one recipe of the decoder on development trials: probabilities, scores and thresholds."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression

from capt_gui.decoder import judging
from capt_gui.decoder.judging import Column, Columns, predict
from capt_gui.decoder.naming import name_substitutes
from capt_gui.decoder.which_sound import Hearing, hear
from capt_gui.metrics.agreement import auc, pearson
from capt_gui.metrics.detection import Detections, average_error_rates
from capt_gui.modelset.tuning import BranchWeights, Linear, Recipe, Thresholds, Tuning
from capt_gui.phonetics.language import Language
from capt_gui.training.corpora.records import WRONG_BELOW
from capt_gui.training.labelled_evidence import Labelled
from capt_gui.training.trials import Kind

# These see the whole sentence, and a verdict must not rest on how strong the speaker seems.
_SENTENCE_WIDE = {"rater_phone", "rater_word", "rater_sentence"}
_EXPERTS_ONLY = {"rater_marked", "rater_quality"}
# What the rows of each kind weigh in all, when those of the rated learners weigh 1.
_ERROR_MIX = {Kind.RATED: 1.0, Kind.NATIVE: 0.3, Kind.SWAPPED: 0.001, Kind.RHYME: 0.001}
_SWAP_MIX = {Kind.RATED: 1.0, Kind.NATIVE: 0.5, Kind.SWAPPED: 0.005, Kind.RHYME: 0.01}
_SCORE_MIX = {Kind.RATED: 1.0, Kind.NATIVE: 0.1, Kind.SWAPPED: 0.001, Kind.RHYME: 0.001}
# The most that a threshold may flag of sounds, and refuse of takes, that are known to be good.
_ANOTHER_WORD = {Kind.RATED: 0.007, Kind.NATIVE: 0.005}
_ACCUSED = {Kind.RATED: 0.013, Kind.NATIVE: 0.007}
_DOUBTED = {Kind.RATED: 0.06, Kind.NATIVE: 0.015}
_NOT_PASSED = {Kind.RATED: 0.125, Kind.NATIVE: 0.036}
_REFUSED = 0.004
# Two or three takes decide that quantile, and another text is far rarer in use than in tuning.
_REFUSAL_RANGE = (0.8, 0.99)
_UNRATED_MIX = {Kind.NATIVE: 1.0, Kind.SWAPPED: 0.05}


def calibrate(
    labelled: Sequence[Labelled], recipe: Recipe, weights: BranchWeights, language: Language
) -> tuple[Tuning, dict[str, float]]:
    """The tuning, and how well it fits the rated learners."""
    hearings = [hear(x.evidence, weights) for x in labelled]
    other_text, refusal = _fit_refusal(labelled, hearings)

    heard = [(x, h) for x, h in zip(labelled, hearings, strict=True) if x.trial.kind in _ERROR_MIX]
    features = _joined(
        judging.sound_features(x.evidence, h, name_substitutes(x.evidence, h, language))
        for x, h in heard
    )
    ratings = np.concatenate([x.ratings for x, _ in heard])
    kinds = np.concatenate([np.full(len(x.ratings), x.trial.kind) for x, _ in heard])
    expected = np.concatenate([x.evidence.expected for x, _ in heard])
    is_error = np.where(np.isnan(ratings), np.nan, ratings < WRONG_BELOW)
    local = {name: column for name, column in features.items() if name not in _SENTENCE_WIDE}
    if Kind.RATED not in kinds:
        return _without_raters(local, is_error, kinds, recipe, weights, other_text, refusal)
    error = _fit_logistic(local, is_error, _row_weights(kinds, ratings, _ERROR_MIX))
    swapped = np.isin(kinds, (Kind.SWAPPED, Kind.RHYME))
    is_swap = np.where(swapped | (ratings == 2), is_error, np.nan)
    by_ear = {name: column for name, column in local.items() if name not in _EXPERTS_ONLY}
    swap = _fit_logistic(by_ear, is_swap, _row_weights(kinds, ratings, _SWAP_MIX))
    score = _fit_logistic(features, ratings / 2, _row_weights(kinds, ratings, _SCORE_MIX))

    p_error = predict(error, features)
    rated = (kinds == Kind.RATED) & (expected < len(language.inventory))
    noisy = np.concatenate([np.full(len(x.ratings), x.trial.noisy) for x, _ in heard])
    good = {kind: (kinds == kind) & (ratings == 2) & ~noisy for kind in _ACCUSED}
    p_swap = predict(swap, features)
    another_word = _lowest_threshold(p_swap, good, _ANOTHER_WORD)
    mistaken = p_swap >= another_word
    wrong = max(
        _lowest_threshold(np.where(mistaken, 1, p_error), good, _ACCUSED),
        _best_f1_threshold(p_error[rated], is_error[rated]),
    )
    doubts = np.geomspace(_lowest_threshold(p_error, good, _DOUBTED), wrong, 20)
    rates = [
        average_error_rates(is_error[rated], p_error[rated] >= t, expected[rated]) for t in doubts
    ]
    unsure = doubts[np.argmin([rate.aer if rate else 0 for rate in rates])]
    flagged = mistaken | (p_error >= unsure)
    other_sound = _lowest_threshold(np.where(flagged, 1, features["other"]), good, _NOT_PASSED)
    tuning = Tuning(
        recipe=recipe,
        weights=weights,
        error=error,
        another_word=swap,
        phone_score=score,
        word_score={},
        sentence_score={},
        other_text=other_text,
        thresholds=Thresholds(
            wrong=wrong,
            unsure=min(unsure, wrong),
            another_word=another_word,
            other_sound=min(other_sound, 0.6),
            drill_wrong=0.8,
            drill_unsure=0.45,
            refusal=refusal,
        ),
    )
    learners = [(x, h) for x, h in heard if x.trial.kind == Kind.RATED]
    figures = {
        "phone_pcc": pearson(predict(score, features)[rated], ratings[rated]),
        "auc": auc(is_error[rated], p_error[rated]),
    }
    measured = {name: round(value, 3) for name, value in figures.items() if value is not None}
    return _with_word_scores(tuning, learners, language), measured


def _without_raters(
    features: Columns,
    is_error: Column,
    kinds: NDArray[np.integer],
    recipe: Recipe,
    weights: BranchWeights,
    other_text: Linear,
    refusal: float,
) -> tuple[Tuning, dict[str, float]]:
    """From good speech and swapped prompts alone, so every other sound counts as an error."""
    known = ~np.isnan(is_error)
    row_weights = _row_weights(kinds, is_error, _UNRATED_MIX) * known.sum()
    error = _fit_logistic(features, is_error, row_weights)
    p_error, good = predict(error, features), {Kind.NATIVE: (kinds == Kind.NATIVE) & known}
    wrong = max(_lowest_threshold(p_error, good, {Kind.NATIVE: _ACCUSED[Kind.NATIVE]}), 0.5)
    unsure = max(_lowest_threshold(p_error, good, {Kind.NATIVE: _DOUBTED[Kind.NATIVE]}), 0.25)
    tuning = Tuning(
        recipe=recipe,
        weights=weights,
        error=error,
        another_word=error,
        phone_score={name: -weight for name, weight in error.items()},
        word_score={"bias": -3, "mean": 3, "worst": 3},
        sentence_score={"bias": -3, "mean": 6},
        other_text=other_text,
        thresholds=Thresholds(
            wrong=wrong,
            unsure=unsure,
            another_word=wrong,
            other_sound=0.6,
            drill_wrong=0.8,
            drill_unsure=0.45,
            refusal=refusal,
        ),
    )
    area = auc(is_error[known], p_error[known])
    return tuning, {} if area is None else {"swapped_prompt_auc": round(area, 3)}


def _fit_refusal(labelled: Sequence[Labelled], hearings: Sequence[Hearing]) -> tuple[Linear, float]:
    pairs = zip(labelled, hearings, strict=True)
    features = _joined(judging.text_features(x.evidence, hearing) for x, hearing in pairs)
    kinds = np.array([x.trial.kind for x in labelled])
    model = _fit_logistic(features, 1.0 * (kinds == Kind.OTHER_TEXT), np.ones(len(kinds)), 100)
    own = predict(model, features)[kinds == (Kind.RATED if Kind.RATED in kinds else Kind.NATIVE)]
    return model, float(np.clip(np.quantile(own, 1 - _REFUSED), *_REFUSAL_RANGE))


def _with_word_scores(
    tuning: Tuning, learners: Sequence[tuple[Labelled, Hearing]], language: Language
) -> Tuning:
    by_word, accuracies, judgements = [], [], []
    for x, hearing in learners:
        judged = judging.judge_sounds(x.evidence, hearing, language, tuning)
        judgements.append(judged)
        by_word.append(judging.word_features(x.evidence, judged.scores))
        said = [x.evidence.segments[row].word for row in x.evidence.word_starts]
        accuracies += [x.trial.utterance.words[word].accuracy for word in said]
    word = _fit_logistic(_joined(by_word), np.array(accuracies, float) / 10)
    by_sentence = _joined(
        judging.sentence_features(x.evidence, judging.score_words(x.evidence, judged, word))
        for (x, _), judged in zip(learners, judgements, strict=True)
    )
    sentences = np.array([x.trial.utterance.accuracy for x, _ in learners], float)
    sentence = _fit_logistic(by_sentence, sentences / 10)
    return tuning.model_copy(update={"word_score": word, "sentence_score": sentence})


def _joined(parts: Iterable[Columns]) -> Columns:
    listed = list(parts)
    return {name: np.concatenate([part[name] for part in listed]) for name in listed[0]}


def _row_weights(kinds: NDArray[np.integer], ratings: Column, mix: dict[Kind, float]) -> Column:
    counts = np.bincount(kinds[~np.isnan(ratings)], minlength=len(Kind)).clip(1)
    return (np.array([mix.get(kind, 0) for kind in Kind]) * counts[Kind.RATED] / counts)[kinds]


def _fit_logistic(
    features: Columns, targets: Column, weights: Column | None = None, freedom: float = 3
) -> Linear:
    """A target between 0 and 1 is that share of a positive example; NaN is none."""
    known = ~np.isnan(targets)
    rows, share = np.column_stack(list(features.values()))[known], targets[known]
    weight = 1 if weights is None else weights[known]
    model = LogisticRegression(C=freedom, fit_intercept=False, solver="newton-cholesky").fit(
        np.vstack([rows, rows]).astype(np.float64),
        np.repeat([1, 0], len(rows)),
        sample_weight=np.append(weight * share, weight * (1 - share)),
    )
    return dict(zip(features, model.coef_[0].round(5).tolist(), strict=True))


def _lowest_threshold(
    suspicion: Column, good: dict[Kind, NDArray[np.bool_]], limits: dict[Kind, float]
) -> float:
    present = [kind for kind in limits if good[kind].any()]
    return max(float(np.quantile(suspicion[good[kind]], 1 - limits[kind])) for kind in present)


def _best_f1_threshold(p_error: Column, is_error: Column) -> float:
    """For calibrated chances that is half the best F1, which is steadier than where it peaks."""
    tried = (Detections.of(is_error, p_error >= t).f1 or 0 for t in np.linspace(0.05, 0.95, 19))
    return max(tried) / 2
