"""Agreement with the experts who rated speechocean762."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from capt_gui.benchmarks.bench import Bench, Corpus, Product
from capt_gui.benchmarks.outcomes import ACCUSED, REJECTED, expected_phones, is_refused
from capt_gui.benchmarks.reliability_plot import plot_reliability
from capt_gui.benchmarks.report import Report, Row, Share, Table, transposed
from capt_gui.decoder.assessment import UNNAMED, Assessment, PhoneResult, Verdict
from capt_gui.metrics.agreement import auc, pearson, within_group_auc
from capt_gui.metrics.calibration import CalibrationBin, calibration_bins, calibration_error
from capt_gui.metrics.detection import Detections, average_error_rates
from capt_gui.metrics.rates import Rate
from capt_gui.phonetics.forms import symbol_of
from capt_gui.training.corpora.records import WRONG_BELOW, Utterance

_FULL_MARKS = 2.0
_ADULT_AGE = 18
_HABITS = (("Z", "S"), ("DH", "D"), ("IH", "IY"), ("TH", "S"), ("V", "F"))
_GROUPS: dict[str, Callable[[Utterance], bool]] = {
    "all": lambda u: True,
    "children": lambda u: u.age is not None and u.age < _ADULT_AGE,
    "adults": lambda u: u.age is not None and u.age >= _ADULT_AGE,
    "female": lambda u: u.female is True,
    "male": lambda u: u.female is False,
}


@dataclass(frozen=True)
class RatedPhone:
    speaker: str
    rating: float
    result: PhoneResult

    @property
    def is_error(self) -> bool:
        return self.rating < WRONG_BELOW


@dataclass(frozen=True)
class RatedClip:
    """An assessment beside the experts' ratings. A refusal scores 0 and is wrong throughout."""

    utterance: Utterance
    refused: bool
    score: float
    word_scores: tuple[float, ...]
    phones: tuple[RatedPhone, ...]

    @classmethod
    def of(cls, utterance: Utterance, assessment: Assessment) -> "RatedClip":
        if refused := is_refused(assessment):
            word_scores = [0.0] * len(utterance.words)
            results = [
                PhoneResult(symbol_of(phone), UNNAMED, Verdict.WRONG, 1.0, 0.0, 0.0, 0.0)
                for word in utterance.words
                for phone in word.phones
            ]
        else:
            word_scores = [word.score for word in assessment.words]
            results = [phone for word in assessment.words for phone in expected_phones(word)]
        ratings = [rating for word in utterance.words for rating in word.ratings]
        phones = tuple(
            RatedPhone(utterance.speaker, rating, result)
            for rating, result in zip(ratings, results, strict=True)
        )
        return cls(utterance, refused, assessment.score or 0.0, tuple(word_scores), phones)


def measure(bench: Bench) -> Report:
    (clips,) = rate_learners(bench, [bench.product])
    groups = {name: [c for c in clips if has(c.utterance)] for name, has in _GROUPS.items()}
    bins = _calibration(_phones(clips))
    if bench.plot:
        plot_reliability(bins, bench.plot)
    return {
        "speechocean762": transposed({name: learner_figures(g) for name, g in groups.items()}),
        "calibration of p_error": {
            f"{b.low:.1f} to {b.high:.1f}": {"mean p_error": b.predicted, "errors": b.observed}
            for b in bins
        },
        "habits": _habits(_phones(clips)),
    }


def rate_learners(bench: Bench, products: Sequence[Product]) -> list[list[RatedClip]]:
    """The clips as each product rates them. The products share a front end."""

    def rate(clip: Utterance) -> list[RatedClip]:
        take = products[0].listen(clip.samples())
        return [RatedClip.of(clip, p.assess(take, clip.text, phones=clip.phones)) for p in products]

    rated = bench.map("Learners", rate, bench.clips(Corpus.SPEECHOCEAN))
    return [[by_product[index] for by_product in rated] for index in range(len(products))]


def learner_figures(clips: Sequence[RatedClip]) -> Row:
    phones = _phones(clips)
    errors = [phone.is_error for phone in phones]
    p_errors = [phone.result.p_error for phone in phones]
    verdicts = [phone.result.verdict for phone in phones]
    good = [phone.result.verdict for phone in phones if phone.rating == _FULL_MARKS]
    detections = Detections.of(errors, [verdict in ACCUSED for verdict in verdicts])
    averages = average_error_rates(
        errors, [v in REJECTED for v in verdicts], [str(p.result.expected) for p in phones]
    )
    words = [
        (word.accuracy, score)
        for clip in clips
        for word, score in zip(clip.utterance.words, clip.word_scores, strict=True)
    ]
    sentences = [(clip.utterance.accuracy, clip.score) for clip in clips]
    return {
        "phone PCC": _correlation([(phone.rating, phone.result.score) for phone in phones]),
        "word PCC": _correlation(words),
        "sentence PCC": _correlation(sentences),
        "sentences rated": sum(rating is not None for rating, _ in sentences),
        "F1": detections.f1,
        "precision": detections.precision,
        "recall": detections.recall,
        "AUC": auc(errors, p_errors),
        "within-speaker AUC": within_group_auc(errors, p_errors, [p.speaker for p in phones]),
        "AFAR": Share(averages.afar) if averages else None,
        "AFRR": Share(averages.afrr) if averages else None,
        "AER": Share(averages.aer) if averages else None,
        "phones averaged": averages.phones if averages else 0,
        "calibration error": calibration_error(_calibration(phones)),
        "good phones accused": Rate.of(verdict in ACCUSED for verdict in good),
        "good phones not passed": Rate.of(verdict is not Verdict.CORRECT for verdict in good),
        "refused": Rate.of(clip.refused for clip in clips),
    }


def _phones(clips: Sequence[RatedClip]) -> list[RatedPhone]:
    return [phone for clip in clips for phone in clip.phones]


def _correlation(pairs: Sequence[tuple[float | None, float]]) -> float | None:
    rated = [(rating, score) for rating, score in pairs if rating is not None]
    return pearson([rating for rating, _ in rated], [score for _, score in rated])


def _calibration(phones: Sequence[RatedPhone]) -> list[CalibrationBin]:
    return calibration_bins([p.is_error for p in phones], [p.result.p_error for p in phones])


def _habits(phones: Sequence[RatedPhone]) -> Table:
    table: Table = {}
    for expected, heard in _HABITS:
        chances = [phone.result for phone in phones if phone.result.expected == expected]
        table[f"{expected} → {heard}"] = {
            "noticed and named": Rate.of(
                p.heard == heard and p.verdict is not Verdict.CORRECT for p in chances
            ),
            "wrong and named": Rate.of(p.heard == heard and p.verdict in ACCUSED for p in chances),
        }
    return table
