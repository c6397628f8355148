"""What a peer must do to be compared."""

from collections.abc import Sequence
from typing import Any, Protocol

from capt_gui.audio import Samples
from capt_gui.phonetics.forms import Form

SpeltWord = tuple[str, Form]
"""A word in lower case, and its phones without stress digits."""


class Peer(Protocol):
    def listen(self, samples: Samples) -> Any:
        """Whatever work does not depend on the prompt."""

    def score(self, heard: Any, words: Sequence[SpeltWord]) -> list[list[float]]:
        """For each word, a score for each phone: higher is better, on any scale."""
