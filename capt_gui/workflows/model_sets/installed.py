"""Describe, import, export and remove model sets: what the admin's view and `capt` both call."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from capt_gui.classroom.store import Store
from capt_gui.errors import CaptError
from capt_gui.files import written_whole
from capt_gui.modelset import library
from capt_gui.modelset.archive import read_files, write_zip
from capt_gui.modelset.checks import check_model_set
from capt_gui.modelset.description import Description, describe
from capt_gui.modelset.file_checks import check_files
from capt_gui.modelset.folder import (
    MANIFEST,
    ModelSet,
    ModelSetError,
    holders,
    parse_manifest,
    read_manifest,
    read_model_set,
)
from capt_gui.modelset.manifest import Manifest
from capt_gui.workflows.model_sets.choice import forget_set

_LONGEST_CAUSE = 400


@dataclass(frozen=True)
class InstalledSet:
    name: str
    active: bool
    shipped: bool
    manifest: Manifest | None
    """None if it is damaged, or needs a newer program."""


@dataclass(frozen=True)
class Imported:
    name: str
    """In the library. Where the set's own name is another set's, a number is added."""
    own_name: str
    already_installed: bool
    """The same set is there under `name`, so importing changes nothing."""
    description: Description


def list_sets() -> list[InstalledSet]:
    active = library.active_name()
    return [
        InstalledSet(name, name == active, library.is_shipped(name), _manifest(folder))
        for name, folder in sorted(library.installed_sets().items())
    ]


def describe_set(name: str) -> Description:
    model_set = read_model_set(library.installed_folder(name))
    return describe(model_set, None if name == library.active_name() else _active_set())


def inspect_set(name_or_path: str) -> Description:
    """An installed set by its name, or else a zip or folder, which is checked first."""
    if name_or_path not in library.installed_sets() and os.path.lexists(name_or_path):
        return preview_set(Path(name_or_path)).description
    return describe_set(name_or_path)


def preview_set(source: Path, name: str | None = None) -> Imported:
    """Checks a zip or folder whole, and says what `import_set` would do."""
    with _examined(source, name) as (imported, _):
        return imported


def import_set(source: Path, name: str | None = None) -> Imported:
    """Installs all of the set or none of it. It replaces no set, and does not activate it."""
    with _examined(source, name) as (imported, folder):
        if not imported.already_installed:
            library.install(folder, imported.name)
        return imported


def export_set(name: str, target: Path, *, overwrite: bool = False) -> None:
    """Files that the set borrows go in too, so the zip needs no other set."""
    folder = library.installed_folder(name)
    manifest = read_model_set(folder).manifest
    if target.exists() and not overwrite:
        raise CaptError(f"{target} already exists. Choose another file name.")
    changes: dict[str, object] = {"name": name}
    sources = dict.fromkeys(manifest.files, folder)
    if manifest.base:
        changes |= {
            "files": manifest.all_files,
            "base": {"name": manifest.base.name, "files": {}},
        }
        sources |= {file: holders(file, digest)[0] for file, digest in manifest.base.files.items()}
    with written_whole(target) as draft, draft.open("wb") as out:
        files = {file: (source / file).read_bytes() for file, source in sources.items()}
        write_zip(out, {MANIFEST: _restated((folder / MANIFEST).read_bytes(), changes)} | files)


def remove_set(store: Store, name: str) -> str:
    """Attempts keep their results, and whoever used it falls back. Gives the active set's name."""
    folder = library.installed_folder(name)
    if library.is_shipped(name):
        raise ModelSetError(f'"{name}" comes with the program, and cannot be removed.')
    for other in list_sets():
        borrowed = other.manifest.borrowed_files if other.manifest else {}
        for file, digest in borrowed.items():
            if other.name != name and holders(file, digest) == [folder]:
                raise ModelSetError(
                    f'"{other.name}" uses the {file} of "{name}". Remove "{other.name}" first; to '
                    "keep it, export it beforehand and import it afterwards."
                )
    forget_set(store, name)
    library.uninstall(name)
    return library.active_name()


@contextmanager
def _examined(source: Path, name: str | None) -> Iterator[tuple[Imported, Path]]:
    # The decoder is slow to load, and only an import needs it.
    from capt_gui.workflows.model_sets.trial import trial_decode

    with _refusing(source):
        files = read_files(source)
        manifest = parse_manifest(files[MANIFEST], source)
        library.check_name(manifest.name if name is None else name)
        check_files(files)
    twin = _twin(manifest, name)
    chosen = twin or (library.free_name(name) if name else library.next_free_name(manifest.name))
    files[MANIFEST] = _restated(files[MANIFEST], {"name": chosen})
    with library.staged(files) as folder:
        with _refusing(source, folder):
            model_set = read_model_set(folder)
            check_model_set(model_set)
            trial_decode(model_set)
        description = describe(model_set, _active_set())
        yield Imported(chosen, manifest.name, twin is not None, description), folder


@contextmanager
def _refusing(source: Path, copy: Path | None = None) -> Iterator[None]:
    try:
        yield
    except Exception as error:  # a stranger's files can make a reader fail in any way
        cause = str(error) if isinstance(error, CaptError) else f"it is damaged ({error})"
        cause = cause.replace(str(copy or source), source.name)
        one_line = "".join(c if c.isprintable() else "?" for c in " ".join(cause.split()))
        message = f"Can't import {source}: {one_line[:_LONGEST_CAUSE].rstrip('.')}."
        raise ModelSetError(message) from error


def _twin(manifest: Manifest, name: str | None) -> str | None:
    """The same set, under the name asked for or the one that an earlier import gave it."""
    for other, folder in sorted(library.installed_sets().items()):
        numbered = name is None and other.rpartition("-")[0] == manifest.name
        if other == (name or manifest.name) or numbered:
            with suppress(CaptError):
                found = read_model_set(folder).manifest
                same_files = found.all_files == manifest.all_files
                if same_files and found.version == manifest.version:
                    return other
    return None


def _restated(manifest: bytes, changes: dict[str, object]) -> bytes:
    """Edited as JSON, so that a set in an older format stays in it."""
    return json.dumps(json.loads(manifest) | changes, indent=1).encode() + b"\n"


def _manifest(folder: Path) -> Manifest | None:
    with suppress(ModelSetError):
        return read_manifest(folder)
    return None


def _active_set() -> ModelSet | None:
    """A damaged active set must not stand in the way of the one that replaces it."""
    with suppress(CaptError):
        return read_model_set(library.locate_set(None))
    return None
