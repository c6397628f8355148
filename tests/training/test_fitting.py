from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.special import log_softmax
from sklearn.svm import SVC

from capt_gui.decoder.evidence import Evidence
from capt_gui.decoder.which_sound import branch_scores, branch_terms
from capt_gui.metrics.detection import Detections
from capt_gui.modelset.svms import RbfKernel
from capt_gui.modelset.tuning import BranchWeights
from capt_gui.training import branch_weights, calibration, mixtures
from capt_gui.training.labelled_evidence import Labelled
from capt_gui.training.svm_fitting import fit_svm, pairwise_coefficients
from tests.decoder.toy import random_hmms


def clusters(seed, classes, size=40):
    rng = np.random.default_rng(seed)
    return [rng.normal(5 * np.eye(4)[k], 1, (size, 4)).astype("f4") for k in range(classes)]


@pytest.mark.parametrize("classes", [2, 3, 4])
def test_the_matrix_product_gives_scikit_learns_decisions(classes):
    oracle = SVC(gamma=0.2, decision_function_shape="ovo")
    oracle.fit(np.concatenate(clusters(0, classes)), np.repeat(range(classes), 40))
    frames = np.concatenate(clusters(1, classes))
    ours = RbfKernel(oracle.support_vectors_, 0.2)(frames) @ pairwise_coefficients(oracle)
    wanted = oracle.decision_function(frames).reshape(len(frames), -1)
    np.testing.assert_allclose(ours + oracle.intercept_, wanted, atol=1e-4)


@pytest.mark.parametrize("classes", [2, 4])
def test_a_fitted_svm_gives_posteriors_that_name_new_frames(classes):
    svm = fit_svm(clusters(0, classes), clusters(1, classes))
    chances = np.exp(svm.log_posteriors(np.concatenate(clusters(2, classes))))
    np.testing.assert_allclose(chances.sum(axis=1), 1, atol=1e-5)
    assert chances[range(len(chances)), np.repeat(range(classes), 40)].mean() > 0.85


def test_too_few_frames_give_an_svm_that_favours_nothing():
    few = clusters(0, 2, size=2)
    np.testing.assert_allclose(np.exp(fit_svm(few, few).log_posteriors(few[0])), 0.5, atol=1e-6)


def test_training_recovers_the_hmm_that_made_the_frames():
    true = random_hmms(np.random.default_rng(0), 1, mixtures=1)
    frames, states = mixtures.as_hmmlearn(true, 0).sample(1500, random_state=0)
    examples = [(frames.astype("f4"), states)]
    counted = mixtures.fit_states(examples, 1, 0.01, seed=0)
    refined = mixtures.baum_welch(replace(counted, means=counted.means + 0.4), examples, 0.01)
    for found in (counted, refined):
        np.testing.assert_allclose(found.means, true.means, atol=0.25)
        np.testing.assert_allclose(found.variances, true.variances, rtol=0.45)
        np.testing.assert_allclose(found.stay, true.stay, atol=0.08)


def test_map_adaptation_moves_only_the_copys_component_that_saw_frames(monkeypatch):
    monkeypatch.setattr(mixtures, "_ADAPTATION_PRIOR_FRAMES", 30.0)
    hmms = random_hmms(np.random.default_rng(0), 2)
    hmms.means[1, 0] = [[0], [50]]
    adapted = mixtures.with_adapted_copies(hmms, [(1, (np.full((10, 4), 2.0), np.zeros(10, int)))])
    wanted = hmms.means[[0, 1, 1]]
    wanted[2, 0, 0] = (30 * 0 + 10 * 2) / (30 + 10)
    np.testing.assert_allclose(adapted.means, wanted, atol=1e-5)
    np.testing.assert_equal(adapted.variances, hmms.variances[[0, 1, 1]])


def test_branch_weights_are_fitted_to_the_scores_that_the_decoder_computes(monkeypatch):
    rng, rows = np.random.default_rng(0), 12_000
    expected = rng.integers(4, size=rows)
    acoustic, priors, *svm = -rng.exponential(size=(4, rows, 4))
    svm = np.array(svm) * (expected < 3)[:, None]
    accepted = expected[:, None] == np.arange(4)
    segments = [SimpleNamespace(place=place) for place in rng.integers(2, size=rows)]
    lengths, room = rng.integers(3, 60, size=(2, rows))
    scores = (acoustic, lengths, room, svm, priors)
    is_vowel = np.arange(4) < 2
    evidence = Evidence(None, segments, *scores, accepted, expected, is_vowel, None, (), 0, 0.0)
    names = [name for name, term in branch_terms(evidence).items() if term.any()]
    true = BranchWeights(
        terms=dict(zip(names, np.linspace(2, -1, len(names)), strict=True)),
        svms=[(1, 0), (0, 1), (0.5, 2)],
    )
    said = (branch_scores(evidence, true) + rng.gumbel(size=(rows, 4))).argmax(axis=1)
    truth = said[:, None] == np.arange(4)
    # With no shrinkage and every row weighing the same, the fit is plain maximum likelihood.
    monkeypatch.setattr(branch_weights, "_SHRINKAGE", 0.0)
    monkeypatch.setattr(branch_weights, "_ERROR_SHARE", (said != expected).mean())
    fitted, loss = branch_weights.fit_branch_weights([Labelled(None, evidence, None, truth)])
    decoded = log_softmax(branch_scores(evidence, fitted), axis=1)
    assert loss == pytest.approx(-decoded[truth].mean(), abs=1e-4)
    assert {name: fitted.terms[name] for name in names} == pytest.approx(true.terms, abs=0.3)
    np.testing.assert_allclose(fitted.svms, true.svms, atol=0.3)


def test_the_f1_threshold_is_near_the_best_for_calibrated_chances():
    rng = np.random.default_rng(0)
    chances = rng.beta(0.3, 3, 20_000)
    is_error = rng.random(len(chances)) < chances
    chosen = calibration._best_f1_threshold(chances, is_error)
    f1 = {t: Detections.of(is_error, chances >= t).f1 for t in (chosen, chosen / 2, chosen * 2)}
    assert max(f1, key=f1.get) == chosen
