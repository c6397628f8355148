"""Where each phone lies, if all of them were said as expected."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from capt_gui.decoder.search import EMPTY, Graph, best_path

_PAUSE_LOG_PRIOR = -2.0


class Alignment(NamedTuple):
    words: NDArray[np.int64]
    """The word that each phone belongs to."""
    phones: NDArray[np.int64]
    edges: NDArray[np.int32]
    """(phones, STATES + 1) frames."""


def force_align(
    words: Sequence[Sequence[Sequence[int]]],
    scores: NDArray[np.float32],
    transitions: NDArray[np.float32],
    silence: int,
) -> Alignment | None:
    """Aligns one pronunciation of each word, or gives None if the frames are too few."""
    graph = Graph()
    graph.add_arc(0, 0, silence)
    labels = {}
    start = 0
    for word, pronunciations in enumerate(words):
        ends = []
        for pronunciation in pronunciations:
            node = start
            for phone in pronunciation:
                source, node = node, graph.add_nodes()
                labels[graph.add_arc(source, node, phone)] = (word, phone)
            ends.append(node)
        start = graph.add_nodes()
        for end in ends:
            graph.add_arc(end, start, EMPTY)
        graph.add_arc(start, start, silence, _PAUSE_LOG_PRIOR)

    path = best_path(graph, scores, transitions)
    if path is None:
        return None
    said = [step for step, arc in enumerate(path.arcs) if arc in labels]
    word_of, phones = np.array([labels[arc] for arc in path.arcs[said]]).T
    return Alignment(word_of, phones, path.edges[said])
