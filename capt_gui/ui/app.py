"""Open the window."""

import signal

from capt_gui.errors import CaptError
from capt_gui.ui.startup import missing_library_message, start_application


def run() -> int:
    """Show the practice window until it is closed, and return the exit status."""
    # Qt is imported here so that a missing system library gets a message, not a traceback.
    try:
        application = start_application()
    except ImportError as error:
        raise CaptError(missing_library_message(str(error))) from error

    from capt_gui.audio.devices import PortAudioBackend
    from capt_gui.ui.learner.session import PracticeSession, open_default_assessor
    from capt_gui.ui.learner.window import PracticeWindow
    from capt_gui.ui.theme import follow_system_theme

    follow_system_theme(application)
    # Qt's event loop would otherwise swallow Ctrl+C.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    session = PracticeSession(open_default_assessor, PortAudioBackend())
    window = PracticeWindow(session)
    window.show()
    try:
        return application.exec()
    finally:
        session.close()
