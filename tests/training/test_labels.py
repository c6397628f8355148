"""The bank, what is spliced from it, and how learners' phones are relabelled."""

from dataclasses import replace

import numpy as np
import pytest

from capt_gui.decoder.spectra import HOP
from capt_gui.training.bank import BLANK_FRAME, UNKNOWN
from capt_gui.training.corpora.records import Split, Voice
from capt_gui.training.examples import ExampleMaker
from capt_gui.training.relabelling import label_cautiously, relabel
from capt_gui.training.splicing import Splicer, render
from tests.decoder.toy import ERRORS, PHONES, SYMBOLS
from tests.training import made_up

S, Z, M = map(SYMBOLS.index, "SZM")
BANK = made_up.mixed_bank()


@pytest.fixture(scope="module")
def examples():
    maker, rng = ExampleMaker(BANK, ERRORS), np.random.default_rng(0)
    return [maker.make(rng) for _ in range(300)]


def clips_of(frames):
    return BANK.clips[np.searchsorted(BANK.clips["end"], frames[frames != BLANK_FRAME], "right")]


def test_sound_and_labels_stay_in_step(examples):
    for example in examples:
        levels = np.round(render(BANK, example.frames)[HOP - 1 :: HOP] * 327.68)
        sounded = np.where(levels == 0, PHONES, levels - 1)
        np.testing.assert_equal(sounded, BANK.frame_states[example.frames, 0] // 3)
        for segment in [] if example.prompt is None else example.prompt:
            assert sounded[slice(*segment["edges"][[0, -1]])].tolist() == [segment["said"]] * 6


def test_a_swapped_phone_is_never_rated_good(examples):
    prompts = np.concatenate([example.prompt for example in examples if example.swapped])
    swapped = prompts["expected"] != prompts["said"]
    assert swapped.any()
    np.testing.assert_equal(prompts["rating"] > 0, ~swapped)


def test_the_encoder_never_learns_from_a_development_speaker(examples):
    heard = clips_of(np.concatenate([example.frames for example in examples]))
    assert set(heard["split"].tolist()) == {Split.TRAIN}


def test_mispronouncing_edits_with_the_speakers_own_sounds():
    splicer, (start, end) = Splicer(BANK, ERRORS), BANK.clips[["start", "end"]][0].tolist()
    edits = [
        splicer.mispronounce(start, end, range(15), np.random.default_rng(n)) for n in range(20)
    ]
    assert set(clips_of(np.concatenate(edits))["speaker"]) == {0}
    assert any(frames.max() >= end for frames in edits)
    assert all((frames[0], frames[-1]) == (start, end - 1) for frames in edits)


def test_a_seam_is_faded_and_unbroken_sound_is_untouched():
    np.testing.assert_equal(render(BANK, np.arange(1, BANK.clips["end"][0])), BANK.samples(0))
    sound = render(BANK, np.array([5, 1]))
    assert np.abs(np.diff(sound)).max() < sound[0] / 10
    assert sound[-1] == 0


def test_before_any_encoder_a_learners_habit_is_left_open_and_a_poor_phone_unused():
    bank = made_up.bank([(0, Voice.LEARNER, 0, "Z M Z"), (1, Voice.NATIVE, 0, "Z")])
    bank.segments["rating"][2] = 1
    labels = label_cautiously(bank, ERRORS).segments[["said", "maybe"]].tolist()
    assert labels == [(Z, S), (M, M), (UNKNOWN, UNKNOWN), (Z, Z)]


def posteriors(bank, substitute, shares):
    """Each segment is heard as `substitute` by its share, and as expected by the rest."""
    chances = np.full((len(bank.audio), PHONES + 1, 3), 1e-9, np.float32)
    chances[bank.audio[:, 0] == 0, PHONES] = 1 / 3
    for segment, share in zip(bank.segments, shares, strict=True):
        frames, states = segment["edges"][0] + np.arange(6), np.arange(6) // 2
        chances[frames, segment["expected"], states] = 1 - share
        chances[frames, substitute, states] = share
    return [np.log(chances[clip["start"] : clip["end"]]) for clip in bank.clips]


@pytest.mark.parametrize("rate", [0.2, 0.5])
@pytest.mark.parametrize("most", [0.1, 0.9], ids=["deaf encoder", "harsh encoder"])
def test_the_published_rate_decides_how_many_and_the_encoder_which(rate, most):
    bank = made_up.bank([(0, Voice.LEARNER, 0, "Z " * 100), (1, Voice.NATIVE, 0, "Z " * 100)])
    habits = np.zeros_like(ERRORS.habits)
    habits[Z, S] = rate
    heard = posteriors(bank, S, np.tile(np.linspace(most, 0.01, 100), 2))
    found = relabel(bank, heard, replace(ERRORS, habits=habits)).segments
    sure, possible = (np.flatnonzero(found[label] == S).tolist() for label in ("said", "maybe"))
    assert 50 * rate <= len(sure) <= 100 * rate <= len(possible) <= 150 * rate
    assert (sure, possible) == (list(range(len(sure))), list(range(len(possible))))
    np.testing.assert_equal(found["edges"], bank.segments["edges"])


def test_a_phone_marked_wrong_is_relabelled_only_if_another_is_clearly_heard():
    bank = made_up.bank([(0, Voice.LEARNER, 0, "M M M")])
    bank.segments["rating"][:2] = 0
    found = relabel(bank, posteriors(bank, S, [0.95, 0.05, 0.05]), ERRORS)
    assert found.segments["said"].tolist() == [S, UNKNOWN, M]
