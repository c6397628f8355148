import gc
import threading

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QObject

from capt_gui.classroom.store import Store
from capt_gui.coaching.voices import voices
from capt_gui.phonetics.prompt import Accent
from capt_gui.ui.context import AppContext
from capt_gui.ui.garbage import collect_on_this_thread
from capt_gui.ui.pages import PAGES
from capt_gui.ui.theme import prepare_style
from capt_gui.ui.window import MainWindow
from capt_gui.workflows.practice import runs as practice_runs
from capt_gui.workflows.practice import voices as practice_voices
from tests.fake_audio import FakeBackend
from tests.ui.fake_assessor import FakeAssessor


@pytest.fixture(scope="session")
def application(qapp):
    prepare_style(qapp)
    return qapp


@pytest.fixture(autouse=True)
def no_leaks(application):
    threads, owner = set(threading.enumerate()), QObject()
    collect_on_this_thread(owner)
    yield
    gc.enable()
    application.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    if application.topLevelWidgets():
        gc.collect()
    assert [thread.name for thread in set(threading.enumerate()) - threads] == []
    assert application.topLevelWidgets() == []


@pytest.fixture
def backend():
    return FakeBackend()


@pytest.fixture
def assessor():
    return FakeAssessor()


@pytest.fixture
def store(capt_home):
    """The test's own way in to the data that the window sees."""
    with Store() as opened:
        yield opened


@pytest.fixture
def open_window(qtbot, backend, assessor, capt_home):
    windows = []

    def opened(page=None, learner=None, *, open_assessor=lambda _name: assessor, pages=PAGES):
        context = AppContext(Store(), backend, open_assessor)
        if learner is not None:
            context.choose_learner(learner)
        window = MainWindow(context, pages)
        windows.append(window)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        if page is not None:
            window.show_page(page)
        qtbot.waitUntil(lambda: not window.page.loading, timeout=30_000)
        # Widgets that a load adds are shown on the next turn of the event loop.
        qtbot.wait(1)
        return window

    yield opened
    assessor.may_finish.set()
    for window in windows:
        window.hide()
        window.context.close()
        window.deleteLater()
    assert backend.callback is None, "the microphone was left open"


@pytest.fixture
def mei(store):
    return store.learners.add("Mei", first_language="mandarin")


@pytest.fixture
def clips(monkeypatch):
    """Every voice says everything, as half a second of tone. Clear the list to have none."""
    speaking = list(voices())

    def voices_for(*_texts, first=Accent.EITHER):
        return tuple(voice for voice in voices(first) if voice in speaking)

    for module in (practice_runs, practice_voices):
        monkeypatch.setattr(module, "voices_for", voices_for)
    tone = np.full(8000, 0.1, dtype=np.float32)
    monkeypatch.setattr(practice_voices, "clip", lambda _, by: tone if by in speaking else None)
    return speaking
