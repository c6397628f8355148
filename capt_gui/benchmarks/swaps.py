"""A recorded word assessed against its own prompt and against other words."""

from collections.abc import Sequence
from dataclasses import dataclass

from capt_gui.benchmarks.differences import Difference, difference, least_difference
from capt_gui.benchmarks.outcomes import (
    ACCUSED,
    DOUBTED,
    Finding,
    expected_form,
    expected_phones,
    heard_form,
    inserted_before,
    is_refused,
    is_swap_caught,
    right_word_verdict,
    spells,
)
from capt_gui.benchmarks.report import Row
from capt_gui.decoder.assessment import Assessment, Verdict
from capt_gui.metrics.rates import Rate
from capt_gui.phonetics.language import Language


@dataclass(frozen=True)
class RightWord:
    verdict: Verdict
    refused: bool

    @classmethod
    def of(cls, assessment: Assessment) -> "RightWord":
        return cls(right_word_verdict(assessment), is_refused(assessment))


@dataclass(frozen=True)
class Swap:
    prompted: str
    said: str
    difference: Difference
    refused: bool
    caught: bool
    named: bool
    changed_phone: Finding
    """Nothing is found where the words differ in several phones."""
    neighbours_changed: Rate


def judge_swap(
    language: Language, prompted: str, said: str, swapped: Assessment, own: Assessment
) -> Swap:
    """`swapped` had the prompted word last, and `own` the word said, on the same recording."""
    said_forms = language.dictionary_forms(said)
    between = least_difference(language.dictionary_forms(prompted), said_forms)
    refused = is_refused(swapped)
    said_word = language.read_prompt(said).words[0]
    return Swap(
        prompted=prompted,
        said=said,
        difference=between,
        refused=refused,
        caught=is_swap_caught(swapped),
        named=not refused and spells(heard_form(swapped.words[-1]), said_word),
        changed_phone=Finding() if refused else _changed_phone(swapped, said_forms),
        neighbours_changed=_neighbours_changed(swapped, own) if between.size == 1 else Rate(),
    )


def swap_figures(swaps: Sequence[Swap]) -> Row:
    return {
        "caught": Rate.of(swap.caught for swap in swaps),
        "named": Rate.of(swap.named for swap in swaps if swap.caught),
    }


def diagnosis_figures(swaps: Sequence[Swap]) -> Row:
    detected = Rate.of(s.changed_phone.named for s in swaps if s.changed_phone.caught)
    return {"CD": detected.count, "DE": detected.total - detected.count}


def word_figures(right_words: Sequence[RightWord], swaps: Sequence[Swap]) -> Row:
    return swap_figures(swaps) | {
        "accused": Rate.of(word.verdict in ACCUSED for word in right_words),
        "doubted": Rate.of(word.verdict in DOUBTED for word in right_words),
        "swaps refused": Rate.of(swap.refused for swap in swaps),
        "right words refused": Rate.of(word.refused for word in right_words),
    }


def _changed_phone(swapped: Assessment, said_forms: list[tuple[str, ...]]) -> Finding:
    word = swapped.words[-1]
    # The decoder may have chosen another pronunciation than the dictionary's.
    change = least_difference([expected_form(word)], said_forms)
    if change.size != 1:
        return Finding()
    if not change.expected:
        return Finding.of(inserted_before(word, change.start), change.said[0])
    return Finding.of(expected_phones(word)[change.start], change.said[0] if change.said else None)


def _neighbours_changed(swapped: Assessment, own: Assessment) -> Rate:
    if is_refused(swapped) or is_refused(own):
        return Rate.of([is_refused(swapped) != is_refused(own)])
    change = difference(expected_form(swapped.words[-1]), expected_form(own.words[-1]))
    after = _neighbours(swapped, change.start, len(change.expected))
    before = _neighbours(own, change.start, len(change.said))
    return Rate.of(a is not b for a, b in zip(after, before, strict=True))


def _neighbours(assessment: Assessment, start: int, length: int) -> list[Verdict]:
    """The verdicts on each side of a stretch of the last word, the left across a word edge too."""
    earlier = [phone for word in assessment.words[:-1] for phone in expected_phones(word)]
    last = expected_phones(assessment.words[-1])
    beside = (earlier + last[:start])[-1:] + last[start + length :][:1]
    return [phone.verdict for phone in beside]
