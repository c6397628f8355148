from itertools import combinations

import numpy as np
import pytest

from capt_gui.decoder.forced_alignment import force_align
from capt_gui.decoder.rescoring import IMPOSSIBLE, score_branches
from capt_gui.decoder.search import EMPTY, Graph, best_path
from capt_gui.training.mixtures import as_hmmlearn
from tests.decoder.toy import random_hmms

EVEN = np.full((4, 3, 2), np.log(0.5), np.float32)


def told(*states):
    """Scores of 0 for each frame's (unit, state), and -10 elsewhere."""
    scores = np.full((len(states), 4, 3), -10, np.float32)
    scores[np.arange(len(states)), *np.array(states).T] = 0
    return scores


def said(*units):
    return told(*((unit, state) for unit in units for state in range(3)))


def chain(*units):
    graph = Graph()
    for unit in units:
        graph.add_arc(graph.nodes - 1, graph.add_nodes(), unit)
    return graph


def random_scores(rng, frames):
    return rng.normal(0, 2, (frames, 4, 3)).astype("f4"), random_hmms(rng, 4).transitions


def random_graph(rng, nodes, arcs):
    graph = chain(*rng.integers(-1, 4, nodes - 1))
    for source, target in rng.integers(nodes, size=(arcs, 2)):
        graph.add_arc(source, target, rng.integers(-int(target > source), 4), -3 * rng.random())
    return graph


def arc_score(unit, edges, scores, transitions):
    if unit == EMPTY:
        return 0.0
    return sum(
        float(
            scores[start:end, unit, state].sum() + transitions[unit, state] @ [end - start - 1, 1]
        )
        for state, (start, end) in enumerate(zip(edges, edges[1:], strict=False))
    )


def every_total(graph, scores, transitions, node=0, frame=0):
    if (node, frame) == (graph.nodes - 1, len(scores)):
        yield 0.0
    for source, target, unit, prior in graph.arcs:
        if source == node:
            later = range(frame + 1, len(scores) + 1)
            for cuts in [(frame,)] if unit == EMPTY else combinations(later, 3):
                own = prior + arc_score(unit, (frame, *cuts), scores, transitions)
                for rest in every_total(graph, scores, transitions, target, cuts[-1]):
                    yield own + rest


def best_total(graph, scores, transitions):
    """Plain Viterbi with no history and no pruning."""
    at_node, inside = np.full(graph.nodes, -np.inf), np.full((len(graph.arcs), 3), -np.inf)
    at_node[0] = 0
    sources, targets, units, priors = map(np.array, zip(*graph.arcs, strict=True))
    stay, move = transitions[units].transpose(2, 0, 1)
    for frame in [*scores, None]:
        for source, target, _, prior in sorted(arc for arc in graph.arcs if arc[2] == EMPTY):
            at_node[target] = max(at_node[target], at_node[source] + prior)
        if frame is not None:
            entering = np.where(units == EMPTY, -np.inf, at_node[sources] + priors)
            moved = np.column_stack([entering, (inside + move)[:, :2]])
            inside = np.maximum(inside + stay, moved) + frame[units]
            at_node[:] = -np.inf
            np.maximum.at(at_node, targets, (inside + move)[:, 2])
    return at_node[-1]


def replayed(path, graph, scores, transitions):
    node, frame, total = 0, 0, 0.0
    for arc, edges in zip(path.arcs, path.edges, strict=True):
        source, target, unit, prior = graph.arcs[arc]
        assert (source, edges[0]) == (node, frame)
        node, frame = target, edges[-1]
        total += prior + arc_score(unit, edges, scores, transitions)
    assert (node, frame) == (graph.nodes - 1, len(scores))
    return total


def test_a_path_worked_by_hand():
    scores = told((0, 0), (0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (1, 2))
    path = best_path(chain(0, 1), scores, EVEN)
    assert path.edges.tolist() == [[0, 2, 3, 4], [4, 5, 6, 8]]
    assert path.score == pytest.approx(8 * np.log(0.5))


@pytest.mark.parametrize(("prior", "winner"), [(-29, 1), (-31, 0)])
def test_a_branch_wins_only_if_its_frames_pay_for_its_prior(prior, winner):
    graph = chain(0)
    graph.add_arc(0, 1, 1, prior)
    assert best_path(graph, said(1), EVEN).arcs.tolist() == [winner]


def test_too_few_frames_fit_no_path():
    assert best_path(chain(0, 1), said(0, 1)[:5], EVEN) is None
    assert force_align([[[0, 1]]], said(0), EVEN, silence=3) is None


@pytest.mark.parametrize("seed", range(25))
def test_the_search_finds_the_best_of_all_paths(seed):
    rng = np.random.default_rng(seed)
    graph, tables = random_graph(rng, 3, 4), random_scores(rng, rng.integers(6, 9))
    best, path = max(every_total(graph, *tables), default=None), best_path(graph, *tables)
    found = path and (path.score, replayed(path, graph, *tables))
    assert found == (best and pytest.approx((best, best), abs=1e-3))


@pytest.mark.parametrize("beam", [np.inf, 80])
@pytest.mark.parametrize("seed", range(3))
def test_clearing_history_and_a_wide_beam_lose_nothing_on_a_long_input(seed, beam):
    rng = np.random.default_rng(seed)
    graph, tables = random_graph(rng, 6, 14), random_scores(rng, 800)
    graph.add_arc(5, 0, 0)
    path, best = best_path(graph, *tables, beam), best_total(graph, *tables)
    assert (path.score, replayed(path, graph, *tables)) == pytest.approx((best, best), abs=1e-2)


def test_a_narrow_beam_follows_a_long_clear_reading():
    units = np.random.default_rng(0).integers(4, size=400)
    path = best_path(chain(*units), np.repeat(said(*units), 2, axis=0), EVEN, beam=15)
    assert path.edges.tolist() == [[t, t + 2, t + 4, t + 6] for t in range(0, 2400, 6)]


def test_a_beam_does_drop_a_path_that_starts_badly():
    graph = chain(0)
    graph.add_arc(0, 1, 1, -20)
    winners = [best_path(graph, said(1), EVEN, beam).arcs.tolist() for beam in (5, 15)]
    assert winners == [[0], [1]]


@pytest.mark.parametrize("seed", range(3))
def test_viterbi_agrees_with_hmmlearn(seed):
    hmms = random_hmms(np.random.default_rng(seed), 1)
    oracle = as_hmmlearn(hmms, 0)
    frames = oracle.sample(80, random_state=seed)[0]
    # hmmlearn can't force the last state, so stop where its own path is in it.
    frames = frames[: np.flatnonzero(oracle.predict(frames) == 2)[-1] + 1]
    score, states = oracle.decode(frames)
    graph = Graph()
    graph.add_arc(0, 0, 0)
    path = best_path(graph, hmms.score(frames.astype("f4")), hmms.transitions)
    ours = np.repeat(np.tile(range(3), len(path.arcs)), np.diff(path.edges).ravel())
    assert ours.tolist() == states.tolist()
    assert path.score == pytest.approx(score + hmms.transitions[0, 2, 1], abs=1e-2)


@pytest.mark.parametrize("seed", range(20))
def test_pass_two_scores_each_branch_as_the_search_would(seed):
    rng = np.random.default_rng(seed)
    scores, transitions = random_scores(rng, 20)
    start, end, (left, right) = 2, rng.integers(8, 21), rng.integers(-1, 4, 2)
    windows, candidates = np.array([[start, end, left, right]]), np.array([[2, 0, 3]])
    paths = [
        best_path(chain(left, u, right), scores[start:end], transitions) for u in (2, 0, 3, -1)
    ]
    found = score_branches(scores, transitions, windows, candidates)[0]
    assert found == pytest.approx([p.score if p else IMPOSSIBLE for p in paths], abs=1e-3)


def test_forced_alignment_picks_the_variant_said_and_steps_over_pauses():
    found = force_align([[[0, 1], [0, 2]], [[1]]], said(3, 0, 2, 3, 1), EVEN, silence=3)
    assert (found.words.tolist(), found.phones.tolist()) == ([0, 0, 1], [0, 2, 1])
    assert found.edges[:, [0, -1]].tolist() == [[3, 6], [6, 9], [12, 15]]
