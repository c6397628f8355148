"""Viterbi search over a graph whose arcs are three-state HMMs."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numba import njit
from numpy.typing import NDArray

from capt_gui.modelset.hmms import STATES

EMPTY = -1
"""The unit of an arc that takes no frames. Such an arc must lead to a later node."""

_NEVER = -np.inf
# A step of a path: the step before it, its arc, the frames where its later states begin, its end.
_BEFORE, _ARC, _SECOND, _THIRD, _END = range(5)


@dataclass
class Graph:
    """Paths run from node 0 to the last node."""

    nodes: int = 1
    arcs: list[tuple[int, int, int, float]] = field(default_factory=list)

    def add_nodes(self, count: int = 1) -> int:
        """Returns the first of the new nodes."""
        self.nodes += count
        return self.nodes - count

    def add_arc(self, source: int, target: int, unit: int, log_prior: float = 0.0) -> int:
        self.arcs.append((source, target, unit, log_prior))
        return len(self.arcs) - 1


class Path(NamedTuple):
    score: float
    arcs: NDArray[np.int64]
    edges: NDArray[np.int32]
    """(arcs, STATES + 1): the frame where each state begins, then where the arc ends."""


def best_path(
    graph: Graph,
    scores: NDArray[np.float32],
    transitions: NDArray[np.float32],
    beam: float = np.inf,
) -> Path | None:
    """The best path through all frames, or None if none fits.

    `scores` is (frames, units, STATES) and `transitions` is (units, STATES, 2), both logarithms.
    """
    table = np.array(graph.arcs, dtype=np.float64)
    order = np.argsort(table[:, 0], kind="stable")
    sources, targets, units = np.ascontiguousarray(table[order, :3].T, dtype=np.int32)
    first_arc = np.searchsorted(sources, np.arange(graph.nodes + 1))
    score, steps = _search(
        first_arc,
        targets,
        units,
        table[order, 3],
        np.ascontiguousarray(scores, np.float32),
        np.ascontiguousarray(transitions, np.float32),
        float(beam),
    )
    if score == _NEVER:
        return None
    starts = np.append(np.int32(0), steps[:-1, _END])
    return Path(score, order[steps[:, _ARC]], np.column_stack([starts, steps[:, _SECOND:]]))


@njit(cache=True, nogil=True)
def _search(
    first_arc: NDArray,
    targets: NDArray,
    units: NDArray,
    priors: NDArray,
    scores: NDArray,
    transitions: NDArray,
    beam: float,
) -> tuple[float, NDArray]:
    nodes, frames = len(first_arc) - 1, len(scores)
    token = np.full((len(units), STATES), _NEVER)
    # For each token, the step that it came from and the frames where it entered later states.
    trail = np.zeros((len(units), STATES, STATES), np.int32)
    node_score = np.full(nodes, _NEVER)
    node_step = np.zeros(nodes, np.int32)
    arrival = np.zeros((nodes, 5), np.int32)
    steps = np.zeros((64 * nodes, 5), np.int32)
    used, low, high, floor = 0, 0, 0, _NEVER
    node_score[0] = 0.0

    for frame in range(frames + 1):
        if used + nodes > len(steps):
            steps, used = _drop_dead_steps(steps, used, token, trail, arrival, node_score)
        if frame == frames:
            floor = _NEVER

        node = low
        while node <= high:
            if node_score[node] > floor:
                for column in range(5):
                    steps[used, column] = arrival[node, column]
                node_step[node] = used
                for arc in range(first_arc[node], first_arc[node + 1]):
                    reached, target = node_score[node] + priors[arc], targets[arc]
                    if units[arc] == EMPTY and reached > node_score[target]:
                        node_score[target] = reached
                        arrival[target, _BEFORE], arrival[target, _ARC] = used, arc
                        for column in range(_SECOND, 5):
                            arrival[target, column] = frame
                        high = max(high, target)
                used += 1
            else:
                node_score[node] = _NEVER
            node += 1
        if frame == frames:
            break

        best = _NEVER
        for node in range(low, high + 1):
            for arc in range(first_arc[node], first_arc[node + 1]):
                unit = units[arc]
                if unit == EMPTY:
                    continue
                for state in range(STATES - 1, -1, -1):
                    kept = token[arc, state] + transitions[unit, state, 0]
                    if state == 0:
                        moved = node_score[node] + priors[arc]
                    else:
                        moved = token[arc, state - 1] + transitions[unit, state - 1, 1]
                    if moved > kept:
                        for earlier in range(state):
                            trail[arc, state, earlier] = trail[arc, state - 1, earlier]
                        trail[arc, state, state] = frame if state else node_step[node]
                    token[arc, state] = max(moved, kept) + scores[frame, unit, state]
                    best = max(best, token[arc, state])

        floor = best - beam
        node_score[low : high + 1] = _NEVER
        next_low, next_high = nodes - 1, 0
        for node in range(low, high + 1):
            for arc in range(first_arc[node], first_arc[node + 1]):
                if not max(token[arc, 0], token[arc, 1], token[arc, 2]) > floor:
                    token[arc, 0] = token[arc, 1] = token[arc, 2] = _NEVER
                    continue
                target = targets[arc]
                next_low, next_high = min(next_low, node, target), max(next_high, node, target)
                reached = token[arc, STATES - 1] + transitions[units[arc], STATES - 1, 1]
                if reached > node_score[target]:
                    node_score[target] = reached
                    arrival[target, _BEFORE], arrival[target, _ARC] = trail[arc, 2, 0], arc
                    arrival[target, _SECOND] = trail[arc, 2, 1]
                    arrival[target, _THIRD] = trail[arc, 2, 2]
                    arrival[target, _END] = frame + 1
        low, high = next_low, next_high

    last = node_step[nodes - 1] if node_score[nodes - 1] > _NEVER else 0
    return node_score[nodes - 1], _trace_back(steps, last)


@njit(cache=True, nogil=True)
def _trace_back(steps: NDArray, last: int) -> NDArray:
    length, step = 0, last
    while step:
        length, step = length + 1, steps[step, _BEFORE]
    path = np.empty((length, 5), np.int32)
    for row in range(length - 1, -1, -1):
        for column in range(5):
            path[row, column] = steps[last, column]
        last = steps[last, _BEFORE]
    return path


@njit(cache=True, nogil=True)
def _drop_dead_steps(
    steps: NDArray, used: int, token: NDArray, trail: NDArray, arrival: NDArray, node_score: NDArray
) -> tuple[NDArray, int]:
    """Keeps only the steps on a living path, so that memory does not grow with the beam."""
    moved_to = np.full(used, -1, np.int32)
    moved_to[0] = 0
    for arc in range(len(token)):
        for state in range(STATES):
            if token[arc, state] > _NEVER:
                moved_to[trail[arc, state, 0]] = 0
    for node in range(len(arrival)):
        if node_score[node] > _NEVER:
            moved_to[arrival[node, _BEFORE]] = 0
    living = 1
    for step in range(used - 1, 0, -1):
        if moved_to[step] == 0:
            moved_to[steps[step, _BEFORE]] = 0
            living += 1

    kept = np.zeros((max(len(steps), 2 * (living + len(arrival))), 5), np.int32)
    living = 1
    for step in range(1, used):
        if moved_to[step] == 0:
            moved_to[step] = living
            for column in range(5):
                kept[living, column] = steps[step, column]
            kept[living, _BEFORE] = moved_to[steps[step, _BEFORE]]
            living += 1
    for arc in range(len(token)):
        for state in range(STATES):
            if token[arc, state] > _NEVER:
                trail[arc, state, 0] = moved_to[trail[arc, state, 0]]
    for node in range(len(arrival)):
        if node_score[node] > _NEVER:
            arrival[node, _BEFORE] = moved_to[arrival[node, _BEFORE]]
    return kept, living
