import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from capt_gui.decoder import front_end
from capt_gui.decoder.pauses import worth_hearing
from capt_gui.decoder.spectra import HOP, mel_power

PAIR = 2 * HOP
ROOM, FAINT, LOUD = 0.001, 0.01, 0.2


def take(*parts):
    """From (pairs of frames, level)."""
    levels = np.concatenate([np.full(pairs * PAIR, level) for pairs, level in parts])
    return (np.random.default_rng(0).normal(size=len(levels)) * levels).astype(np.float32)


def kept_of(*parts):
    return worth_hearing(mel_power(take(*parts)))


def test_long_pauses_are_skipped_but_not_their_edges():
    kept = kept_of((50, ROOM), (20, LOUD), (50, ROOM), (20, LOUD), (100, ROOM))
    assert kept[45:75].all() and kept[115:145].all()
    assert not (kept[:40].any() or kept[80:110].any() or kept[150:].any())


def test_a_faint_sound_far_from_a_loud_one_is_kept():
    assert kept_of((20, LOUD), (50, ROOM), (5, FAINT), (50, ROOM))[70:75].all()


def test_a_click_is_kept_after_a_word_but_not_alone():
    sound = take((50, ROOM), (20, LOUD), (100, ROOM))
    sound[[10 * PAIR, 78 * PAIR]] = 1
    kept = worth_hearing(mel_power(sound))
    assert kept[50:82].all() and not kept[:30].any()


@pytest.mark.parametrize("level", [0, ROOM, LOUD])
def test_an_even_take_is_kept_whole(level):
    assert kept_of((100, level)).all()


@given(st.lists(st.tuples(st.integers(3, 40), st.sampled_from([0, ROOM, LOUD])), min_size=1))
def test_no_loud_sound_is_ever_skipped(parts):
    loud = np.concatenate([np.full(pairs, level == LOUD) for pairs, level in parts])
    kept = kept_of(*parts)
    assert kept.any() and kept[loud].all()


class LevelSession:
    """Gives each frame's level as its features, and calls it a pause below `speech_level`."""

    def __init__(self, speech_level):
        self.speech_level, self.frames_heard = speech_level, 0

    def run(self, _, inputs):
        level = inputs["mel"].mean(axis=2, keepdims=True)
        self.frames_heard += level.shape[1]
        return level, np.where(level < self.speech_level, 0.0, -9.0), level[:, ::2]


def encode(sound, speech_level, monkeypatch):
    session = LevelSession(speech_level)
    monkeypatch.setattr(front_end, "open_session", lambda *_: session)
    return front_end.Encoder(b"", 1).features(sound), session.frames_heard


def test_sounds_keep_their_times_when_pauses_are_skipped(monkeypatch):
    sound = take((50, ROOM), (20, LOUD), (50, ROOM), (20, LOUD), (100, ROOM))[:-HOP]
    features, frames_heard = encode(sound, 0.7, monkeypatch)
    loud = np.flatnonzero(features.frames[:, 0] > 0.7)
    assert set(range(100, 140)) | set(range(240, 280)) <= set(loud)
    assert len(loud) < 88 and frames_heard < 160
    assert (len(features.frames), len(features.detail)) == (479, 240)


@pytest.mark.parametrize("speech_level", [-9, 9], ids=["speech at a cut", "little speech"])
def test_the_whole_take_is_heard_if_skipping_misleads(speech_level, monkeypatch):
    sound = take((50, ROOM), (20, LOUD), (50, ROOM))
    features, _ = encode(sound, speech_level, monkeypatch)
    assert len(np.unique(features.frames)) == len(sound) // HOP
