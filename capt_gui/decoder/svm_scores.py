"""The discriminative half of pass two, in the three schemes of Wang and Lee."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from capt_gui.decoder.network import Role, Segment
from capt_gui.decoder.spectra import Frames
from capt_gui.modelset.svms import PhoneSvms
from capt_gui.modelset.tuning import Scheme

_FRAMES_A_SEGMENT = 5


def sample_frames(starts: NDArray[np.integer], ends: NDArray[np.integer]) -> NDArray[np.int64]:
    """(segments, a few) frames spread over each; a dropped sound gets the frame in its place."""
    places = (np.arange(_FRAMES_A_SEGMENT) + 0.5) / _FRAMES_A_SEGMENT
    return (starts[:, None] + (ends - starts)[:, None] * places).astype(np.int64)


def svm_terms(
    segments: Sequence[Segment], frames: Frames, svms: Sequence[PhoneSvms], scheme: Scheme
) -> NDArray[np.float64]:
    """(2, segments, branches): the mean log posteriors that the scheme's two weights multiply."""
    if scheme == "none":
        return np.zeros((2, len(segments), len(svms) + 1))
    rows_by_phone = defaultdict(list)
    for row, segment in enumerate(segments):
        if segment.role == Role.SOUND:
            rows_by_phone[segment.expected].append(row)
    starts, ends = np.array([(segment.start, segment.end) for segment in segments]).T
    sampled = frames[np.minimum(sample_frames(starts, ends), len(frames) - 1)]
    by_frame = np.zeros((2, len(segments), _FRAMES_A_SEGMENT, len(svms) + 1), np.float32)
    for phone, rows in rows_by_phone.items():
        found = frame_terms(svms[phone], sampled[rows].reshape(-1, frames.shape[1]), scheme)
        by_frame[:, rows] = found.reshape(2, len(rows), _FRAMES_A_SEGMENT, -1)
    return by_frame.mean(axis=2, dtype=np.float64)


def frame_terms(svms: PhoneSvms, frames: Frames, scheme: Scheme) -> Frames:
    """(2, frames, branches), as the paper's equations 2, 3 and 5."""
    classes = svms.branch_classes
    terms = np.zeros((2, len(frames), len(classes)), np.float32)
    if scheme == "a":
        terms[0] = svms.multiclass.log_posteriors(frames)[:, classes]
        return terms
    terms[0] = svms.binary.log_posteriors(frames)[:, np.minimum(classes, 1)]
    if scheme == "c":
        terms[1] = svms.errors.log_posteriors(frames)[:, classes - 1] * (classes > 0)
    return terms
