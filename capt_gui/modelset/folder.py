"""A model set on disk: JSON, npz and ONNX files, none of which can run code."""

import hashlib
import io
import json
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, fields
from pathlib import Path
from typing import Annotated, Any

import numpy as np
from pydantic import Field, TypeAdapter

from capt_gui.errors import CaptError
from capt_gui.modelset.error_patterns import ErrorPattern
from capt_gui.modelset.hmms import Hmms
from capt_gui.modelset.manifest import FORMAT_VERSION, SHAREABLE, Base, Manifest
from capt_gui.modelset.model_set import Acoustics, FrontEndFiles, Models, Sample
from capt_gui.modelset.places import user_sets_directory
from capt_gui.modelset.svm_arrays import pack_svms, unpack_svms
from capt_gui.modelset.tuning import Tuning
from capt_gui.paths import MODELS
from capt_gui.phonetics.language import Language
from capt_gui.zips import ZIP_ERRORS

MANIFEST = "manifest.json"

_PATTERNS = TypeAdapter(tuple[ErrorPattern, ...])
_TUNINGS = TypeAdapter[dict[str, Tuning]](Annotated[dict[str, Tuning], Field(min_length=1)])


class ModelSetError(CaptError):
    """A model set is missing or can't be used."""


@dataclass(frozen=True)
class ModelSet:
    manifest: Manifest
    models: Models
    tunings: dict[str, Tuning]
    """By name. The first is the one in use; the rest leave a part out, to measure its worth."""

    @property
    def identity(self) -> str:
        digest = _sha256(json.dumps(self.manifest.all_files, sort_keys=True).encode())
        return f"{self.manifest.name} {self.manifest.version} {digest[:12]}"

    @property
    def tuning(self) -> Tuning:
        return next(iter(self.tunings.values()))

    def as_base(self) -> Base:
        """For the manifest of a set made from this one, which then leaves out the large files."""
        shared = {
            name: digest for name, digest in self.manifest.all_files.items() if name in SHAREABLE
        }
        return Base(name=self.manifest.name, files=shared)


def read_manifest(folder: Path) -> Manifest:
    try:
        return parse_manifest((folder / MANIFEST).read_bytes(), folder)
    except OSError as error:
        raise ModelSetError(f"{folder} has no readable {MANIFEST}: {error}") from error


def parse_manifest(content: bytes, source: Path) -> Manifest:
    """`source` is the folder or archive to name in a message."""
    try:
        stated = json.loads(content)
        if stated["format_version"] > FORMAT_VERSION:
            raise ModelSetError(f"The model set in {source} needs a newer version of this program.")
        return Manifest.model_validate(stated)
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise ModelSetError(f"{source} has no readable {MANIFEST}: {error}") from error


def read_model_set(folder: Path) -> ModelSet:
    manifest = read_manifest(folder)
    try:
        files = {name: _checked(folder, name, digest) for name, digest in manifest.files.items()}
        if manifest.base:
            files |= {name: _shared(manifest.base, name, folder) for name in manifest.base.files}
        encoder = files["encoder.onnx"] if manifest.front_end == "encoder" else None
        front_end = FrontEndFiles(encoder, files.get("rater.onnx"))
        arrays = np.load(io.BytesIO(files["hmms.npz"]))
        acoustics = Acoustics(
            projection=arrays["projection"],
            scale=float(arrays["scale"]),
            hmms=Hmms(*(arrays[field.name] for field in fields(Hmms))),
            patterns=_PATTERNS.validate_json(files["patterns.json"]),
            svms=unpack_svms(dict(np.load(io.BytesIO(files["svms.npz"])))),
            sample=_unpack_sample(files["sample.npz"]) if "sample.npz" in files else None,
        )
        tunings = _TUNINGS.validate_json(files["tuning.json"])
    except (*ZIP_ERRORS, OSError, LookupError, TypeError) as error:
        raise ModelSetError(f"The model set in {folder} is damaged: {error}") from error
    models = Models(Language.load(folder / "language"), front_end, acoustics)
    return ModelSet(manifest, models, tunings)


def read_patterns(folder: Path) -> tuple[ErrorPattern, ...]:
    """Without the cost of opening the whole set."""
    try:
        return _PATTERNS.validate_json((folder / "patterns.json").read_bytes())
    except (OSError, ValueError) as error:
        raise ModelSetError(f"The model set in {folder} is damaged: {error}") from error


def write_model_set(folder: Path, model_set: ModelSet, language_folder: Path) -> None:
    """The manifest goes last, so that a set cut short fails its hashes."""
    front_end, acoustics = model_set.models.front_end, model_set.models.acoustics
    hmms = {field.name: getattr(acoustics.hmms, field.name) for field in fields(Hmms)}
    contents = {
        "encoder.onnx": front_end.encoder,
        "rater.onnx": front_end.rater,
        "hmms.npz": _npz(hmms | {"projection": acoustics.projection, "scale": acoustics.scale}),
        "svms.npz": _npz(pack_svms(acoustics.svms)),
        "patterns.json": _PATTERNS.dump_json(acoustics.patterns, indent=1, exclude_defaults=True),
        "sample.npz": _npz(vars(acoustics.sample)) if acoustics.sample else None,
        "tuning.json": _TUNINGS.dump_json(model_set.tunings, indent=1),
        **{f"language/{f.name}": f.read_bytes() for f in sorted(language_folder.iterdir())},
    }
    (folder / "language").mkdir(parents=True, exist_ok=True)
    hashes = {}
    shared = model_set.manifest.borrowed_files
    for name, content in contents.items():
        if content is not None and name not in shared:
            (folder / name).write_bytes(content)
            hashes[name] = _sha256(content)
    manifest = model_set.manifest.model_copy(
        update={"files": hashes, "format_version": FORMAT_VERSION}
    )
    stated = manifest.model_dump_json(indent=1, exclude_none=True)
    (folder / MANIFEST).write_text(stated + "\n", encoding="utf-8")


def holders(name: str, digest: str) -> list[Path]:
    """The folders that have this very file, for a set to borrow."""
    return [folder for folder, _ in _copies(name, digest)]


def _copies(name: str, digest: str) -> Iterator[tuple[Path, bytes]]:
    """In installed sets, and in what is left of the shipped sets that newer ones replaced."""
    for directory in (MODELS, user_sets_directory()):
        for path in sorted(directory.glob(f"*/{name}")):
            with suppress(OSError, ValueError):
                yield path.parent, _checked(path.parent, name, digest)


def _shared(base: Base, name: str, borrower: Path) -> bytes:
    for _, content in _copies(name, base.files[name]):
        return content
    raise ModelSetError(
        f'The model set in {borrower} needs the {name} of the set "{base.name}" that it was made '
        "from, and no installed set has that file. Import that set first."
    )


def _checked(folder: Path, name: str, digest: str) -> bytes:
    if not (folder / name).resolve().is_relative_to(folder.resolve()):
        raise ValueError(f"{name} is outside its folder")
    content = (folder / name).read_bytes()
    if _sha256(content) != digest:
        raise ValueError(f"{name} does not match its hash")
    return content


def _sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _npz(arrays: Mapping[str, Any]) -> bytes:
    buffer = io.BytesIO()
    np.savez(buffer, **arrays)
    return buffer.getvalue()


def _unpack_sample(content: bytes) -> Sample:
    arrays = np.load(io.BytesIO(content))
    return Sample(arrays["frames"], arrays["phones"])
