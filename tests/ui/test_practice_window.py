import threading

import numpy as np
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QAbstractButton, QApplication, QLabel

from capt_gui.audio.files import read_audio, resample, write_flac
from capt_gui.decoder.assessment import Verdict
from capt_gui.errors import CaptError
from capt_gui.phonetics.prompt import Accent
from capt_gui.ui.learner.session import Activity, open_default_assessor
from tests.fake_audio import RATE, room, voice

LEFT = Qt.MouseButton.LeftButton
Key = Qt.Key


@pytest.fixture
def take_file(tmp_path):
    write_flac(tmp_path / "take.flac", resample(voice(2), RATE))
    return str(tmp_path / "take.flac")


def press(qtbot, key):
    qtbot.keyClick(QApplication.focusWidget(), key)


def wait_for(qtbot, window, activity):
    qtbot.waitUntil(lambda: window.session.activity is activity, timeout=30_000)


def enter(qtbot, window, text):
    window.text_field.setFocus()
    window.text_field.setText(text)
    press(qtbot, Key.Key_Return)


def say(qtbot, window, backend, *sounds, **options):
    press(qtbot, Key.Key_Space)
    wait_for(qtbot, window, Activity.RECORDING)
    backend.hear(*(sounds or (room(0.5), voice(2), room(2.5))), **options)
    wait_for(qtbot, window, Activity.IDLE)


def assess_file(qtbot, window, text, path):
    enter(qtbot, window, text)
    window.open_file(path)
    wait_for(qtbot, window, Activity.IDLE)


def advice(window):
    labels = [each for each in window.advice.findChildren(QLabel) if each.isVisible()]
    return " ".join(label.text() for label in labels)


def click(qtbot, window, word, sound):
    prompt = window.card.prompt
    qtbot.mouseClick(prompt.viewport(), LEFT, pos=prompt.rectangle(word, sound).center().toPoint())


def test_one_key_leads_from_recording_to_a_correction(qtbot, window, backend, assessor):
    enter(qtbot, window, "Think again!")
    say(qtbot, window, backend)
    assert "/θ/ in “Think” sounded like /s/." in advice(window)
    assert assessor.language.hint("TH", "S") in advice(window)
    think, again = window.card.prompt.words
    assert [(s.ipa, s.caption) for s in think.sounds[:2]] == [("θ", "✕ s"), ("ɪ", "✓")]
    assert (again.text, again.sounds[0].ipa) == ("again!", "ə")
    assert threading.main_thread() not in assessor.threads

    assessor.errors = {}
    say(qtbot, window, backend)
    assert "Well said" in advice(window)
    assert backend.opened == 1


def test_real_speech_through_the_shipped_model(qtbot, open_window, backend, sample_folder):
    window = open_window(open_default_assessor)
    qtbot.waitUntil(lambda: not window.session.loading, timeout=300_000)
    assert window.session.problem is None
    enter(qtbot, window, "Please select the word path")
    speech = resample(read_audio(sample_folder / "F1-pass.flac"), 16_000, RATE)
    say(qtbot, window, backend, room(0.5), speech, room(2.5))
    assert window.advice.shown[0].headline == "/θ/ in “path” sounded like /s/."
    assert window.advice.shown[0].detail


def test_the_level_is_live_and_a_click_stops_the_take(qtbot, window, backend):
    qtbot.mouseClick(window.bar.record_button, LEFT)
    wait_for(qtbot, window, Activity.RECORDING)
    backend.hear(room(0.5), voice(0.5))
    qtbot.waitUntil(lambda: len(window.bar.waveform.heights) == 50)
    assert window.bar.waveform.heights[0] < 0.1 < 0.6 < window.bar.waveform.heights[-1]
    window.grab()
    qtbot.mouseClick(window.bar.record_button, LEFT)
    wait_for(qtbot, window, Activity.IDLE)
    assert len(window.session.attempt.take.samples) == 16_000


def test_hold_to_talk_outlasts_a_silence_and_ends_on_release(qtbot, window, backend):
    window.bar.hold_box.setChecked(True)
    qtbot.keyPress(window.sidebar.sentences, Key.Key_Space)
    wait_for(qtbot, window, Activity.RECORDING)
    backend.hear(room(1), voice(2), room(6))
    qtbot.waitUntil(lambda: len(window.bar.waveform.heights) == 450)
    assert window.session.activity is Activity.RECORDING
    qtbot.keyRelease(window.sidebar.sentences, Key.Key_Space)
    wait_for(qtbot, window, Activity.IDLE)
    assert "sounded like /s/" in advice(window)


def test_a_drill_passes_on_its_contrast_and_accent(qtbot, window, backend, assessor):
    window.sidebar.pairs.setCurrentRow(0)
    window.sidebar.accent_box.setCurrentIndex(2)
    assert "Say “think”, not “sink”" in advice(window)
    say(qtbot, window, backend)
    window.card.swap_button.click()
    say(qtbot, window, backend)
    assert assessor.calls == [("think", "sink", Accent.BRITISH), ("sink", "think", Accent.BRITISH)]


def test_choices_are_remembered(window, open_window):
    window.sidebar.accent_box.setCurrentIndex(1)
    window.bar.hold_box.setChecked(True)
    later = open_window()
    assert later.session.accent is Accent.AMERICAN and later.bar.hold_box.isChecked()


def test_words_just_typed_are_the_prompt_without_enter(qtbot, window, assessor, take_file):
    qtbot.keyClicks(window.text_field, "red van")
    window.open_file(take_file)
    wait_for(qtbot, window, Activity.IDLE)
    assert assessor.calls[0][0] == "red van"


def test_every_kind_of_mark_has_a_sign_of_its_own(qtbot, window, assessor, take_file):
    assessor.errors = {
        "V": ("W", Verdict.UNSURE),
        "Z": ("S", Verdict.ACCENTED),
        "D": (None, Verdict.WRONG),
        "AE": ("?", Verdict.WRONG),
    }
    assessor.inserted_after, assessor.skipped = "G", "blue"
    assess_file(qtbot, window, "vans bed big blue Zorblax", take_file)
    vans, bed, big, blue, name = window.card.prompt.words
    assert [sound.caption for sound in vans.sounds] == ["?", "✕", "✓", "≈ s"]
    assert (bed.sounds[-1].caption, big.sounds[-1].caption) == ("✕ missing", "✕ extra")
    assert (blue.caption, name.caption) == ("skipped", "guessed")
    assert len(window.advice.shown) == 2
    window.grab()


@pytest.mark.parametrize(
    ("verdict", "words"), [(Verdict.UNSURE, "once more"), (Verdict.ACCENTED, "will understand")]
)
def test_doubt_and_accent_never_accuse(qtbot, window, assessor, take_file, verdict, words):
    assessor.errors = {"TH": ("S", verdict)}
    assess_file(qtbot, window, "think", take_file)
    assert words in advice(window) and "sounded like" not in advice(window)
    assert window.advice.shown[0].tone != "wrong"


def test_a_word_or_sound_plays_by_mouse_and_by_keyboard(qtbot, window, backend, take_file):
    assess_file(qtbot, window, "think big", take_file)
    click(qtbot, window, 1, None)
    click(qtbot, window, 0, 3)
    press(qtbot, Key.Key_Right)
    press(qtbot, Key.Key_Return)
    window.card.play_button.click()
    qtbot.waitUntil(lambda: len(backend.played) == 4)
    assert np.subtract(backend.played, 0.2) == pytest.approx([1, 1 / 4, 1 / 3, 2], abs=0.01)
    assert window.card.detail.text() == "/b/ in “big” was clear."


def test_the_spectrogram_is_one_click_away(qtbot, window, backend, take_file):
    assess_file(qtbot, window, "think", take_file)
    qtbot.mouseClick(window.card.spectrogram_button, LEFT)
    spectrogram = window.card.spectrogram
    assert spectrogram.isVisible()
    assert [(s.label, s.start) for s in spectrogram.segments[:2]] == [("θ", 0), ("ɪ", 0.5)]
    window.grab()
    enter(qtbot, window, "other words")
    assert not spectrogram.isVisible()


def test_without_a_microphone_a_dropped_file_still_works(qtbot, window, backend, take_file):
    backend.problem = "No microphone was found."
    press(qtbot, Key.Key_Space)
    wait_for(qtbot, window, Activity.IDLE)
    assert "No microphone was found." in advice(window)
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(take_file)])
    modifiers = Qt.KeyboardModifier.NoModifier
    window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, LEFT, modifiers))
    wait_for(qtbot, window, Activity.IDLE)
    assert "sounded like /s/" in advice(window)


@pytest.mark.parametrize(
    ("sound", "overflowed", "message"),
    [
        (room(9), False, "No speech was heard."),
        (room(9) * 0, False, "muted"),
        (np.concatenate([room(1), voice(2), room(3)]), True, "was lost"),
    ],
    ids=["silent", "zeros", "gap"],
)
def test_a_bad_take_gets_one_message(qtbot, window, backend, sound, overflowed, message):
    say(qtbot, window, backend, sound, overflowed=overflowed)
    assert message in advice(window) and len(window.advice.shown) == 1


def test_an_unreadable_file_is_named_in_plain_text(qtbot, window, tmp_path):
    assess_file(qtbot, window, "think", str(tmp_path / "<b>gone.wav"))
    assert "<b>gone.wav: no such file" in advice(window)
    assert {each.textFormat() for each in window.findChildren(QLabel)} == {Qt.TextFormat.PlainText}


@pytest.mark.parametrize("text", ["", "?!"])
def test_a_bad_prompt_is_caught_before_recording(qtbot, window, backend, text):
    enter(qtbot, window, text)
    qtbot.waitUntil(lambda: window.session.prompt_refused)
    window.bar.press()
    assert window.session.problem in advice(window)
    assert window.session.activity is Activity.IDLE and backend.opened == 0
    enter(qtbot, window, "think")
    assert window.bar.record_button.hasFocus()


def test_recording_works_while_the_model_loads(qtbot, open_window, backend, assessor):
    assessor.may_finish.clear()
    window = open_window()
    press(qtbot, Key.Key_Space)
    wait_for(qtbot, window, Activity.RECORDING)
    backend.hear(room(0.5), voice(2), room(2.5))
    wait_for(qtbot, window, Activity.ASSESSING)
    assert "still loading" in advice(window)
    assessor.may_finish.set()
    wait_for(qtbot, window, Activity.IDLE)
    assert "sounded like /s/" in advice(window)


def test_a_model_that_will_not_load_is_reported(qtbot, open_window):
    def broken():
        raise CaptError("The model set is damaged.")

    window = open_window(broken)
    qtbot.waitUntil(lambda: not window.session.loading)
    assert "The model set is damaged." in advice(window)


def test_a_late_result_never_lands_on_the_next_prompt(qtbot, window, assessor, take_file):
    assessor.may_finish.clear()
    window.open_file(take_file)
    enter(qtbot, window, "other words")
    assessor.may_finish.set()
    qtbot.waitUntil(lambda: window.session.prompt is not None)
    assert window.session.attempt is None and window.session.prompt.text == "other words"


def test_escape_discards_the_take(qtbot, window, assessor):
    press(qtbot, Key.Key_Space)
    wait_for(qtbot, window, Activity.RECORDING)
    press(qtbot, Key.Key_Escape)
    assert window.session.activity is Activity.IDLE and assessor.calls == []


def test_a_long_passage_scrolls_inside_a_small_screen(qtbot, window, take_file):
    assess_file(qtbot, window, "I think the third path is safe. " * 100, take_file)
    window.card.spectrogram_button.click()
    prompt = window.card.prompt
    window.grab()
    prompt.select(699, 0)
    assert prompt.viewport().rect().contains(prompt.rectangle(699, 0).toRect())
    assert window.width() <= 1366 and window.height() <= 700


def test_every_control_has_a_name_and_is_reached_by_tab(qtbot, window, take_file):
    assess_file(qtbot, window, "think", take_file)
    reached = set()
    for _ in range(20):
        press(qtbot, Key.Key_Tab)
        reached.add(QApplication.focusWidget())
    assert {window.card.prompt, window.sidebar.accent_box, window.bar.open_button} <= reached
    for each in reached:
        assert each.accessibleName() or (isinstance(each, QAbstractButton) and each.text()), each
    assert window.session.attempt is not None
