"""The benchmark's tables on standard output, and its progress on standard error."""

import sys
from collections.abc import Iterable, Iterator
from typing import Any

from rich import box
from rich.console import Console
from rich.progress import track
from rich.table import Column, Table

from capt_gui.benchmarks.report import Report, cell_text, columns_of

_UNWRAPPED = 240
_LOG_LINES = 4


def print_report(part: str, report: Report) -> None:
    console = Console(markup=False, highlight=False)
    if not console.is_terminal:
        console.width = _UNWRAPPED
    for title, rows in report.items():
        names = columns_of(rows)
        columns = [Column(name, justify="right", overflow="fold") for name in names]
        table = Table(Column(overflow="fold"), *columns, box=box.SIMPLE_HEAD, show_edge=False)
        for name, row in rows.items():
            table.add_row(name, *(cell_text(row.get(column)) for column in names))
        console.print(f"{part}: {title}", style="bold")
        console.print(table if rows else "Nothing to count.")
        console.print()


def show_progress(results: Iterable[Any], label: str, total: int) -> Iterator[Any]:
    """A bar on a terminal, and a few plain lines in a log."""
    if sys.stderr.isatty():
        yield from track(results, label, total, console=Console(stderr=True), transient=True)
        return
    for done, result in enumerate(results, 1):
        yield result
        if done * _LOG_LINES // total > (done - 1) * _LOG_LINES // total:
            print(f"{label}: {done}/{total}", file=sys.stderr, flush=True)
