"""Adding learners and their classes from a spreadsheet."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from uuid import UUID

from capt_gui.classroom.names import name_key, short_id, tidy_name
from capt_gui.classroom.records import Learner
from capt_gui.classroom.store import Store
from capt_gui.errors import CaptError
from capt_gui.phonetics.prompt import Accent
from capt_gui.tables.reader import TableRow, read_table
from capt_gui.workflows.desk.pairing import Namesakes, Wish, sure_pairs

MOST_ROWS = 10_000

_FIRST_NAME = ("first name", "given name", "given names", "forename")
_PEOPLE = ("learner", "student", "pupil")
_ALIASES = {
    "name": (
        *("full name", "names"),
        *(person + ending for person in _PEOPLE for ending in ("", "s", " name", "'s name")),
        *_FIRST_NAME,
    ),
    "first_name": _FIRST_NAME,
    "last_name": ("surname", "family name"),
    "class": ("class name", "group", "form"),
    "first_language": ("L1", "native language", "home language", "mother tongue", "language"),
    "accent": ("target accent",),
}
_ACCENTS = {"us": Accent.AMERICAN, "uk": Accent.BRITISH} | {each.value: each for each in Accent}
_PROBLEMS_SHOWN = 10


@dataclass(frozen=True)
class RosterResult:
    added: list[Learner]
    known: list[Learner]
    """They were here already, and now have the roster's class, language and accent."""
    namesakes: list[Learner]
    """Those added who share a name with another learner. If they are one person, merge them."""


@dataclass(frozen=True)
class _Entry:
    line: int
    name: str
    class_name: str
    choices: dict[str, Any]


def import_roster(store: Store, path: Path, class_id: UUID | None = None) -> RosterResult:
    """Whole or not at all. `class_id` is for rows that name no class.

    Each row is one person: a learner of that name in that class or in none, or else a new one.
    A roster is refused if pairing its rows with namesakes would take a guess.
    """
    entries = _read(path)
    with store.transaction():
        given = store.classes.get(class_id).id if class_id else None
        names = dict.fromkeys(entry.class_name for entry in entries if entry.class_name)
        classes = {name: store.classes.find_or_add(name).id for name in names}
        rows = [
            (entry, Wish(classes.get(entry.class_name, given), tuple(entry.choices.items())))
            for entry in entries
        ]
        matched = _match(store, path, rows)
        added, known = [], []
        for entry, wish in rows:
            if (learner := matched.get(entry.line)) is None:
                added.append(learner := store.learners.add(entry.name, **entry.choices))
            else:
                if wish.differs_from(learner):
                    learner = store.learners.update(learner.id, **entry.choices)
                known.append(learner)
            if wish.class_id and wish.class_id not in _classes_of(store, learner):
                store.classes.join(wish.class_id, learner.id)
        counts = Counter(name_key(learner.name) for learner in store.learners.all())
    return RosterResult(added, known, [each for each in added if counts[name_key(each.name)] > 1])


def _match(store: Store, path: Path, rows: list[tuple[_Entry, Wish]]) -> dict[int, Learner]:
    """Rows' learners, by line."""
    here: dict[str, Namesakes] = defaultdict(dict)
    for learner in store.learners.all():
        here[name_key(learner.name)][learner] = _classes_of(store, learner)
    listed: dict[str, dict[int, Wish]] = defaultdict(dict)
    for entry, wish in rows:
        listed[name_key(entry.name)][entry.line] = wish
    matched, problems = {}, []
    for name, wishes in listed.items():
        if (pairs := sure_pairs(wishes, here[name])) is not None:
            matched.update(pairs)
            continue
        learners = ", ".join(f"{each.name} ({short_id(each)})" for each in here[name])
        problems.append(
            f"Row {min(wishes)}: Namesakes can't be told apart, so it is not clear which row is "
            f"for {learners}. Put each in their class, or make the names differ."
        )
    _refuse_if_any(path, problems)
    return matched


def _classes_of(store: Store, learner: Learner) -> set[UUID]:
    return {each.id for each in store.classes.of_learner(learner.id)}


def _read(path: Path) -> list[_Entry]:
    name, *others = _ALIASES
    rows = read_table(path, (name,), others, aliases=_ALIASES, bare_list=True).rows
    if not 0 < len(rows) <= MOST_ROWS:
        raise CaptError(f"{path} has {len(rows):,} learners. A roster has 1 to {MOST_ROWS:,}.")
    entries, problems = [], []
    for row in rows:
        try:
            entries.append(_entry(row))
        except CaptError as error:
            problems.append(f"Row {row.line}: {error}")
    _refuse_if_any(path, problems)
    return entries


def _refuse_if_any(path: Path, problems: list[str]) -> None:
    if problems:
        more = len(problems) - _PROBLEMS_SHOWN
        shown = problems[:_PROBLEMS_SHOWN] + [f"And {more} more."] * (more > 0)
        raise CaptError("\n".join([f"Nobody was added from {path}.", *shown]))


def _entry(row: TableRow) -> _Entry:
    if row.problem:
        raise CaptError(row.problem)
    cells = defaultdict(str, row.cells)
    choices: dict[str, Any] = {}
    if language := cells["first_language"]:
        choices["first_language"] = name_key(language)
    if accent := cells["accent"]:
        if name_key(accent) not in _ACCENTS:
            raise CaptError(f'"{accent}" is not an accent. Write American, British or either.')
        choices["accent"] = _ACCENTS[name_key(accent)]
    full_name = tidy_name(
        _full_name(cells["name"], cells["first_name"], cells["last_name"]), "learner"
    )
    if not any(map(str.isalnum, full_name)):
        raise CaptError(f'"{full_name}" is not a name.')
    return _Entry(
        row.line, full_name, cells["class"] and tidy_name(cells["class"], "class"), choices
    )


def _full_name(name: str, first: str, last: str) -> str:
    """The column taken for the name may hold all of it, only the first name, or a number."""
    parts = [name_key(part) for part in (first, last) if part]
    if first:
        is_whole = name != first and all(part in name_key(name) for part in parts)
    else:
        is_whole = " " in name and f" {name_key(last)} " in f" {name_key(name)} "
    return name if is_whole else f"{first or name} {last}"
