"""How well each frame fits each state of the HMMs that a prompt needs."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from capt_gui.decoder.front_end import by_unit
from capt_gui.decoder.spectra import Frames
from capt_gui.decoder.take import Speech
from capt_gui.modelset.model_set import Acoustics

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
    speech: Speech,
    acoustics: Acoustics,
    pattern_phones: Mapping[int, int | None],
    posterior_share: float,
) -> FrameScores:
    """`pattern_phones` has the EP units to score, each with the phone it stands for, if any."""
    hmms, silence = acoustics.hmms, speech.scores.shape[1] - 1
    patterns = np.array(sorted(pattern_phones), np.int64)
    plain = speech.scores
    if posterior_share and speech.features.log_posteriors is not None:
        posteriors = by_unit(speech.features.log_posteriors)[: len(plain)]
        plain = (1 - posterior_share) * plain + posterior_share * posteriors
    best_phone = plain[:, :silence].T.copy().max(axis=1).T  # NumPy is slow over short rows
    columns = [plain, best_phone[:, None] - _ANY_PHONE_COST]
    if len(patterns):
        phones = [pattern_phones[unit] or 0 for unit in patterns]
        own = acoustics.scale * hmms.score(speech.frames, patterns)
        mixed = plain[:, phones] + (1 - posterior_share) * (own - speech.scores[:, phones])
        # The encoder has no posterior for a borrowed sound, so its GMM's margin counts in full.
        if borrowed := [at for at, unit in enumerate(patterns) if pattern_phones[unit] is None]:
            mixed[:, borrowed] = own[:, borrowed] - _best(speech.scores) + _best(plain)
        columns.append(mixed)
    scores = np.concatenate(columns, axis=1)
    scores -= _best(plain)
    np.clip(scores, FLOOR, _ANY_PHONE_COST, out=scores)

    transitions = hmms.transitions
    usual = transitions[:silence].mean(axis=0, keepdims=True)
    column_of = np.arange(len(transitions))
    column_of[patterns] = silence + 2 + np.arange(len(patterns))
    transitions = np.concatenate([transitions[: silence + 1], usual, transitions[patterns]])
    return FrameScores(scores, transitions, column_of, silence)


def _best(scores: Frames) -> Frames:
    return scores.reshape(len(scores), -1).max(axis=1)[:, None, None]
