"""Pass one: the prompt as a graph of pronunciations and errors, and the best path through it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import permutations
from typing import NamedTuple

import numpy as np

from capt_gui.decoder.branches import UNLISTED_PRIOR, Branches, WordBranches
from capt_gui.decoder.frame_scores import FrameScores
from capt_gui.decoder.search import EMPTY, Graph, best_path

# Neighbouring frames tell much the same, so a prior must weigh more than its logarithm.
_PRIOR_WEIGHT = 1.6
_UNLISTED = _PRIOR_WEIGHT * np.log(UNLISTED_PRIOR)
_INSERTION = -1.0
# Pass two can dismiss an insertion but can't find one, so this pass leans toward the listed ones.
_LISTED_INSERTION = 3.0
# Between two words the fit is the same either way. An added sound is more likely to open a word
# that begins with a vowel, and otherwise to end the word before.
_BEFORE_VOWEL, _BEFORE_CONSONANT = 0.5, -0.5
_DELETION = -5.0
_PAUSE = -1.0
_PAUSE_IN_WORD = -14.0
_LATER_VARIANT = -0.5
_SKIP_WORD, _SKIP_PHONE = -20.0, -5.0
# Losing one's place skips many words at once. The beam allows about a hundred.
_LEAP, _LEAP_WORD = -100.0, -4.0
_REPEAT = -25.0
_LONGEST_REPEAT_WORDS = 3
_EXTRA_SPEECH = -26.0
_BEAM = 500.0


class Role(Enum):
    SOUND = auto()
    INSERTION = auto()
    PAUSE = auto()
    EXTRA = auto()
    REPEAT = auto()


class _Label(NamedTuple):
    role: Role
    word: int = -1
    variant: int = 0
    place: int = 0
    branches: Branches | None = None


@dataclass(frozen=True)
class Segment:
    """A stretch of the best path. A dropped sound has no frames and the column EMPTY."""

    role: Role
    word: int
    variant: int
    place: int
    """The index of the sound, or of the sound that an insertion comes before."""
    branches: Branches | None
    column: int
    start: int
    end: int

    @property
    def expected(self) -> int:
        assert self.branches is not None
        return self.branches.expected

    @property
    def is_missing(self) -> bool:
        """Dropped, though no accepted pronunciation leaves it out."""
        return self.column == EMPTY and self.branches is not None and not self.branches.accepted[-1]


def first_pass(words: Sequence[Sequence[WordBranches]], frames: FrameScores) -> list[Segment]:
    """Every frame is in one segment. A skipped word has none, and a repeated word its last try."""
    network = _Network(frames)
    for word, variants in enumerate(words):
        network.add_word(word, variants)
    path = best_path(network.graph, frames.scores, frames.transitions, _BEAM)
    if path is None:  # the beam dropped every path that ends with the recording
        path = best_path(network.graph, frames.scores, frames.transitions)
    assert path is not None  # skipping every word fits any recording

    segments: list[Segment] = []
    for arc, (start, *_, end) in zip(path.arcs.tolist(), path.edges.tolist(), strict=True):
        label = network.labels.get(arc)
        if label is None:
            continue
        column = network.graph.arcs[arc][2]
        if label.role == Role.REPEAT:
            _demote_earlier_try(segments, label.word)
            label = _Label(Role.PAUSE)
        if column == frames.any_phone and label.role != Role.EXTRA:
            column = int(frames.scores[start:end, : frames.silence].max(axis=2).sum(0).argmax())
        segments.append(Segment(*label, column, start, end))
        _join_substitution(segments)
    return segments


def _join_substitution(segments: list[Segment]) -> None:
    """A sound added just where another was dropped is one said for the other.

    The search splits them when the insertion is listed and the substitution is not.
    """
    for added, dropped in permutations(segments[-2:], 2):
        if added.role == Role.INSERTION and dropped.is_missing:
            segments[-2:] = [
                replace(dropped, column=added.column, start=added.start, end=added.end)
            ]


def _demote_earlier_try(segments: list[Segment], word: int) -> None:
    for index in reversed(range(len(segments))):
        earlier = segments[index]
        if 0 <= earlier.word < word:
            break
        if earlier.word >= word:
            extra = _Label(Role.EXTRA)
            segments[index] = Segment(*extra, earlier.column, earlier.start, earlier.end)


class _Network:
    def __init__(self, frames: FrameScores) -> None:
        self.graph = Graph()
        self.labels: dict[int, _Label] = {}
        self._frames = frames
        self._column_of = frames.column_of.tolist()
        self._junctions: list[int] = []
        self._leaping = self.graph.add_nodes()
        self.graph.add_arc(0, self._add_junction(), EMPTY)

    def add_word(self, word: int, variants: Sequence[WordBranches]) -> None:
        start = self._junctions[-1]
        ends = []
        for variant, branches in enumerate(variants):
            node = self.graph.add_nodes(len(branches.gaps))
            self.graph.add_arc(start, node, EMPTY, _LATER_VARIANT if variant else 0)
            opening = _BEFORE_VOWEL if branches.opens_with_vowel else _BEFORE_CONSONANT
            for place, gap in enumerate(branches.gaps):
                label = _Label(Role.INSERTION, word, variant, place, gap)
                cost = _INSERTION if place else _INSERTION + opening
                self._add_branches(node + place, node + place, label, cost)
            for place, sound in enumerate(branches.sounds):
                label = _Label(Role.SOUND, word, variant, place, sound)
                self._add_branches(node + place, node + place + 1, label, 0)
                dropped = _PRIOR_WEIGHT * sound.log_priors[-1] + (
                    0 if sound.accepted[-1] else _DELETION
                )
                self._add(node + place, node + place + 1, EMPTY, dropped, label)
                if place:
                    self._add_pause(node + place, _PAUSE_IN_WORD)
            ends.append(node + len(branches.sounds))

        leaping, self._leaping = self._leaping, self.graph.add_nodes()
        end = self._add_junction()
        self.graph.add_arc(start, self._leaping, EMPTY, _LEAP)
        self.graph.add_arc(leaping, self._leaping, EMPTY, _LEAP_WORD)
        self.graph.add_arc(self._leaping, end, EMPTY)
        for node in ends:
            self.graph.add_arc(node, end, EMPTY)
        fewest_sounds = min(len(branches.sounds) for branches in variants)
        self.graph.add_arc(start, end, EMPTY, _SKIP_WORD + _SKIP_PHONE * fewest_sounds)
        for again in range(max(0, word + 1 - _LONGEST_REPEAT_WORDS), word + 1):
            repeat = _Label(Role.REPEAT, again)
            self._add(end, self._junctions[again], self._frames.silence, _REPEAT, repeat)

    def _add_junction(self) -> int:
        node = self.graph.add_nodes()
        self._junctions.append(node)
        self._add_pause(node, _PAUSE)
        self._add(node, node, self._frames.any_phone, _EXTRA_SPEECH, _Label(Role.EXTRA))
        return node

    def _add_pause(self, node: int, log_prior: float) -> None:
        self._add(node, node, self._frames.silence, log_prior, _Label(Role.PAUSE))

    def _add_branches(self, source: int, target: int, label: _Label, cost: float) -> None:
        assert label.branches is not None
        lean = _LISTED_INSERTION if label.role == Role.INSERTION else 0
        for phone in label.branches.listed:
            log_prior = _PRIOR_WEIGHT * label.branches.log_priors[phone] + cost + lean
            self._add(
                source, target, self._column_of[label.branches.units[phone]], log_prior, label
            )
        self._add(source, target, self._frames.any_phone, _UNLISTED + cost, label)

    def _add(self, source: int, target: int, column: int, log_prior: float, label: _Label) -> None:
        self.labels[self.graph.add_arc(source, target, column, log_prior)] = label
