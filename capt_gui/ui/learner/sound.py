"""The microphone and loudspeaker, driven from the event loop without blocking it."""

import time
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from capt_gui.audio import SAMPLE_RATE, Samples
from capt_gui.audio.capture import PRE_ROLL_SECONDS, Microphone, Recording
from capt_gui.audio.devices import AudioBackend, AudioDeviceError
from capt_gui.audio.playback import play
from capt_gui.ui.worker import Worker

_POLL_MS = 30
_RELEASE_TAIL_MS = 300
_IDLE_MICROPHONE_MS = 60_000
_OUTPUT_DELAY_SECONDS = 0.4


class SoundDesk(QObject):
    started = Signal()
    levels = Signal(object)
    recorded = Signal(object)
    """Carries the Recording, which is no longer polled."""
    recording_failed = Signal(str)
    playback_failed = Signal(str)

    def __init__(self, backend: AudioBackend, parent: QObject) -> None:
        super().__init__(parent)
        self._backend = backend
        self._worker = Worker("capt-audio", self)
        self._microphone: Microphone | None = None
        self._opening = False
        self._wanted: partial[Recording] | None = None
        self._recording: Recording | None = None
        self._playing_until = 0.0
        self._poll_timer = QTimer(self, interval=_POLL_MS)
        self._poll_timer.timeout.connect(self._poll)
        self._tail_timer = QTimer(self, interval=_RELEASE_TAIL_MS, singleShot=True)
        self._tail_timer.timeout.connect(partial(self._poll, last=True))
        self._idle_timer = QTimer(self, interval=_IDLE_MICROPHONE_MS, singleShot=True)
        self._idle_timer.timeout.connect(self._release_microphone)

    def record(self, word_count: int, *, stop_by_itself: bool) -> None:
        self._idle_timer.stop()
        self._worker.submit(self._backend.stop_playing)
        # The pre-roll must not catch our own playback.
        pre_roll = min(PRE_ROLL_SECONDS, max(0.0, time.monotonic() - self._playing_until))
        self._playing_until = 0.0
        self._wanted = partial(
            Recording, word_count=word_count, stop_by_itself=stop_by_itself, pre_roll=pre_roll
        )
        if self._microphone is not None:
            self._begin(self._microphone)
        elif not self._opening:
            self._opening = True
            self._worker.submit(partial(Microphone, self._backend), self._begin, self._fail)

    def stop(self) -> None:
        """End the take a moment from now: people let go of the key before the last sound ends."""
        if not self._tail_timer.isActive():
            self._tail_timer.start()

    def cancel(self) -> None:
        self._poll_timer.stop()
        self._tail_timer.stop()
        self._wanted = self._recording = None
        if self._microphone is not None:
            self._idle_timer.start()

    def play(self, samples: Samples) -> None:
        self._playing_until = time.monotonic() + len(samples) / SAMPLE_RATE + _OUTPUT_DELAY_SECONDS
        self._worker.submit(
            partial(play, self._backend, samples), on_error=self.playback_failed.emit
        )

    def stop_playing(self) -> None:
        self._worker.submit(self._backend.stop_playing)

    def close(self) -> None:
        self.cancel()
        self._idle_timer.stop()
        self.stop_playing()
        self._worker.close(self._backend.close_input)

    def _begin(self, microphone: Microphone) -> None:
        self._microphone, self._opening = microphone, False
        if self._wanted is None:
            self._idle_timer.start()
            return
        self._recording = self._wanted(microphone)
        self._poll_timer.start()
        self.started.emit()

    def _poll(self, last: bool = False) -> None:
        recording = self._recording
        if recording is None:
            return
        try:
            over = recording.poll()
        except AudioDeviceError as error:
            self._fail(str(error))
            return
        self.levels.emit(recording.levels)
        if over or last:
            self.cancel()
            self.recorded.emit(recording)

    def _fail(self, message: str) -> None:
        self._opening = False
        self._release_microphone()
        self.cancel()
        self.recording_failed.emit(message)

    def _release_microphone(self) -> None:
        self._microphone = None
        self._worker.submit(self._backend.close_input)
