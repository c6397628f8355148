import gc
import threading

import pytest
from PySide6.QtCore import QEvent

from capt_gui.ui.learner.session import PracticeSession
from capt_gui.ui.learner.window import PracticeWindow
from capt_gui.ui.theme import follow_system_theme
from tests.fake_audio import FakeBackend
from tests.ui.fake_assessor import FakeAssessor


@pytest.fixture(scope="session")
def application(qapp):
    follow_system_theme(qapp)
    return qapp


@pytest.fixture(autouse=True)
def no_leaks(application):
    threads = set(threading.enumerate())
    yield
    application.sendPostedEvents(None, QEvent.Type.DeferredDelete)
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
def open_window(qtbot, backend, assessor):
    windows = []

    def opened(open_assessor=lambda: assessor):
        window = PracticeWindow(PracticeSession(open_assessor, backend))
        windows.append(window)
        with qtbot.waitActive(window):
            window.show()
            window.activateWindow()
        qtbot.waitUntil(lambda: bool(window.card.prompt.words))
        return window

    yield opened
    assessor.may_finish.set()
    for window in windows:
        window.close()
        window.session.close()
        window.deleteLater()
    assert backend.callback is None, "the microphone was left open"


@pytest.fixture
def window(qtbot, open_window):
    opened = open_window()
    qtbot.waitUntil(lambda: not opened.session.loading)
    return opened
