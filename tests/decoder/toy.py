"""A model set without acoustics: each frame is told which state it is."""

from functools import cache

import numpy as np

from capt_gui.decoder.front_end import Features
from capt_gui.decoder.take import Speech
from capt_gui.modelset.hmms import STATES, Hmms
from capt_gui.modelset.model_set import Acoustics, FrontEndFiles, Models
from capt_gui.modelset.svms import PhoneSvms, Svm
from capt_gui.modelset.tuning import BranchWeights, Recipe, Thresholds, Tuning
from capt_gui.paths import RESOURCES
from capt_gui.phonetics.language import Language
from capt_gui.training.known_errors import KnownErrors

LANGUAGE = Language.load(RESOURCES / "english")
ERRORS = KnownErrors.load(LANGUAGE.inventory)
SYMBOLS = (*LANGUAGE.inventory.symbols, None)
PHONES = len(LANGUAGE.inventory)
FRAMES_A_PHONE = 9


def random_hmms(rng, units, mixtures=2, dimensions=4):
    shape = (units, STATES, mixtures)
    arrays = (
        rng.dirichlet(np.full(mixtures, 5), shape[:2]),
        rng.normal(0, 2, (*shape, dimensions)),
        rng.uniform(0.5, 2, (*shape, dimensions)),
        rng.uniform(0.4, 0.8, shape[:2]),
    )
    return Hmms(*(array.astype(np.float32) for array in arrays))


def random_svm(rng, vectors, classes):
    exact_in_half_precision = rng.normal(size=(vectors, 4)).astype("f2").astype("f4")
    coefficients, intercepts = rng.normal(size=(vectors, classes)), rng.normal(size=classes)
    return Svm(
        exact_in_half_precision, rng.random(), coefficients.astype("f4"), intercepts.astype("f4")
    )


@cache
def models():
    rng = np.random.default_rng(0)
    svms = tuple(
        PhoneSvms(
            np.minimum((np.arange(PHONES + 1) - phone) % (PHONES + 1), 2),
            *(random_svm(rng, phone % 5, classes) for classes in (3, 2, 2)),
        )
        for phone in range(PHONES)
    )
    projection = rng.normal(size=(40, 4)).astype("f4")
    acoustics = Acoustics(projection, 0.5, random_hmms(rng, PHONES + 1), ERRORS.patterns, svms)
    return Models(LANGUAGE, FrontEndFiles(), acoustics)


def tuning(*, listener_minds=False, other_text=False):
    """Its listener minds everything or nothing, whatever was heard."""
    return Tuning(
        recipe=Recipe(scheme="none"),
        weights=BranchWeights(
            terms={"acoustic": 4, "prior": 1, "insertion_acoustic": 4},
            svms=[(0, 0)] * PHONES,
        ),
        error={"bias": 20 if listener_minds else -20},
        another_word={"bias": -20},
        phone_score={"bias": 3},
        word_score={"bias": 3},
        sentence_score={"bias": 3},
        other_text={"bias": 20 if other_text else -20},
        thresholds=Thresholds(**dict.fromkeys(Thresholds.model_fields, 0.5)),
    )


def speech(said):
    """Phones between spaces, `_` for a pause; a pause is added at both ends."""
    units = [PHONES if s == "_" else SYMBOLS.index(s) for s in f"_ {said} _".split()]
    units = np.repeat(units, FRAMES_A_PHONE)
    frame = np.arange(len(units))
    scores = np.full((len(units), PHONES + 1, STATES), -30, np.float32)
    scores[frame, units, frame % FRAMES_A_PHONE * STATES // FRAMES_A_PHONE] = 0
    scores[units == PHONES, PHONES] = 0
    frames = np.zeros((len(units), 4), np.float32)
    return Speech(Features(frames), frames, scores, units != PHONES)


def prompt(phones):
    return LANGUAGE.read_prompt(" ".join("word" for _ in phones.split("|")), phones=phones)
