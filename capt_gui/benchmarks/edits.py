"""Insertions and deletions, made by editing the prompts of good recordings."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from capt_gui.benchmarks.bench import Bench, Corpus, Product, shuffled
from capt_gui.benchmarks.outcomes import Finding, expected_phones, inserted_before, is_refused
from capt_gui.benchmarks.prompt_edits import PromptEdit, prompt_edits
from capt_gui.benchmarks.report import Report, Row, rows_by
from capt_gui.decoder.assessment import Assessment
from capt_gui.metrics.rates import Rate
from capt_gui.training.corpora.records import Utterance

_WELL_RATED = 1.4


@dataclass(frozen=True)
class _Outcome:
    kind: str
    finding: Finding
    refused: bool


def measure(bench: Bench) -> Report:
    sources = {
        "native readers": bench.clips(Corpus.LIBRISPEECH),
        "well-rated learners": bench.clips(Corpus.SPEECHOCEAN, _is_well_rated),
    }
    try_edits = partial(_try_edits, bench, bench.product)
    return {
        name: rows_by(bench.flat_map(f"Edits, {name}", try_edits, clips), _kind, _figures)
        for name, clips in sources.items()
        if clips
    }


def _is_well_rated(clip: Utterance) -> bool:
    return all(rating >= _WELL_RATED for word in clip.words for rating in word.ratings)


def _kind(outcome: _Outcome) -> str:
    return outcome.kind


def _try_edits(bench: Bench, product: Product, clip: Utterance) -> Iterator[_Outcome]:
    edits = list(prompt_edits(product.language, clip))
    one_of_each = {e.kind: e for e in shuffled(edits, bench.random("edit", clip.audio.name))}
    if not one_of_each:
        return
    take = product.listen(clip.samples())
    for edit in one_of_each.values():
        assessment = product.assess(take, edit.text, phones=edit.phones)
        yield _Outcome(edit.kind, _finding(edit, assessment), is_refused(assessment))


def _finding(edit: PromptEdit, assessment: Assessment) -> Finding:
    if is_refused(assessment):
        return Finding()
    word = assessment.words[edit.word_index]
    expected = expected_phones(word)
    phone = inserted_before(word, len(expected)) if edit.inserted else expected[-1]
    return Finding.of(phone, edit.inserted)


def _figures(outcomes: Sequence[_Outcome]) -> Row:
    return {
        "caught": Rate.of(outcome.finding.caught for outcome in outcomes),
        "noticed": Rate.of(outcome.finding.noticed for outcome in outcomes),
        "noticed and named": Rate.of(outcome.finding.named for outcome in outcomes),
        "refused": Rate.of(outcome.refused for outcome in outcomes),
    }
