"""The model sets on this machine, and which of them is active."""

import os
import shutil
import tempfile
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from pydantic import ValidationError

from capt_gui.files import PRIVATE_FOLDER
from capt_gui.modelset.archive import is_portable
from capt_gui.modelset.folder import MANIFEST, ModelSetError
from capt_gui.modelset.places import user_sets_directory
from capt_gui.modelset.tuning import Record
from capt_gui.paths import MODELS, data_directory

DEFAULT_SET = "english"
_CHOICE = "choice.json"
_SCRATCH = ".scratch"
_ABANDONED_SECONDS = 3600


class Choice(Record):
    active: str = DEFAULT_SET
    earlier: dict[str, str | None] = {}
    """For everyone, and for each class or learner: the choice before the last, to roll back to."""


def installed_sets() -> dict[str, Path]:
    """Folders by name. A user's set can't take the name of a shipped one."""
    return {
        manifest.parent.name: manifest.parent
        for directory in (user_sets_directory(), MODELS)
        for manifest in sorted(directory.glob(f"*/{MANIFEST}"))
    }


def is_shipped(name: str) -> bool:
    return installed_sets().get(name) == MODELS / name


def installed_folder(name: str) -> Path:
    installed = installed_sets()
    if name not in installed:
        known = ", ".join(sorted(installed)) or "none"
        raise ModelSetError(f'There is no model set "{name}". Installed: {known}.')
    return installed[name]


def locate_set(name_or_folder: str | None) -> Path:
    """None is the active set."""
    name = active_name() if name_or_folder is None else name_or_folder
    if name and name not in installed_sets() and os.path.isfile(Path(name, MANIFEST)):  # noqa: PTH113
        return Path(name)
    return installed_folder(name)


def active_name() -> str:
    name = read_choice().active
    return name if name in installed_sets() else DEFAULT_SET


def read_choice() -> Choice:
    """A damaged file must not keep anyone from practising, so it counts as no choice."""
    try:
        return Choice.model_validate_json((user_sets_directory() / _CHOICE).read_bytes())
    except (OSError, ValidationError):
        return Choice()


def write_choice(choice: Choice) -> None:
    with staged({_CHOICE: choice.model_dump_json(indent=1).encode()}) as folder:
        (folder / _CHOICE).replace(user_sets_directory() / _CHOICE)


def check_name(name: str) -> None:
    if not is_portable(name):
        raise ModelSetError(
            f'"{name[:80]}" cannot be the name of a model set. Use up to 64 letters, digits, '
            "spaces, dots and dashes, starting with a letter or digit."
        )


def free_name(name: str) -> str:
    """The name itself, if a new set may take it."""
    check_name(name)
    if name.casefold() in _taken():
        raise ModelSetError(f'There is already a model set "{name}". Choose another name.')
    return name


def next_free_name(name: str) -> str:
    """`school` if it is free, or else `school-2`, `school-3` and so on."""
    taken = _taken()
    if name.casefold() not in taken:
        return name
    return next(new for n in count(2) if (new := f"{name[:58]}-{n}").casefold() not in taken)


@contextmanager
def staged(files: Mapping[str, bytes]) -> Iterator[Path]:
    """A hidden folder of these files, one rename away from the library."""
    with _scratch() as scratch:
        for name, content in files.items():
            path = scratch / "set" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
        yield scratch / "set"


def install(staged_folder: Path, name: str) -> None:
    """One rename, which no system lets land on a folder that holds anything."""
    staged_folder.rename(user_sets_directory() / free_name(name))


def uninstall(name: str) -> None:
    with _scratch() as scratch:
        (user_sets_directory() / name).rename(scratch / "set")


def _taken() -> set[str]:
    """In one case, as Windows and macOS compare names."""
    paths = (*MODELS.glob("*"), *user_sets_directory().glob("*"))
    return {_CHOICE, *(path.name.casefold() for path in paths)}


@contextmanager
def _scratch() -> Iterator[Path]:
    root = user_sets_directory() / _SCRATCH
    try:
        data_directory().mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
        root.mkdir(parents=True, exist_ok=True)
        _clear_abandoned(root)
        with tempfile.TemporaryDirectory(dir=root, ignore_cleanup_errors=True) as folder:
            yield Path(folder)
    except OSError as error:
        raise ModelSetError(f"Can't write to {root.parent}: {error.strerror}.") from error


def _clear_abandoned(root: Path) -> None:
    """What a killed process left. A newer folder may belong to one that is still at work."""
    for folder in root.iterdir():
        with suppress(FileNotFoundError):
            if time.time() - folder.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(folder, ignore_errors=True)
