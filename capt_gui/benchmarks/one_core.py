"""Time a system over clips in a fresh process on one core, with and without its start-up."""

import os
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from multiprocessing import get_context

from threadpoolctl import threadpool_limits

from capt_gui.audio import Samples

Take = tuple[Samples, str]
System = Callable[[Samples, str], object]


@dataclass(frozen=True)
class Timing:
    warm_seconds: float
    """For every take but the first, which pays for whatever loads on first use."""
    whole_seconds: float


def time_on_one_core(start: Callable[[], System], takes: Sequence[Take]) -> Timing:
    """`start` must be picklable."""
    started = time.perf_counter()
    with ProcessPoolExecutor(1, get_context("spawn"), initializer=_keep_to_one_core) as process:
        warm = process.submit(_run, start, takes).result()
        return Timing(warm, time.perf_counter() - started)


def _keep_to_one_core() -> None:
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})


def _run(start: Callable[[], System], takes: Sequence[Take]) -> float:
    system = start()
    with threadpool_limits(1):
        system(*takes[0])
        started = time.perf_counter()
        for take in takes[1:]:
            system(*take)
        return time.perf_counter() - started
