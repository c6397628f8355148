"""What the encoder learns from: whole takes, phrases, lone words and edited speech."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from capt_gui.modelset.hmms import STATES
from capt_gui.training.bank import BLANK_FRAME, UNKNOWN, Bank
from capt_gui.training.corpora.records import Split, Voice
from capt_gui.training.known_errors import KnownErrors
from capt_gui.training.splicing import FrameList, Splicer

_LONGEST_PHRASE_WORDS = 14
_SHORTEST_LONE_WORD_FRAMES = 28


@dataclass(frozen=True)
class Example:
    frames: FrameList
    prompt: NDArray[np.void] | None = None
    """The bank's segments with edges counted from the example's start; None teaches no rating."""
    accuracy: float = np.nan
    swapped: bool = False
    """Whether the prompt was changed to make errors, which tells nothing of how people rate."""


def whole_clip(bank: Bank, clip: int) -> Example:
    start, end = bank.clips["start"][clip], bank.clips["end"][clip]
    prompt = bank.segments_of(clip).copy()
    prompt["edges"] -= start
    return Example(np.arange(start, end), prompt, bank.clips["accuracy"][clip])


class ExampleMaker:
    def __init__(self, bank: Bank, errors: KnownErrors, learner_emphasis: float = 1) -> None:
        self._bank = bank
        self._splicer = Splicer(bank, errors)
        self._habits = errors.habits
        self._swaps = errors.substitute_chances(unlisted_share=0.6)
        learners, natives, synthetic = (bank.select(Split.TRAIN, [voice]) for voice in Voice)
        last_word = bank.segments["word"][bank.first_segment[natives + 1] - 1]
        readers, lone_takes = natives[last_word > 0], natives[last_word == 0]
        kinds = [
            (0.11, learners, self._whole),
            (0.06, learners, self._mispronounced),
            (0.02, learners, self._babble),
            (0.04, learners, self._lone_word),
            (0.12, readers, self._phrase),
            (0.23, readers, self._mispronounced),
            (0.05, readers, self._babble),
            (0.14, readers, self._lone_word),
            (0.09, lone_takes, self._whole),
            (0.02, lone_takes, self._mispronounced),
            (0.06, synthetic, self._phrase),
            (0.04, synthetic, self._lone_word),
            (0.02, np.append(learners, lone_takes), self._no_speech),
        ]
        self._kinds = [(clips, make) for _, clips, make in kinds if len(clips)]
        shares = np.array([share for share, clips, _ in kinds if len(clips)])
        shares[[clips is learners for clips, _ in self._kinds]] *= learner_emphasis
        self._shares = shares / shares.sum()

    def make(self, rng: np.random.Generator) -> Example:
        clips, make = self._kinds[rng.choice(len(self._kinds), p=self._shares)]
        example = make(clips[rng.integers(len(clips))], rng)
        return self._swap_prompt(example, rng) if rng.random() < 0.3 else example

    def _whole(self, clip: int, rng: np.random.Generator) -> Example:
        """Mostly without the long silences at either end, which cost time and teach little."""
        whole = whole_clip(self._bank, clip)
        if rng.random() < 0.25:
            return whole
        segments = range(*self._bank.first_segment[clip : clip + 2])
        return replace(self._cut_out(clip, segments, rng), accuracy=whole.accuracy)

    def _phrase(self, clip: int, rng: np.random.Generator) -> Example:
        return self._cut_out(clip, self._some_words(clip, rng), rng)

    def _lone_word(self, clip: int, rng: np.random.Generator) -> Example:
        """Long words and those before a pause sound most like a word said alone."""
        segments = self._bank.segments_of(clip)
        firsts = np.flatnonzero(np.diff(segments["word"], prepend=-1))
        lasts = np.append(firsts[1:], len(segments)) - 1
        starts, ends = segments["edges"][firsts, 0], segments["edges"][lasts, -1]
        fitness = (ends - starts) / (lasts - firsts + 1) ** 0.8 * rng.uniform(0.5, 1, len(ends))
        fitness *= np.where(ends - starts < _SHORTEST_LONE_WORD_FRAMES, 0.3, 1)
        word = np.argmax(fitness)
        offset = self._bank.first_segment[clip]
        return self._cut_out(clip, range(offset + firsts[word], offset + lasts[word] + 1), rng)

    def _mispronounced(self, clip: int, rng: np.random.Generator) -> Example:
        segments = self._some_words(clip, rng)
        edited = self._splicer.mispronounce(*self._span(clip, segments, rng), segments, rng)
        return Example(_padded(edited, rng)[0])

    def _babble(self, clip: int, rng: np.random.Generator) -> Example:
        first = self._some_words(clip, rng)[0]
        return Example(_padded(self._splicer.babble(first, int(rng.integers(3, 30)), rng), rng)[0])

    def _no_speech(self, clip: int, rng: np.random.Generator) -> Example:
        """A room alone, which the encoder gets as loud as any other take."""
        start, end = self._bank.clips["start"][clip], self._bank.clips["end"][clip]
        states = self._bank.frame_states[start:end, 0]
        quiet = start + np.flatnonzero(states == self._bank.phones * STATES)
        if len(quiet) < 40 or rng.random() < 0.6:
            quiet = np.full(rng.integers(40, 300), BLANK_FRAME)
        return Example(quiet)

    def _some_words(self, clip: int, rng: np.random.Generator) -> range:
        words = self._bank.segments_of(clip)["word"]
        count = min(rng.integers(3, _LONGEST_PHRASE_WORDS + 1), words[-1] + 1)
        first = rng.integers(words[-1] + 2 - count)
        return range(
            *self._bank.first_segment[clip] + np.searchsorted(words, [first, first + count])
        )

    def _span(self, clip: int, segments: range, rng: np.random.Generator) -> tuple[int, int]:
        """The segments' frames, with some of any pause on either side."""
        bank, first, last = self._bank, segments[0], segments[-1]
        edges = bank.segments["edges"]
        opens, closes = first == bank.first_segment[clip], last + 1 == bank.first_segment[clip + 1]
        earliest = bank.clips["start"][clip] if opens else edges[first - 1, -1]
        latest = bank.clips["end"][clip] if closes else edges[last + 1, 0]
        before, after = rng.integers(3, 40, size=2)
        return max(earliest, edges[first, 0] - before), min(latest, edges[last, -1] + after)

    def _cut_out(self, clip: int, segments: range, rng: np.random.Generator) -> Example:
        start, end = self._span(clip, segments, rng)
        frames, lead = _padded(np.arange(start, end), rng)
        prompt = self._bank.segments[segments.start : segments.stop].copy()
        prompt["edges"] += lead - start
        return Example(frames, prompt)

    def _swap_prompt(self, example: Example, rng: np.random.Generator) -> Example:
        if example.prompt is None:
            return example
        prompt = example.prompt.copy()
        sure = (prompt["said"] == prompt["maybe"]) & (prompt["said"] != UNKNOWN)
        for segment in np.flatnonzero(sure & (rng.random(len(prompt)) < 0.06 + 0.5 / len(prompt))):
            said = prompt["said"][segment]
            expected = rng.choice(len(self._swaps), p=self._swaps[said])
            prompt["expected"][segment] = expected
            prompt["rating"][segment] = np.nan if self._habits[expected, said] else 0
        return Example(example.frames, prompt, swapped=True)


def _padded(frames: FrameList, rng: np.random.Generator) -> tuple[FrameList, int]:
    lead, tail = rng.integers(0, 30, size=2) + 2
    return np.pad(frames, (lead, tail), constant_values=BLANK_FRAME), int(lead)
