"""The numbers that are tuned on development speakers."""

from typing import Literal

from pydantic import BaseModel, ConfigDict

Scheme = Literal["none", "a", "b", "c"]


class Record(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)


class Recipe(Record):
    """Which parts of the decoder take part."""

    scheme: Scheme
    adapted_patterns: bool = True
    priors: bool = True
    posterior_share: float = 0.0
    """Of a frame's score, the part that is the encoder's own posterior rather than the GMM's."""
    rater: bool = False


class BranchWeights(Record):
    """Of the terms in `S = S_g + S_d`, and of the prior."""

    terms: dict[str, float]
    """By the names in `decoder.which_sound`."""
    svms: list[tuple[float, float]]
    """Each phone's weight on the first SVM and, in the cascade, on the second."""


Linear = dict[str, float]
"""A logistic model: the weight of each named feature."""


class Thresholds(Record):
    wrong: float
    """On the chance that a listener would mark the phone wrong."""
    unsure: float
    another_word: float
    """On the chance that another word was said, and said well."""
    other_sound: float
    """On the chance that it was another sound."""
    drill_wrong: float
    """On the chance that it was the contrasting word."""
    drill_unsure: float
    refusal: float
    """On the chance that it was another text."""


class Tuning(Record):
    recipe: Recipe
    weights: BranchWeights
    error: Linear
    another_word: Linear
    phone_score: Linear
    word_score: Linear
    sentence_score: Linear
    other_text: Linear
    thresholds: Thresholds
