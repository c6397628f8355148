"""How well each frame fits each state of the HMMs that a prompt needs."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from capt_gui.decoder.spectra import Frames
from capt_gui.modelset.hmms import Hmms

FLOOR = -9.0
"""No frame counts for more than this against a state, so one odd frame decides nothing."""

# "Any phone" may change its mind every frame, and must pay for that freedom.
_ANY_PHONE_COST = 1.0


@dataclass(frozen=True)
class FrameScores:
    """Columns are the phones, silence, any phone, then the EPs asked for."""

    scores: Frames
    """(frames, columns, STATES), scaled, and relative to the frame's best phone or silence."""
    transitions: Frames
    column_of: NDArray[np.int64]
    """For each HMM of the model set."""
    silence: int

    @property
    def any_phone(self) -> int:
        return self.silence + 1


def score_frames(
    plain: Frames, frames: Frames, hmms: Hmms, scale: float, pattern_units: Iterable[int]
) -> FrameScores:
    """Adds to the scaled `plain` scores of the phones and silence."""
    silence = plain.shape[1] - 1
    patterns = np.array(sorted({unit for unit in pattern_units if unit > silence}), np.int64)
    columns = [plain, plain[:, :silence].max(axis=1, keepdims=True) - _ANY_PHONE_COST]
    if len(patterns):
        columns.append(scale * hmms.score(frames, patterns))
    scores = np.concatenate(columns, axis=1)
    scores -= plain.reshape(len(plain), -1).max(axis=1)[:, None, None]
    np.clip(scores, FLOOR, _ANY_PHONE_COST, out=scores)

    transitions = hmms.transitions
    usual = transitions[:silence].mean(axis=0, keepdims=True)
    column_of = np.arange(len(transitions))
    column_of[patterns] = silence + 2 + np.arange(len(patterns))
    transitions = np.concatenate([transitions[: silence + 1], usual, transitions[patterns]])
    return FrameScores(scores, transitions, column_of, silence)
