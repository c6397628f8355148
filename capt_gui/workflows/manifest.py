"""A manifest: a table of recordings and their prompts."""

import os
from dataclasses import dataclass
from pathlib import Path

from capt_gui.errors import CaptError
from capt_gui.tables.reader import TableRow, read_table


@dataclass(frozen=True)
class ManifestRow:
    audio: str
    """As the manifest gives it."""
    path: Path
    text: str
    learner: str | None = None
    phones: str | None = None
    contrast: str | None = None
    line: int | None = None
    """None for a recording named outside any manifest."""
    problem: str | None = None
    """Why the row can't be assessed."""


def read_manifest(path: Path, *, needs_learner: bool = False) -> list[ManifestRow]:
    """Every row, bad ones included; only a file that is unusable as a whole raises."""
    table = read_table(path, ("audio", "text"), ("learner", "phones", "contrast"))
    if needs_learner and "learner" not in table.columns:
        raise CaptError(f"{path} has no column named learner, which says whose attempt each is.")
    if not table.rows:
        raise CaptError(f"{path} has no rows under its header.")
    required = ("audio", "text", "learner") if needs_learner else ("audio", "text")
    return [_manifest_row(row, path.parent, required) for row in table.rows]


def _manifest_row(row: TableRow, folder: Path, required: tuple[str, ...]) -> ManifestRow:
    cells = row.cells
    empty = [f"The {name} cell is empty." for name in required if not cells[name]]
    return ManifestRow(
        audio=cells["audio"],
        path=_locate(cells["audio"], folder),
        text=cells["text"],
        learner=cells.get("learner") or None,
        phones=cells.get("phones") or None,
        contrast=cells.get("contrast") or None,
        line=row.line,
        problem=row.problem or " ".join(empty) or None,
    )


def _locate(audio: str, folder: Path) -> Path:
    # A manifest written on Windows has backslashes between folders.
    if "\\" in audio and not os.path.lexists(folder / audio):
        audio = audio.replace("\\", "/")
    return folder / audio
