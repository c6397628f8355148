"""Decoded corpora in which the right label of every segment is known."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from capt_gui.benchmarks.bench import Bench, Corpus, Product
from capt_gui.benchmarks.planting import planted_learners
from capt_gui.decoder.assessment import UNNAMED
from capt_gui.discovery.patterns import Change, changes_in
from capt_gui.discovery.records import Label
from capt_gui.discovery.segments import Indices, Segments, cut_segments, join, rows_by_value
from capt_gui.phonetics.contexts import EDGE
from capt_gui.phonetics.forms import symbol_of
from capt_gui.phonetics.inventory import Inventory
from capt_gui.training.corpora.records import WRONG_BELOW, Utterance

Kind = tuple[str, str]
"""An expected phone and a label other than itself."""


@dataclass(frozen=True)
class KnownClip:
    utterance: Utterance
    text: str
    phones: str | None
    words: Sequence[Sequence[tuple[str, Label]]]
    """Each expected phone with its right label."""


@dataclass(frozen=True)
class Case:
    segments: Segments
    heard: Sequence[Utterance]
    """The recordings that the segments come from."""
    truth: NDArray[np.str_]
    """For each segment."""
    clips: Sequence[KnownClip]
    """All of them: an error in a refused clip or a skipped word is still there to be found."""
    inventory: Inventory

    @cached_property
    def learners(self) -> list[str]:
        return [utterance.speaker for utterance in self.heard]

    @cached_property
    def kinds(self) -> Counter[Kind]:
        phones = (phone for clip in self.clips for word in clip.words for phone in word)
        return Counter((phone, " ".join(label)) for phone, label in phones if label != (phone,))

    @cached_property
    def patterns(self) -> Counter[Change]:
        return Counter(change for clip in self.clips for change in self._changes(clip))

    @cached_property
    def rows(self) -> dict[str, Indices]:
        return rows_by_value(self.segments.expected)

    @cached_property
    def learner_of(self) -> Indices:
        """For each segment."""
        return np.unique(self.learners, return_inverse=True)[1][self.segments.recording]

    def kinds_at(self, rows: Iterable[int]) -> set[Kind]:
        return {(str(self.segments.expected[row]), str(self.truth[row])) for row in rows}

    def _changes(self, clip: KnownClip) -> Iterator[Change]:
        for word in clip.words:
            around = [EDGE, *(phone for phone, _ in word), EDGE]
            for (phone, label), left, right in zip(word, around, around[2:], strict=False):
                yield from (c for c, _ in changes_in(phone, label, left, right, self.inventory))


def planted_case(bench: Bench, product: Product) -> Case | None:
    clips = [
        KnownClip(
            clip.utterance,
            clip.text,
            clip.phones,
            [[(phone.expected, phone.said) for phone in word] for word in clip.words],
        )
        for learner in planted_learners(bench)
        for clip in learner.clips
    ]
    return _decode(bench, product, clips, "planted patterns")


def marked_case(bench: Bench, product: Product) -> Case | None:
    """The experts said only right or wrong, so every guess at an error becomes just "wrong"."""

    def marked(token: str, rating: float) -> tuple[str, Label]:
        return symbol_of(token), (UNNAMED if rating < WRONG_BELOW else symbol_of(token),)

    clips = [
        KnownClip(u, u.text, u.phones, [list(map(marked, w.phones, w.ratings)) for w in u.words])
        for u in bench.clips(Corpus.SPEECHOCEAN)
    ]
    if (case := _decode(bench, product, clips, "experts' marks")) is None:
        return None
    expected, guess = case.segments.expected, case.segments.guess
    two_labels = np.where(guess == expected, expected, UNNAMED)
    return replace(case, segments=replace(case.segments, guess=two_labels))


def _decode(bench: Bench, product: Product, clips: list[KnownClip], title: str) -> Case | None:
    """None if every clip is refused."""
    inventory = product.language.inventory

    def decode(clip: KnownClip) -> Segments | None:
        take = product.listen(clip.utterance.samples())
        assessment = product.assess(take, clip.text, phones=clip.phones)
        return cut_segments(take, assessment, inventory.symbols)

    found = zip(clips, bench.map(title, decode, clips), strict=True)
    heard = [(clip, segments) for clip, segments in found if segments is not None]
    if not heard:
        return None
    truth = [
        " ".join(clip.words[word][place][1])
        for clip, segments in heard
        for word, place in zip(segments.word, segments.place, strict=True)
    ]
    joined = join([segments for _, segments in heard])
    return Case(joined, [clip.utterance for clip, _ in heard], np.array(truth), clips, inventory)
