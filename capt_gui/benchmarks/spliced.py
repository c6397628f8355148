"""Wrong sounds spliced into native readers' words, so that only the sound gives them away."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np

from capt_gui.benchmarks.bench import Bench, Corpus, Product, shuffled
from capt_gui.benchmarks.cutting import splice
from capt_gui.benchmarks.outcomes import (
    Finding,
    expected_form,
    expected_phones,
    is_refused,
    spells,
)
from capt_gui.benchmarks.report import Report, Row, rows_by
from capt_gui.benchmarks.word_lists import confusions
from capt_gui.decoder.assessment import Assessment, PhoneResult
from capt_gui.metrics.rates import Rate
from capt_gui.phonetics.forms import Form
from capt_gui.phonetics.prompt import PromptWord
from capt_gui.training.corpora.records import Utterance

_SPLICES_PER_CLIP = 2
_SHORTEST_CONSONANT, _SHORTEST_VOWEL = 0.035, 0.065


@dataclass(frozen=True)
class _Segment:
    clip: Utterance
    word: PromptWord
    word_index: int
    form: Form
    index: int
    times: tuple[float, float]
    is_vowel: bool

    @property
    def phone(self) -> str:
        return self.form[self.index]

    @property
    def neighbours(self) -> tuple[Form, Form]:
        """Within the word; empty at its edge."""
        return self.form[: self.index][-1:], self.form[self.index + 1 :][:1]

    @property
    def word_edges(self) -> tuple[bool, bool]:
        return self.index == 0, self.index == len(self.form) - 1

    def allows(self, phone: str) -> bool:
        return spells((*self.form[: self.index], phone, *self.form[self.index + 1 :]), self.word)


@dataclass(frozen=True)
class _Splice:
    target: _Segment
    wrong_donor: _Segment
    control_donor: _Segment


@dataclass(frozen=True)
class _Outcome:
    splice: _Splice
    error: Finding
    control_passed: bool


_Donors = dict[tuple[str, str, tuple[bool, bool]], list[_Segment]]


def measure(bench: Bench) -> Report:
    product = bench.product
    clips = bench.clips(Corpus.LIBRISPEECH)
    aligned = bench.map("Aligning readers", lambda clip: _segments(product, clip), clips)
    donors: _Donors = defaultdict(list)
    for segment in (segment for segments in aligned for segment in segments or ()):
        donors[segment.clip.speaker, segment.phone, segment.word_edges].append(segment)
    pairs = confusions()
    splices = [
        planned
        for clip, segments in zip(clips, aligned, strict=True)
        for planned in islice(
            _plan(segments or [], donors, pairs, bench.random("splice", clip.audio.name)),
            _SPLICES_PER_CLIP,
        )
    ]
    outcomes = bench.map("Spliced errors", lambda planned: _try(product, planned), splices)
    overall = _figures(outcomes) | {"clips not aligned": Rate.of(s is None for s in aligned)}
    return {
        "spliced errors": {"all": overall}
        | rows_by(
            outcomes, lambda o: "vowels" if o.splice.target.is_vowel else "consonants", _figures
        ),
        "by pair": rows_by(
            outcomes, lambda o: f"{o.splice.target.phone} → {o.splice.wrong_donor.phone}", _figures
        ),
    }


def _segments(product: Product, clip: Utterance) -> list[_Segment] | None:
    """The phones worth cutting; None for a refused clip. Verdicts play no part in the choice."""
    assessment = product.assess(clip.samples(), clip.text)
    if is_refused(assessment):
        return None
    prompt = product.language.read_prompt(clip.text)
    segments = []
    for word_index, (word, result) in enumerate(zip(prompt.words, assessment.words, strict=True)):
        form = expected_form(result)
        for index, phone in enumerate(expected_phones(result)):
            is_vowel = product.language.inventory[form[index]].is_vowel
            is_reduced = is_vowel and (word.function_word or phone.stress == 0)
            shortest = _SHORTEST_VOWEL if is_vowel else _SHORTEST_CONSONANT
            if phone.end - phone.start >= shortest and not (word.guessed or is_reduced):
                times = (phone.start, phone.end)
                segments.append(_Segment(clip, word, word_index, form, index, times, is_vowel))
    return segments


def _plan(
    segments: Sequence[_Segment],
    donors: _Donors,
    pairs: Sequence[tuple[str, str]],
    random: np.random.Generator,
) -> Iterator[_Splice]:
    """The confusion is drawn before the place, so that common phones don't crowd out rare ones."""
    for expected, said in shuffled(pairs, random):
        targets = [s for s in segments if s.phone == expected and not s.allows(said)]
        for target in shuffled(targets, random):
            wrong, control = (_donor(target, phone, donors, random) for phone in (said, expected))
            if wrong and control:
                yield _Splice(target, wrong, control)
                break


def _donor(
    target: _Segment, phone: str, donors: _Donors, random: np.random.Generator
) -> _Segment | None:
    """The same reader's phone at the same place in a word, with the same neighbours if possible."""
    alike = donors.get((target.clip.speaker, phone, target.word_edges), [])
    return max(
        shuffled([donor for donor in alike if donor is not target], random),
        key=lambda d: sum(a == b for a, b in zip(d.neighbours, target.neighbours, strict=True)),
        default=None,
    )


def _try(product: Product, planned: _Splice) -> _Outcome:
    target = planned.target
    host = target.clip.samples()
    wrong, control = (
        product.assess(
            splice(host, target.times, donor.clip.samples(), donor.times), target.clip.text
        )
        for donor in (planned.wrong_donor, planned.control_donor)
    )
    control_alarm = Finding.of(_result_at(control, target), target.phone)
    return _Outcome(
        planned,
        Finding.of(_result_at(wrong, target), planned.wrong_donor.phone),
        control_passed=not is_refused(control) and not control_alarm.noticed,
    )


def _result_at(assessment: Assessment, target: _Segment) -> PhoneResult | None:
    """By symbol and nearest place, as the decoder may now choose another pronunciation."""
    if is_refused(assessment):
        return None
    phones = expected_phones(assessment.words[target.word_index])
    places = [index for index, phone in enumerate(phones) if phone.expected == target.phone]
    return phones[min(places, key=lambda index: abs(index - target.index))] if places else None


def _figures(outcomes: Sequence[_Outcome]) -> Row:
    return {
        "noticed": Rate.of(outcome.error.noticed for outcome in outcomes),
        "noticed and named": Rate.of(outcome.error.named for outcome in outcomes),
        "controls not passed": Rate.of(not outcome.control_passed for outcome in outcomes),
    }
