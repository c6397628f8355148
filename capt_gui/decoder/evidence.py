"""Both passes of the decoder: for each sound of a prompt, the score of every branch."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from capt_gui.decoder.branches import Branches, BranchTable
from capt_gui.decoder.frame_scores import FrameScores, score_frames
from capt_gui.decoder.network import Role, Segment, first_pass
from capt_gui.decoder.rater import Rater, Ratings
from capt_gui.decoder.rescoring import score_branches
from capt_gui.decoder.search import EMPTY
from capt_gui.decoder.spectra import Frames
from capt_gui.decoder.svm_scores import svm_terms
from capt_gui.decoder.take import Speech
from capt_gui.modelset.error_patterns import ErrorPattern
from capt_gui.modelset.model_set import Models
from capt_gui.modelset.tuning import Recipe
from capt_gui.phonetics.prompt import Prompt

_PAUSE_CONTEXT_FRAMES = 12
# Margins are per frame, but a very short sound's few frames count for less.
_EXTRA_FRAMES = 5
_WORST_MARGIN = -10.0


@dataclass(frozen=True)
class Evidence:
    """One row for each sound and each insertion on the best path; one column for each branch."""

    prompt: Prompt
    segments: tuple[Segment, ...]
    acoustic: NDArray[np.float64]
    """S_g, as a margin per frame to the best branch."""
    lengths: NDArray[np.int64]
    """In frames."""
    room: NDArray[np.int64]
    """The frames that a row shares with its two neighbours."""
    svm: NDArray[np.float64]
    """(2, rows, branches): the mean log posteriors that make up S_d."""
    log_priors: NDArray[np.float64]
    accepted: NDArray[np.bool_]
    expected: NDArray[np.int64]
    is_vowel: NDArray[np.bool_]
    """For each branch."""
    ratings: Frames
    """(rows, len(Ratings)); zero for an insertion, and without a rater."""
    extra_speech: tuple[Segment, ...]
    speech_frames: int
    noisiness: float
    described: dict[tuple[int, int], ErrorPattern] = field(default_factory=dict)
    """By row and branch: the EP with its own name, IPA or hint that the branch stands for."""

    @cached_property
    def usual_log_priors(self) -> NDArray[np.float64]:
        """Among learners at large: what listeners are used to, whoever is speaking."""
        return np.array([s.branches.usual_log_priors for s in self.segments if s.branches])

    @cached_property
    def inserted(self) -> NDArray[np.bool_]:
        return self.expected == self.accepted.shape[1] - 1

    @cached_property
    def slowness(self) -> NDArray[np.float64]:
        """How unhurried the speech is around each row; 0 is a usual pace."""
        return np.log(self.room.clip(6, 60) / 20)

    @cached_property
    def word_starts(self) -> NDArray[np.int64]:
        """The first row of each word that was said."""
        return np.flatnonzero(np.diff([segment.word for segment in self.segments], prepend=-1))


class EvidenceGatherer:
    def __init__(self, models: Models, recipe: Recipe) -> None:
        self._acoustics, self._recipe = models.acoustics, recipe
        self._tables = {
            first_language: BranchTable(
                models.language,
                models.acoustics.patterns,
                adapted=recipe.adapted_patterns,
                priors=recipe.priors,
                first_language=first_language,
            )
            for first_language in (None, *models.acoustics.first_languages)
        }
        self._is_vowel = np.array([*(phone.is_vowel for phone in models.language.inventory), False])
        rater = models.front_end.rater
        self._rater = Rater(rater) if rater and recipe.rater else None

    def gather(
        self, speech: Speech, prompt: Prompt, first_language: str | None = None
    ) -> Evidence | None:
        """None if no word of the prompt was found."""
        table = self._tables.get((first_language or "").strip().casefold(), self._tables[None])
        words = [[table.of(form) for form in word.pronunciations] for word in prompt.words]
        if prompt.contrast:
            own, other = prompt.words[-1].pronunciations[0], prompt.contrast.pronunciations[0]
            words[-1] = [table.for_drill(own, other)]
        patterns = dict(pair for word in words for v in word for pair in v.pattern_phones.items())
        frames = score_frames(speech, self._acoustics, patterns, self._recipe.posterior_share)
        path = first_pass(words, frames)
        rows = [index for index, segment in enumerate(path) if segment.branches]
        if not rows:
            return None

        segments = tuple(path[row] for row in rows)
        branches = [segment.branches for segment in segments if segment.branches]
        candidates = frames.column_of[np.array([b.units for b in branches])]
        windows = _windows(path, rows, frames)
        totals = score_branches(frames.scores, frames.transitions, windows, candidates)
        described = _choose_patterns(branches, frames, windows, totals)
        lengths = np.array([[segment.end - segment.start] for segment in segments])
        margins = (totals - totals.max(axis=1, keepdims=True)) / (lengths + _EXTRA_FRAMES)

        ratings = np.zeros((len(rows), len(Ratings._fields)), np.float32)
        if self._rater:
            sounds = [segment.role == Role.SOUND for segment in segments]
            ratings[sounds] = self._rater.rate(path, speech.features, frames)
        return Evidence(
            prompt=prompt,
            segments=segments,
            acoustic=np.maximum(margins, _WORST_MARGIN),
            lengths=lengths[:, 0],
            room=windows[:, 1] - windows[:, 0],
            svm=svm_terms(segments, speech.frames, self._acoustics.svms, self._recipe.scheme),
            log_priors=np.array([b.log_priors for b in branches]),
            accepted=np.array([b.accepted for b in branches]),
            expected=np.array([b.expected for b in branches]),
            is_vowel=self._is_vowel,
            ratings=ratings,
            extra_speech=tuple(segment for segment in path if segment.role == Role.EXTRA),
            speech_frames=int(speech.is_speech.sum()),
            noisiness=speech.noisiness,
            described=described,
        )


def _choose_patterns(
    branches: Sequence[Branches],
    frames: FrameScores,
    windows: NDArray[np.int64],
    totals: NDArray[np.float64],
) -> dict[tuple[int, int], ErrorPattern]:
    """A borrowed sound that fits better than its nearest phone takes its place in `totals`."""
    chosen = {}
    for row, here in enumerate(branches):
        # Borrowed sounds come last, and of the rest the one bound to the longest context.
        for branch, pattern in sorted(
            here.described, key=lambda d: (bool(d[1].borrowed), len(d[1].left + d[1].right))
        ):
            if pattern.borrowed:
                column = frames.column_of[np.array([[pattern.unit]])]
                own = score_branches(frames.scores, frames.transitions, windows[[row]], column)
                if here.accepted[branch] or own[0, 0] <= totals[row, branch]:
                    continue
                totals[row, branch] = own[0, 0]
            chosen[row, branch] = pattern
    return chosen


def _windows(path: Sequence[Segment], rows: list[int], frames: FrameScores) -> NDArray[np.int64]:
    """Each row's span with the nearest segment that has frames on either side."""
    windows = []
    for row in rows:
        own = path[row]
        start, end, left, right = own.start, own.end, EMPTY, EMPTY
        for before in (path[index] for index in range(row - 1, -1, -1)):
            if before.column != EMPTY:
                start, left = before.start, before.column
                break
        for after in (path[index] for index in range(row + 1, len(path))):
            if after.column != EMPTY:
                end, right = after.end, after.column
                break
        if left == frames.silence:
            start = max(start, own.start - _PAUSE_CONTEXT_FRAMES)
        if right == frames.silence:
            end = min(end, own.end + _PAUSE_CONTEXT_FRAMES)
        windows.append((start, end, left, right))
    return np.array(windows)
