"""CSV and TSV files as people and their spreadsheets save them."""

import csv
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from capt_gui.errors import CaptError

_SEPARATORS = "\t,;|"
_LINES_SEARCHED_FOR_HEADER = 50
_SAVE_AS = 'Save it from the spreadsheet as "CSV UTF-8".'


@dataclass(frozen=True)
class TableRow:
    line: int
    """Where the row starts in the file, from 1."""
    cells: Mapping[str, str]
    """By lower-case column name, without the space around them."""
    problem: str | None = None
    """Why the cells can't be trusted."""


@dataclass(frozen=True)
class Table:
    columns: tuple[str, ...]
    rows: tuple[TableRow, ...]


def read_table(path: Path, required: Sequence[str], optional: Sequence[str] = ()) -> Table:
    """The rows under the first line that names every required column. Other columns are ignored."""
    lines = _read_lines(path)
    start, separator, header = _find_header(path, lines, required)
    columns = tuple(name for name in (*required, *optional) if name in header)
    for name in columns:
        if header.count(name) > 1:
            raise CaptError(f'{path}, line {start + 1}: two columns are named "{name}".')
    # Spreadsheets pad the header with empty cells when a row runs over.
    width = max(place for place, name in enumerate(header, 1) if name)
    rows = []
    for line, cells in _records(lines, start + 1, separator):
        if not any(cells) or _names(cells[:width]) == header[:width]:
            continue
        problem = None
        if any(cells[width:]):
            problem = (
                f"The row has more cells than the header has columns. If a cell holds "
                f"{separator!r}, put it in double quotes; if it is a column, give it a name."
            )
        by_name = dict(zip(header, cells, strict=False))
        rows.append(TableRow(line, {name: by_name.get(name, "") for name in columns}, problem))
    return Table(columns, tuple(rows))


def _read_lines(path: Path) -> list[str]:
    try:
        text = path.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise CaptError(f"{path} is not a UTF-8 text file. {_SAVE_AS}") from None
    except OSError as error:
        raise CaptError(f"Can't read {path}: {(error.strerror or str(error)).lower()}.") from None
    if not text.strip():
        raise CaptError(f"{path} is empty.")
    return [line + "\n" for line in text.split("\n")]


def _find_header(
    path: Path, lines: list[str], required: Sequence[str]
) -> tuple[int, str, list[str]]:
    fewest_missing = list(required)
    for index, line in enumerate(lines[:_LINES_SEARCHED_FOR_HEADER]):
        for separator in _SEPARATORS:
            header = _names(next(_records([line], 0, separator))[1])
            missing = [name for name in required if name not in header]
            if not missing:
                return index, separator, header
            fewest_missing = min(fewest_missing, missing, key=len)
    raise CaptError(
        f"{path} has no column named {' or '.join(fewest_missing)}. It needs a header row with "
        f"the columns {' and '.join(required)}, separated by commas, semicolons or tabs."
    )


def _names(cells: list[str]) -> list[str]:
    return [cell.casefold() for cell in cells]


def _records(lines: list[str], index: int, separator: str) -> Iterator[tuple[int, list[str]]]:
    """Each record's line number and cells."""
    while index < len(lines):
        rest = (lines[later] for later in range(index, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            cells, length = next(reader), reader.line_num
            # A quotation that opens in one row and closes in a later one is not one long cell.
            well_quoted = not any("\n" in cell and "\t" in cell for cell in cells)
        except csv.Error:
            well_quoted = False
        if not well_quoted:
            cells, length = [_unquoted(cell.strip()) for cell in lines[index].split(separator)], 1
        yield index + 1, [cell.strip() for cell in cells]
        index += length


def _unquoted(cell: str) -> str:
    """For a line typed by hand, whose quotation marks are mostly part of the text."""
    wrapped = len(cell) > 1 and cell[0] == cell[-1] == '"' and '"' not in cell[1:-1]
    return cell[1:-1] if wrapped else cell
