"""The Rhyme Test in poor rooms and over poor channels."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

import numpy as np

from capt_gui.audio import Samples, mixing
from capt_gui.benchmarks import degradations
from capt_gui.benchmarks.bench import Bench, Corpus, shuffled
from capt_gui.benchmarks.report import Cell, Report, Share, Table
from capt_gui.benchmarks.rhyme import rhyme_figures, run_rhyme_test
from capt_gui.metrics.rates import Rate
from capt_gui.training.corpora.records import Utterance

_Condition = Callable[[Samples, np.random.Generator], Samples]

_OTHER_VOICES = 3
_CLEAN = "clean"
_CONDITIONS: dict[str, _Condition] = {
    _CLEAN: lambda s, r: s,
    "noise at 15 dB": lambda s, r: mixing.mixed(s, mixing.noise(len(s), mixing.PINK, r), 15),
    "reverberation": lambda s, r: degradations.reverberant(s, 0.5, 3, r),
    "telephone band": lambda s, r: degradations.telephone(s),
    "MP3 at 32 kbit/s": lambda s, r: degradations.through_codec(s, "mp3", 32_000),
    "Opus at 32 kbit/s": lambda s, r: degradations.through_codec(s, "opus", 32_000),
}
_SHOWN = ("caught", "accused", "doubted", "right words refused")


def measure(bench: Bench) -> Report:
    conditions = dict(_CONDITIONS)
    unlimited = replace(bench, limit=None)
    if talkers := unlimited.clips(Corpus.LIBRISPEECH) or unlimited.clips(Corpus.SPEECHOCEAN):
        conditions["other voices at 10 dB"] = partial(_among_voices, talkers)
    table: Table = {}
    for name, condition in conditions.items():
        sound_of = partial(_degraded, bench, name, condition)
        (trials,) = run_rhyme_test(bench, [bench.product], f"Rhyme Test, {name}", sound_of)
        figures = rhyme_figures(trials)
        table[name] = {column: figures[column] for column in _SHOWN}
        for column in ("caught", "accused"):
            table[name][f"change in {column}"] = _change(table[_CLEAN][column], figures[column])
    return {"rooms and microphones": table}


def _degraded(bench: Bench, name: str, condition: _Condition, clip: Utterance) -> Samples:
    return condition(clip.samples(), bench.random(name, clip.audio.name))


def _among_voices(
    talkers: Sequence[Utterance], samples: Samples, random: np.random.Generator
) -> Samples:
    voices = [clip.samples() for clip in islice(shuffled(talkers, random), _OTHER_VOICES)]
    return mixing.mixed(samples, mixing.babble(voices, len(samples), random), 10)


def _change(clean: Cell, degraded: Cell) -> Share | None:
    before, after = (cell.share if isinstance(cell, Rate) else None for cell in (clean, degraded))
    return None if before is None or after is None else Share(after - before)
