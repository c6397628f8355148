"""Scoring a prompt by a recogniser's transcript, as open trainers do."""

from collections.abc import Callable, Sequence
from difflib import SequenceMatcher

from capt_gui.audio import Samples
from capt_gui.benchmarks.peers.peer import SpeltWord
from capt_gui.errors import CaptError
from capt_gui.phonetics.language import Language


class TranscriptPeer:
    def __init__(self, transcribe: Callable[[Samples], str], language: Language) -> None:
        self._transcribe = transcribe
        self._language = language

    def listen(self, samples: Samples) -> list[SpeltWord]:
        try:
            return spelt_words(self._language, self._transcribe(samples))
        except CaptError:
            # The transcript holds nothing that can be read aloud.
            return []

    def score(self, heard: Sequence[SpeltWord], words: Sequence[SpeltWord]) -> list[list[float]]:
        """1 for each phone that the transcript has. By sound, so that a homophone passes."""
        scores = [[1.0] * len(form) for _, form in words]
        for start, end, heard_start, heard_end in _mismatches(_texts(words), _texts(heard)):
            places = [(w, p) for w in range(start, end) for p in range(len(words[w][1]))]
            expected = [words[w][1][p] for w, p in places]
            said = [phone for _, form in heard[heard_start:heard_end] for phone in form]
            for first, last, _, _ in _mismatches(expected, said):
                # An added phone counts against the one before it.
                for w, p in places[first:last] or places[max(first - 1, 0) :][:1]:
                    scores[w][p] = 0.0
        return scores


def spelt_words(language: Language, text: str, phones: str | None = None) -> list[SpeltWord]:
    return [
        (word.text.lower(), tuple(sound.phone for sound in word.pronunciations[0]))
        for word in language.read_prompt(text, phones=phones).words
    ]


def _texts(words: Sequence[SpeltWord]) -> list[str]:
    return [text for text, _ in words]


def _mismatches(expected: list[str], found: list[str]) -> list[tuple[int, int, int, int]]:
    steps = SequenceMatcher(None, expected, found, autojunk=False).get_opcodes()
    return [step[1:] for step in steps if step[0] != "equal"]
