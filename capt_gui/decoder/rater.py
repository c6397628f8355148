"""How listeners would rate each sound, from the small model trained with the encoder."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from capt_gui.decoder.forced_alignment import force_align
from capt_gui.decoder.frame_scores import FLOOR, FrameScores
from capt_gui.decoder.front_end import Features
from capt_gui.decoder.network import Role, Segment
from capt_gui.decoder.onnx_session import open_session
from capt_gui.decoder.spectra import Frames

# It learnt from sentences, so a passage is rated in runs of about that length.
_WORDS_A_RUN = 14
_MARGIN_FRAMES = 40


class Ratings(NamedTuple):
    """Logits, one for each sound. The first three rest on the sound's own word alone."""

    wrong: Frames
    """Taught by swapped prompts as well as by the experts."""
    marked: Frames
    quality: Frames
    phone: Frames
    word: Frames
    sentence: Frames


class Rater:
    def __init__(self, model: bytes) -> None:
        self._session = open_session(model, threads=1)

    def rate(self, path: Sequence[Segment], features: Features, frames: FrameScores) -> Frames:
        """(sounds on the path, len(Ratings))"""
        words: dict[int, list[Segment]] = {}
        scores = frames.scores[:, : frames.silence + 1].copy()
        for segment in path:
            if segment.role == Role.SOUND:
                words.setdefault(segment.word, []).append(segment)
            elif segment.role == Role.EXTRA:
                scores[segment.start : segment.end, frames.silence] = FLOOR / 4
        said = list(words.values())
        runs = np.array_split(np.arange(len(said)), -(-len(said) // _WORDS_A_RUN))
        ratings = []
        for first, last in ((run[0], run[-1]) for run in runs):
            earliest = said[first - 1][-1].end if first else 0
            latest = said[last + 1][0].start if last + 1 < len(said) else len(scores)
            start = max(earliest, said[first][0].start - _MARGIN_FRAMES) // 2 * 2
            end = min(latest, said[last][-1].end + _MARGIN_FRAMES)
            phones = [[[sound.expected for sound in word]] for word in said[first : last + 1]]
            ratings.append(self._rate_run(phones, features, scores[start:end], frames, start))
        return np.concatenate(ratings)

    def _rate_run(
        self,
        words: list[list[list[int]]],
        features: Features,
        scores: Frames,
        frames: FrameScores,
        start: int,
    ) -> Frames:
        assert features.detail is not None and features.log_posteriors is not None
        # It learnt from alignments in which every sound has frames, even one left unsaid.
        alignment = force_align(words, scores, frames.transitions, frames.silence)
        if alignment is None:
            return np.zeros((sum(len(word[0]) for word in words), len(Ratings._fields)), np.float32)
        pairs = (len(scores) + 1) // 2
        inputs = {
            "detail": features.detail[start // 2 : start // 2 + pairs],
            "log_posteriors": features.log_posteriors[start : start + 2 * pairs],
            "phones": alignment.phones,
            "words": alignment.words,
            "edges": alignment.edges.astype(np.int64),
        }
        batch = {name: np.asarray(array)[None] for name, array in inputs.items()}
        return self._session.run(None, batch)[0][0]
