"""Keep Python's search for cycles on the interface's thread.

Left alone, it runs on whichever thread allocates next. A worker would then destroy Qt objects,
holding Qt's lock while it waits for Python's, and the window would hang for good.
"""

import gc

from PySide6.QtCore import QObject, QTimer

_EVERY_MS = 200
# By generation. A tick stands for many of Python's own collections, so old garbage waits for fewer.
_LIMITS = (700, 2, 2)


def collect_on_this_thread(owner: QObject) -> None:
    """Turns automatic collection off, and collects from the event loop while `owner` lives."""
    gc.disable()
    timer = QTimer(owner)
    timer.timeout.connect(_collect_if_due)
    timer.start(_EVERY_MS)


def _collect_if_due() -> None:
    counts = enumerate(zip(gc.get_count(), _LIMITS, strict=True))
    if due := [generation for generation, (count, limit) in counts if count > limit]:
        gc.collect(due[-1])
