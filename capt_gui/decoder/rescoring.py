"""The generative half of pass two: every branch of a sound, scored between its neighbours."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from capt_gui.decoder.search import EMPTY
from capt_gui.modelset.hmms import STATES

IMPOSSIBLE = -1e4


@njit(cache=True, nogil=True)
def score_branches(
    scores: NDArray, transitions: NDArray, windows: NDArray, candidates: NDArray
) -> NDArray:
    """(sounds, candidates + 1) best log likelihoods, the last for no sound at all.

    A row of `windows` is its first frame, its end, and the columns of the neighbours to the left
    and right (EMPTY at an edge of the recording). The boundaries inside it are free.
    """
    results = np.full((len(windows), candidates.shape[1] + 1), IMPOSSIBLE)
    for sound in range(len(windows)):
        start, end, left, right = windows[sound]
        window = scores[start:end]
        at_edge = np.full(end - start + 1, -np.inf)
        at_edge[0] = 0.0
        before = _advance(window, transitions, left, at_edge, False)
        after = _advance(window, transitions, right, at_edge, True)
        for branch in range(results.shape[1]):
            column = candidates[sound, branch] if branch < candidates.shape[1] else EMPTY
            through = _advance(window, transitions, column, before, False)
            for frame in range(len(through)):
                total = through[frame] + after[len(window) - frame]
                results[sound, branch] = max(results[sound, branch], total)
    return results


@njit(cache=True, nogil=True)
def _advance(
    window: NDArray, transitions: NDArray, column: int, entering: NDArray, backwards: bool
) -> NDArray:
    """From the score of entering an HMM after each number of frames, to that of leaving it."""
    if column == EMPTY:
        return entering
    leaving = np.full(len(entering), -np.inf)
    token = np.full(STATES, -np.inf)
    for step in range(len(window)):
        frame = len(window) - 1 - step if backwards else step
        for rank in range(STATES - 1, -1, -1):
            state = STATES - 1 - rank if backwards else rank
            # A state is left exactly once, so paying for that on entry suits both directions.
            moved = (token[rank - 1] if rank else entering[step]) + transitions[column, state, 1]
            kept = token[rank] + transitions[column, state, 0]
            token[rank] = max(moved, kept) + window[frame, column, state]
        leaving[step + 1] = token[STATES - 1]
    return leaving
