import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import pearsonr
from sklearn import metrics
from sklearn.calibration import calibration_curve

from capt_gui.metrics.agreement import auc, pearson, within_group_auc
from capt_gui.metrics.calibration import calibration_bins, calibration_error
from capt_gui.metrics.detection import Detections, average_error_rates, balanced_threshold
from capt_gui.metrics.rates import Rate

# Few distinct scores, so that ties are common, and always both classes.
cases = st.lists(st.tuples(st.booleans(), st.integers(0, 5))).map(
    lambda pairs: np.array([*pairs, (True, 3), (False, 2)]).T
)


def test_rates_sum_their_counts_before_dividing():
    assert (Rate.of([True]) + Rate.of([False, False, True])).share == 0.5
    assert Rate.of([]).share is None


@given(cases)
def test_auc_and_pearson_match_their_oracles(case):
    labels, scores = case
    assert auc(labels, scores) == pytest.approx(metrics.roc_auc_score(labels, scores))
    assert pearson(labels, scores) == pytest.approx(pearsonr(labels, scores)[0], abs=1e-9)


def test_undefined_measures_are_none():
    assert pearson([], []) is pearson([1, 2], [3, 3]) is auc([True], [0.5]) is None
    assert within_group_auc([], [], []) is average_error_rates([], [], []) is None
    assert Detections().f1 is calibration_error(calibration_bins([], [])) is None


@given(cases)
def test_detections_match_scikit_learn_and_add_up(case):
    labels, rejected = case[0], case[1] > 2
    whole = Detections.of(labels, rejected)
    expected = metrics.precision_recall_fscore_support(labels, rejected, average="binary")
    assert (whole.precision.share, whole.recall.share, whole.f1) == pytest.approx(expected[:3])
    assert (
        Detections.of(labels[:1], rejected[:1]) + Detections.of(labels[1:], rejected[1:]) == whole
    )


def test_judging_the_speaker_earns_nothing_within_speakers():
    errors = [True] * 9 + [False] + [True] * 5 + [False] * 20 + [True, False]
    speakers = ["weak"] * 10 + ["strong"] * 25 + ["too few errors"] * 2
    suspicion = [0.9] * 10 + [0.1] * 25 + [1, 0]
    assert auc(errors, suspicion) > 0.75
    assert within_group_auc(errors, suspicion, speakers) == 0.5


def test_each_phone_weighs_the_same_in_the_average_error_rates():
    rows = (
        [("S", True, True)] * 4 + [("S", True, False)] + [("S", False, False)] * 100
        + [("TH", True, False)] * 10 + [("TH", False, True), ("TH", False, False)]
        + [("ZH", True, False)] * 4 + [("ZH", False, True)]
    )  # fmt: skip
    phones, errors, rejected = zip(*rows, strict=True)
    rates = average_error_rates(errors, rejected, phones)
    assert (rates.afar, rates.afrr, rates.aer, rates.phones) == pytest.approx((0.6, 0.25, 0.425, 2))


@given(cases)
def test_no_threshold_beats_the_balanced_one(case):
    labels, scores = case
    chosen = metrics.balanced_accuracy_score(labels, scores > balanced_threshold(labels, scores))
    false_alarms, hits, _ = metrics.roc_curve(labels, scores)
    assert chosen == pytest.approx(np.max(1 + hits - false_alarms) / 2)


def test_calibration_matches_scikit_learn():
    random = np.random.default_rng(0)
    p_error = np.append(random.random(5000), [0.0, 1.0])
    errors = random.random(len(p_error)) < p_error
    bins = calibration_bins(errors, p_error)
    observed, predicted = calibration_curve(errors, p_error, n_bins=10)
    assert [b.observed.share for b in bins] == pytest.approx(observed)
    assert [b.predicted for b in bins] == pytest.approx(predicted)
    assert calibration_error(bins) < 0.03
    assert calibration_error(calibration_bins([False, True], [0.8, 0.8])) == pytest.approx(0.3)
