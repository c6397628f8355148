"""Run slow calls off the interface's thread."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal, Slot

from capt_gui.errors import CaptError

Result = TypeVar("Result")


class Worker(QObject):
    """One thread that runs jobs in order, and reports back on the interface's thread."""

    _finished = Signal(object)

    def __init__(self, name: str, parent: QObject) -> None:
        super().__init__(parent)
        self._executor = ThreadPoolExecutor(1, thread_name_prefix=name)
        self._closed = False
        self._finished.connect(self._report, Qt.ConnectionType.QueuedConnection)

    def submit(
        self,
        job: Callable[[], Result],
        on_result: Callable[[Result], None] = lambda _: None,
        on_error: Callable[[str], None] = lambda _: None,
    ) -> None:
        def run_job() -> None:
            try:
                report = partial(on_result, job())
            except CaptError as error:
                report = partial(on_error, str(error))
            except Exception as error:
                logging.getLogger(__name__).exception("A background job failed")
                report = partial(on_error, self.tr("Something went wrong: {0}").format(error))
            self._finished.emit(report)

        if not self._closed:
            self._executor.submit(run_job)

    def close(self, last_job: Callable[[], None] | None = None) -> None:
        """End the thread. Waiting jobs are dropped, unless `last_job` has to follow them."""
        if self._closed:
            return
        if last_job is not None:
            self.submit(last_job)
        self._closed = True
        self._executor.shutdown(cancel_futures=last_job is None)

    @Slot(object)
    def _report(self, report: Callable[[], None]) -> None:
        if not self._closed:
            report()
