"""How long a learner waits, and how that compares with pocketsphinx."""

import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from importlib.util import find_spec
from itertools import islice

import numpy as np

from capt_gui.audio import SAMPLE_RATE
from capt_gui.benchmarks.bench import Bench, Corpus, Opener, shuffled
from capt_gui.benchmarks.commands_timer import time_capt
from capt_gui.benchmarks.one_core import System, Take, time_on_one_core
from capt_gui.benchmarks.peers.sphinx import SphinxAligner, start_plain_alignment
from capt_gui.benchmarks.report import Report, Row, Table
from capt_gui.errors import CaptError
from capt_gui.training.corpora.records import Utterance

_TAKES = 200
_SHORTEST, _LONGEST = 2.5, 3.5
_COLD_RUNS = 3


def measure(bench: Bench) -> Report:
    clips = replace(bench, limit=None).clips(Corpus.SPEECHOCEAN)
    sounds = ((clip, clip.samples()) for clip in shuffled(clips, bench.random("speed")))
    near_three_seconds = (s for s in sounds if _SHORTEST <= len(s[1]) / SAMPLE_RATE <= _LONGEST)
    chosen = list(islice(near_three_seconds, max(bench.limit or _TAKES, 2)))
    if len(chosen) < 2:
        raise CaptError("Timing needs at least two clips of about three seconds.")
    takes = [(samples, clip.text) for clip, samples in chosen]
    return {
        "verdict after a 3 s take, warm": _latency(bench, takes),
        "one core": _one_core(bench, takes),
        "capt assess, cold": {"one clip": _cold(bench, chosen[0][0])},
    }


def _latency(bench: Bench, takes: Sequence[Take]) -> Table:
    product = bench.open_product(bench.model_sets[0], threads=0)
    product.assess(*takes[0])
    marks = []
    for samples, text in bench.track(takes, "Latency", len(takes)):
        started = time.perf_counter()
        take = product.listen(samples)
        heard = time.perf_counter()
        product.assess(take, text)
        marks.append((started, heard, time.perf_counter()))
    starts, middles, ends = 1000 * np.array(marks).T
    stages = {"whole": ends - starts, "front end": middles - starts, "decoder": ends - middles}
    return {
        name: {
            "median ms": float(np.median(times)),
            "95th percentile ms": float(np.percentile(times, 95)),
            "takes": len(takes),
        }
        for name, times in stages.items()
    }


def _one_core(bench: Bench, takes: Sequence[Take]) -> Table:
    systems = {"capt": partial(_start_product, bench.open_product, bench.model_sets[0])}
    if find_spec("pocketsphinx"):
        aligner = SphinxAligner()
        takes = [take for take in takes if aligner.knows(take[1])] or takes
        systems["pocketsphinx alignment"] = partial(start_plain_alignment)
    seconds = [len(samples) / SAMPLE_RATE for samples, _ in takes]
    timings = {
        name: time_on_one_core(start, takes)
        for name, start in bench.track(systems.items(), "One core", len(systems))
    }
    ours = timings["capt"]
    return {
        name: {
            "ms per second of audio": 1000 * timing.warm_seconds / (sum(seconds[1:]) or np.inf),
            "with start-up": 1000 * timing.whole_seconds / sum(seconds),
            "ratio to capt": timing.warm_seconds / ours.warm_seconds,
            "ratio with start-up": timing.whole_seconds / ours.whole_seconds,
            "seconds of audio": sum(seconds),
        }
        for name, timing in timings.items()
    }


def _start_product(open_product: Opener, model_set: str | None) -> System:
    return open_product(model_set, threads=1).assess


def _cold(bench: Bench, clip: Utterance) -> Row:
    command = ["assess", str(clip.audio), "--text", clip.text, "--json"]
    if model_set := bench.model_sets[0]:
        command += ["--model-set", model_set]
    runs = [time_capt(command) for _ in bench.track(range(_COLD_RUNS), "Cold starts", _COLD_RUNS)]
    return {
        "median seconds": float(np.median([run.seconds for run in runs])),
        "peak MB": max((run.megabytes for run in runs if run.megabytes), default=None),
    }
