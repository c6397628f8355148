"""The second question: would a listener mind? Small logistic models over named features."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from capt_gui.decoder.assessment import Verdict
from capt_gui.decoder.branches import UNLISTED_PRIOR
from capt_gui.decoder.evidence import Evidence
from capt_gui.decoder.naming import Naming, name_substitutes
from capt_gui.decoder.rater import Ratings
from capt_gui.decoder.which_sound import Hearing
from capt_gui.modelset.tuning import Linear, Tuning
from capt_gui.phonetics.language import Language

Column = NDArray[np.float64]
Columns = dict[str, Column]

_ODDS_LIMIT = 12.0
_WORD_FRAMES = 110
_LIKELY = 0.5
# Among development speakers, guesses just above this are right three times in five.
_CLEAR = 0.4
_NAMEABLE = 0.2
_BEST_WRONG_SCORE = 0.5
_VERDICTS = (Verdict.WRONG, Verdict.UNSURE, Verdict.ACCENTED, Verdict.UNSURE, Verdict.CORRECT)


@dataclass(frozen=True)
class Judged:
    """One entry for each row of the evidence."""

    verdicts: list[Verdict]
    p_error: Column
    scores: Column
    """From 0 to 1."""
    heard: NDArray[np.int64]
    """The best guess at a substitute."""
    nameable: NDArray[np.bool_]


def sigmoid(logits: Column) -> Column:
    return (1 + np.tanh(logits / 2)) / 2


def predict(model: Linear, features: Mapping[str, Column]) -> Column:
    return sigmoid(np.sum([weight * features[name] for name, weight in model.items()], axis=0))


def sound_features(evidence: Evidence, hearing: Hearing, naming: Naming) -> Columns:
    """For each row of the evidence."""
    odds = hearing.other_odds.clip(-_ODDS_LIMIT, _ODDS_LIMIT)
    other, beyond_doubt = sigmoid(odds), np.maximum(odds, 0)
    words = [evidence.prompt.words[segment.word] for segment in evidence.segments]
    function_word = np.array([word.function_word for word in words])
    commonness = 1 - (hearing.substitutes * evidence.usual_log_priors).sum(1) / np.log(
        UNLISTED_PRIOR
    )
    new_word = naming.word_share * ~function_word
    starts = evidence.word_starts
    sizes = np.diff(starts, append=len(odds))
    rest_of_word = np.repeat(np.add.reduceat(other, starts), sizes) - other
    suspect = sigmoid(odds + 3)
    return {
        "bias": np.ones(len(odds)),
        "other_odds": odds,
        "beyond_doubt": beyond_doubt,
        "other": other,
        "common_error": suspect * commonness,
        "function_word": suspect * function_word,
        "another_word": suspect * new_word,
        "clearly_another_word": beyond_doubt * new_word,
        "vowel": suspect * evidence.is_vowel[evidence.expected],
        "dropped": suspect * hearing.substitutes[:, -1],
        "rest_of_word": suspect * np.minimum(rest_of_word, 2),
        "word_size": suspect * np.log(np.repeat(sizes, sizes)),
        "room": suspect * evidence.slowness,
        "inserted": 1.0 * evidence.inserted,
        "clearly_inserted": beyond_doubt * evidence.inserted,
        **{f"rater_{n}": r for n, r in zip(Ratings._fields, evidence.ratings.T, strict=True)},
    }


def word_features(evidence: Evidence, scores: Column) -> Columns:
    """For each word that was said, from its sounds' scores between 0 and 1."""
    starts = evidence.word_starts
    sounds = np.maximum(np.add.reduceat(~evidence.inserted, starts, dtype=float), 1)
    return {
        "bias": np.ones(len(starts)),
        "mean": np.add.reduceat(scores * ~evidence.inserted, starts) / sounds,
        "worst": np.minimum.reduceat(scores, starts),
        "rater": np.add.reduceat(Ratings(*evidence.ratings.T).word, starts) / sounds,
    }


def sentence_features(evidence: Evidence, word_scores: Column) -> Columns:
    rated = Ratings(*evidence.ratings[~evidence.inserted].T).sentence
    return {
        "bias": np.ones(1),
        "mean": word_scores.mean(keepdims=True),
        "rater": rated.mean(keepdims=True),
    }


def text_features(evidence: Evidence, hearing: Hearing) -> Columns:
    """How much of the prompt was found, and how much of the speech it explains."""
    found = sigmoid(-hearing.other_odds) * ~evidence.inserted
    expected = sum(len(word.pronunciations[0]) for word in evidence.prompt.words)
    lengths = evidence.lengths
    found *= lengths > 0
    shares = {
        "of_prompt": found.sum() / expected,
        "of_speech": min(found @ lengths / evidence.speech_frames, 1),
        "in_a_row": (found[1:] * found[:-1]).sum() / len(found),
    }
    # A share of a few sounds proves less than a share of many.
    size = np.log(min(expected, 40))
    features = {
        "bias": 1,
        "size": size,
        # One word for another is an error to show, not another text.
        "one_word": len(evidence.prompt.words) == 1 and evidence.speech_frames < _WORD_FRAMES,
        **shares,
        **{f"{k}_by_size": v * size for k, v in shares.items()},
    }
    return {name: np.array([value], float) for name, value in features.items()}


def judge_sounds(
    evidence: Evidence, hearing: Hearing, language: Language, tuning: Tuning
) -> Judged:
    limits = tuning.thresholds
    naming = name_substitutes(evidence, hearing, language)
    features = sound_features(evidence, hearing, naming)
    other, rival = sigmoid(hearing.other_odds), sigmoid(hearing.rival_odds)
    p_error = predict(tuning.error, features)
    guessed = np.array([evidence.prompt.words[s.word].guessed for s in evidence.segments])
    # Raters forgive "sink" for "think", since they see the text. A listener could not.
    another_word = predict(tuning.another_word, features)
    wrong = (another_word >= limits.another_word) | (p_error >= limits.wrong)
    doubt = wrong | (p_error >= limits.unsure)
    different = other >= limits.other_sound
    if evidence.prompt.contrast:  # a drill is about one sound; the others need a stronger case
        contrasted = np.isfinite(hearing.rival_odds)
        doubt &= wrong | contrasted
        wrong &= contrasted | (np.maximum(p_error, another_word) >= _LIKELY)
        different &= other >= _LIKELY
    wrong |= rival >= limits.drill_wrong
    doubt |= wrong | (rival >= limits.drill_unsure)
    nameable = (naming.clarity >= _CLEAR) & (other >= _NAMEABLE)
    choices = np.select([wrong & ~guessed, doubt, different & nameable, different], range(4), 4)
    p_error = np.max([p_error, another_word, rival], axis=0)
    scores = predict(tuning.phone_score, features)
    scores = np.where(wrong, np.minimum(scores, (1 - p_error).clip(max=_BEST_WRONG_SCORE)), scores)
    verdicts = [_VERDICTS[choice] for choice in choices]
    return Judged(verdicts, p_error, scores, naming.heard, nameable)


def score_words(evidence: Evidence, judged: Judged, model: Linear) -> Column:
    features = word_features(evidence, judged.scores)
    scores = predict(model, features)
    # The model learnt from raters, who score another word highly if it is well said.
    wrong = [verdict == Verdict.WRONG for verdict in judged.verdicts]
    ceiling = (features["mean"] + features["worst"]) / 2
    has_wrong = np.logical_or.reduceat(wrong, evidence.word_starts)
    return np.where(has_wrong, np.minimum(scores, ceiling), scores)
