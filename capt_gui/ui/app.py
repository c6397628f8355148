"""Open the window."""

import signal

from capt_gui.errors import CaptError
from capt_gui.ui.startup import start_application
from capt_gui.workflows.doctor.libraries import missing_library_message


def run() -> int:
    """Show the window until it is closed, and return the exit status."""
    # Qt is imported here so that a missing system library gets a message, not a traceback.
    try:
        application = start_application()
    except ImportError as error:
        raise CaptError(missing_library_message(str(error))) from error

    from capt_gui.audio.devices import PortAudioBackend
    from capt_gui.ui.context import AppContext
    from capt_gui.ui.garbage import collect_on_this_thread
    from capt_gui.ui.preferences import Preferences
    from capt_gui.ui.store_problem import open_store
    from capt_gui.ui.theme import prepare_style
    from capt_gui.ui.translations import install_translations
    from capt_gui.ui.window import MainWindow

    collect_on_this_thread(application)
    install_translations(application)
    prepare_style(application, Preferences.read().look)
    # Qt's event loop would otherwise swallow Ctrl+C.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    context = AppContext(open_store(), PortAudioBackend())
    try:
        window = MainWindow(context)
        window.show()
        return application.exec()
    finally:
        context.close()
