"""False alarms on native readers."""

from collections.abc import Sequence
from dataclasses import dataclass

from capt_gui.benchmarks.bench import Bench, Corpus, Product
from capt_gui.benchmarks.outcomes import ACCUSED, DOUBTED, is_refused
from capt_gui.benchmarks.report import Report, Row, rows_by
from capt_gui.decoder.assessment import Verdict
from capt_gui.metrics.rates import Rate
from capt_gui.training.corpora.records import Utterance

_MOST_FLAGGED = 10


@dataclass(frozen=True)
class _Reading:
    speaker: str
    refused: bool
    phones: tuple[tuple[str | None, Verdict], ...]
    """Each expected phone, or None for an insertion, with its verdict."""


def measure(bench: Bench) -> Report:
    product = bench.product
    readings = bench.map(
        "Native readers", lambda clip: _read(product, clip), bench.clips(Corpus.LIBRISPEECH)
    )
    phones = [phone for reading in readings for phone in reading.phones]
    by_phone = rows_by(phones, lambda phone: phone[0] or "inserted", _false_alarms)
    flagged = [phone or "inserted" for phone, verdict in phones if verdict is not Verdict.CORRECT]
    worst = sorted(set(flagged), key=lambda name: (-flagged.count(name), name))
    return {
        "native readers": {"all": _figures(readings)}
        | rows_by(readings, lambda reading: reading.speaker, _figures),
        "most flagged": {name: by_phone[name] for name in worst[:_MOST_FLAGGED]},
    }


def _read(product: Product, clip: Utterance) -> _Reading:
    assessment = product.assess(clip.samples(), clip.text)
    if is_refused(assessment):
        words = product.language.read_prompt(clip.text).words
        wrong = tuple((s.phone, Verdict.WRONG) for word in words for s in word.pronunciations[0])
        return _Reading(clip.speaker, True, wrong)
    phones = tuple((p.expected, p.verdict) for word in assessment.words for p in word.phones)
    return _Reading(clip.speaker, False, phones)


def _figures(readings: Sequence[_Reading]) -> Row:
    phones = [phone for reading in readings for phone in reading.phones]
    return _false_alarms(phones) | {
        "false insertions": sum(expected is None for expected, _ in phones),
        "refused": Rate.of(reading.refused for reading in readings),
    }


def _false_alarms(phones: Sequence[tuple[str | None, Verdict]]) -> Row:
    return {
        "accused": Rate.of(verdict in ACCUSED for _, verdict in phones),
        "doubted": Rate.of(verdict in DOUBTED for _, verdict in phones),
    }
