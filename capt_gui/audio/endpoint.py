"""Decide, while recording, when the learner has finished."""

import numpy as np
from numpy.typing import NDArray

FRAME_SECONDS = 0.02
SILENCE_DB = -100.0

_SPEECH_BAND_HZ = (200, 7000)
_NOISE_WINDOW_SECONDS = 4.0
_ABOVE_NOISE_DB = 9.0
_BELOW_PEAK_DB = 30.0
_QUIETEST_SPEECH_DB = -66.0
_SHORTEST_SPEECH_FRAMES = 5
"""Anything shorter is a click, such as that of the key which started the take."""
_WAIT_FOR_SPEECH_SECONDS = 8.0
_LEAST_SPEECH_PER_WORD_SECONDS = 0.13
_UNFINISHED_PAUSE_SECONDS = 3.0


def closing_pause(word_count: int) -> float:
    """Seconds of quiet that end a take. Learners pause between words, and breathe in a passage."""
    if word_count <= 1:
        return 0.7
    return 2.0 if word_count <= 15 else 3.0


class EndOfSpeech:
    def __init__(self, rate: int, word_count: int) -> None:
        self._word_count = word_count
        self._frame_size = round(rate * FRAME_SECONDS)
        self._window = np.hanning(self._frame_size)[:, np.newaxis]
        hertz = np.fft.rfftfreq(self._frame_size, 1 / rate)
        self._band = (hertz >= _SPEECH_BAND_HZ[0]) & (hertz <= _SPEECH_BAND_HZ[1])
        self._unframed: NDArray[np.float32] | None = None
        self.levels: NDArray[np.float64] = np.empty(0)
        """Each frame's power in the speech band, in dB below full scale."""

    def feed(self, block: NDArray[np.float32]) -> None:
        """Add a block of shape (samples, channels)."""
        if self._unframed is not None:
            block = np.concatenate([self._unframed, block])
        framed = len(block) - len(block) % self._frame_size
        self._unframed = block[framed:]
        if framed == 0:
            return
        frames = block[:framed].reshape(-1, self._frame_size, block.shape[1])
        spectra = np.abs(np.fft.rfft(frames * self._window, axis=1)[:, self._band]) ** 2
        power = 2 * spectra.sum(axis=1).max(axis=1) / (self._frame_size * (self._window**2).sum())
        self.levels = np.append(self.levels, 10 * np.log10(power + 10 ** (SILENCE_DB / 10)))

    def has_ended(self) -> bool:
        """Whether speech is over, or never began."""
        speech = self._speech_frames()
        if len(speech) == 0:
            return len(self.levels) * FRAME_SECONDS >= _WAIT_FOR_SPEECH_SECONDS
        pause = closing_pause(self._word_count)
        if len(speech) * FRAME_SECONDS < self._word_count * _LEAST_SPEECH_PER_WORD_SECONDS:
            pause += _UNFINISHED_PAUSE_SECONDS if self._word_count > 1 else pause
        return bool((len(self.levels) - 1 - speech[-1]) * FRAME_SECONDS >= pause)

    def _speech_frames(self) -> NDArray[np.intp]:
        """Judged afresh each time, so a breath stops counting once real speech sets the scale."""
        if len(self.levels) < _SHORTEST_SPEECH_FRAMES:
            return np.empty(0, dtype=np.intp)
        noise = np.percentile(self.levels[-round(_NOISE_WINDOW_SECONDS / FRAME_SECONDS) :], 15)
        runs = np.lib.stride_tricks.sliding_window_view(self.levels, _SHORTEST_SPEECH_FRAMES)
        sustained = runs.min(axis=1)
        threshold = max(
            noise + _ABOVE_NOISE_DB, sustained.max() - _BELOW_PEAK_DB, _QUIETEST_SPEECH_DB
        )
        return np.flatnonzero(np.convolve(sustained > threshold, np.ones(_SHORTEST_SPEECH_FRAMES)))
