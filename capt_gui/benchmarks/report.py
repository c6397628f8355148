"""Figures as named tables, and their two written forms."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from capt_gui.metrics.rates import Rate

Item = TypeVar("Item")


class Share(float):
    """A fraction with no counts of its own, shown as a percentage."""


Cell = Rate | float | int | None
Row = dict[str, Cell]
Table = dict[str, Row]
Report = dict[str, Table]


def rows_by(
    items: Iterable[Item], name: Callable[[Item], str], row: Callable[[list[Item]], Row]
) -> Table:
    """One row for each name that the items have, in order of name."""
    groups = defaultdict(list)
    for item in items:
        groups[name(item)].append(item)
    return {key: row(groups[key]) for key in sorted(groups)}


def columns_of(table: Table) -> list[str]:
    return list(dict.fromkeys(column for row in table.values() for column in row))


def transposed(table: Table) -> Table:
    return {c: {name: row.get(c) for name, row in table.items()} for c in columns_of(table)}


def cell_text(cell: Cell) -> str:
    if isinstance(cell, Rate):
        return "-" if cell.share is None else f"{cell.share:.1%} ({cell.count}/{cell.total})"
    if cell is None:
        return "-"
    if isinstance(cell, Share):
        return f"{cell:.1%}"
    if isinstance(cell, int):
        return str(cell)
    return f"{cell:.3f}" if abs(cell) < 10 else f"{cell:.1f}"


def as_json(value: Any) -> Any:
    """A report, or any part of one, as plain values."""
    if isinstance(value, dict):
        return {key: as_json(inner) for key, inner in value.items()}
    if isinstance(value, Rate):
        return {"share": value.share, "count": value.count, "total": value.total}
    return value
