"""The buffer between the audio callback and the thread that reads it."""

import numpy as np
from numpy.typing import NDArray


class RingBuffer:
    """For one writer and one reader. No lock: `written` moves only after the samples are in."""

    def __init__(self, capacity: int, channels: int) -> None:
        self._samples = np.zeros((capacity, channels), dtype=np.float32)
        self.written = 0
        self.overflows = 0

    def write(self, block: NDArray[np.float32], overflowed: bool) -> None:
        """The audio callback: copy a block of shape (samples, channels), and nothing more."""
        capacity = len(self._samples)
        kept = block[-capacity:]
        start = (self.written + len(block) - len(kept)) % capacity
        head = min(len(kept), capacity - start)
        self._samples[start : start + head] = kept[:head]
        self._samples[: len(kept) - head] = kept[head:]
        self.overflows += overflowed
        self.written += len(block)

    def read(self, position: int) -> tuple[NDArray[np.float32], int, bool]:
        """What was written from `position` on, the next position, and whether any was lost."""
        end, capacity = self.written, len(self._samples)
        indices = np.arange(max(position, end - capacity), end) % capacity
        block = self._samples[indices]
        return block, end, self.written - position > capacity
