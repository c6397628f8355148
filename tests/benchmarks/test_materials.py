"""The sounds, word lists and differences that the parts are built from."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from capt_gui.audio import SAMPLE_RATE, mixing
from capt_gui.benchmarks import degradations
from capt_gui.benchmarks.cutting import splice
from capt_gui.benchmarks.differences import difference, least_difference
from capt_gui.benchmarks.report import Share, as_json, cell_text
from capt_gui.benchmarks.word_lists import confusions, minimal_pairs
from capt_gui.metrics.rates import Rate

forms = st.lists(st.sampled_from("STA"), max_size=5).map(tuple)
stretches = st.lists(st.integers(0, 50), min_size=2, max_size=2, unique=True).map(
    lambda frames: tuple(sorted(frame / 50 for frame in frames))
)


def tone(hertz):
    return (0.2 * np.sin(2 * np.pi * hertz * np.arange(SAMPLE_RATE) / SAMPLE_RATE)).astype("f4")


def decibels(samples, reference):
    return 10 * np.log10(np.mean(samples**2) / np.mean(reference**2))


@given(forms, forms)
def test_applying_a_difference_gives_what_was_said(expected, said):
    change = difference(expected, said)
    end = change.start + len(change.expected)
    assert expected[: change.start] + change.said + expected[end:] == said
    assert (change.size == 0) == (expected == said)


@given(stretches)
def test_splicing_a_stretch_over_itself_changes_nothing(stretch):
    samples = tone(440)
    np.testing.assert_allclose(splice(samples, stretch, samples, stretch), samples, atol=1e-6)


def test_a_splice_has_the_donors_length_and_no_click():
    ones = np.ones(SAMPLE_RATE, np.float32)
    joined = splice(ones, (0.2, 0.3), -ones, (0.5, 0.8))
    assert len(joined) == 1.2 * SAMPLE_RATE
    assert (joined < 0).sum() == 0.3 * SAMPLE_RATE
    assert np.abs(np.diff(joined)).max() < 0.03


def test_noise_is_set_against_the_speech_and_not_its_pauses():
    speech = np.pad(tone(440), SAMPLE_RATE)
    noise = mixing.noise(len(speech), mixing.PINK, np.random.default_rng(0))
    added = mixing.mixed(speech, noise, 15) - speech
    assert decibels(added, tone(440)) == pytest.approx(-15, abs=0.1)


def test_reverberation_has_the_stated_decay_and_balance():
    click = np.array([0.5], np.float32)
    response = degradations.reverberant(click, 0.5, 3, np.random.default_rng(0))
    assert 10 * np.log10(response[0] ** 2 / np.sum(response[1:] ** 2)) == pytest.approx(3, abs=0.1)
    assert decibels(response[4001:5001], response[1:1001]) == pytest.approx(-30, abs=1.5)


@pytest.mark.parametrize(("hertz", "passes"), [(80, False), (1000, True), (6000, False)])
def test_the_telephone_band(hertz, passes):
    gain = decibels(degradations.telephone(tone(hertz)), tone(hertz))
    assert gain > -1 if passes else gain < -30


@pytest.mark.parametrize("extension", ["mp3", "opus"])
def test_codecs_keep_the_sound_but_not_the_samples(extension):
    coded = degradations.through_codec(tone(440), extension, 32_000)
    assert len(coded) == pytest.approx(SAMPLE_RATE, abs=600)
    assert -60 < decibels(coded[:15000] - tone(440)[:15000], tone(440)) < -10


def test_every_listed_pair_is_minimal(language):
    assert all(phone in language.inventory for pair in confusions() for phone in pair)
    for first, second in minimal_pairs():
        change = least_difference(*map(language.dictionary_forms, (first, second)))
        assert change.size == 1, (first, second)
        language.read_prompt(first, contrast=second)


def test_rates_are_written_with_their_counts():
    cells = (Rate(1, 8), Rate(), None, Share(0.25), 0.71234, 7)
    assert list(map(cell_text, cells)) == ["12.5% (1/8)", "-", "-", "25.0%", "0.712", "7"]
    assert as_json({"caught": Rate(1, 8)}) == {"caught": {"share": 0.125, "count": 1, "total": 8}}
