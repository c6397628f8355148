"""Whether the libraries that the program needs will load."""

import ctypes
import importlib
import os
import re
import sys
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

from capt_gui.workflows.doctor.findings import Area, Finding, State

REINSTALL = "Install the program again. The learners' data is kept apart, and stays."

_MODULES = ("onnxruntime", "av", "numba", "scipy")
# No take needs these, and loading them stops every thread: onnx alone for half a second.
_STALLING_MODULES = ("onnx", "sklearn", "hmmlearn")
_IRREGULAR_PACKAGES = {
    "libglib-2.0.so.0": "libglib2.0-0",
    "libgthread-2.0.so.0": "libglib2.0-0",
}


def check_libraries(*, in_window: bool = False) -> list[Finding]:
    """A window only looks for those whose loading would stall it."""
    sought = _STALLING_MODULES if in_window else ()
    faults = [*_module_faults(sought), *_window_faults()]
    well = f"The program's libraries {'are all there' if sought else 'all load'}."
    return faults or [Finding(Area.LIBRARIES, State.OK, well)]


def missing_library_message(loader_error: str) -> str:
    """Turn the dynamic loader's complaint into the package to install."""
    found = re.search(r"(lib[\w.+-]+?)\.so\.(\d+): cannot open", loader_error)
    if found is None:
        return f"The window can't open because Qt won't load: {loader_error}"
    name, version = found.groups()
    library = f"{name}.so.{version}"
    regular_package = f"{name.lower()}{'-' if name[-1].isdigit() else ''}{version}"
    return (
        f"The window needs the system library {library}. On Debian and Ubuntu: "
        f"sudo apt install {_IRREGULAR_PACKAGES.get(library, regular_package)}"
    )


def _module_faults(only_sought: tuple[str, ...]) -> Iterator[Finding]:
    for name in (*_MODULES, *_STALLING_MODULES):
        try:
            if not (name in only_sought and find_spec(name)):
                importlib.import_module(name)
        except Exception as error:  # a broken installation fails in any way
            yield Finding(Area.LIBRARIES, State.FAULT, f"{name} won't load: {error}.", REINSTALL)


def _window_faults() -> Iterator[Finding]:
    """On Linux, Qt leans on the system's libraries. The loader names the first that is missing."""
    qt = find_spec("PySide6")
    if qt is None or qt.origin is None:
        yield Finding(Area.LIBRARIES, State.FAULT, "PySide6 is not installed.", REINSTALL)
    elif sys.platform == "linux":
        # Those that the wheel brings. A distribution's own Qt comes with all that it needs.
        bundled = Path(qt.origin).parent / "Qt"
        files = [*bundled.glob("lib/libQt6Widgets.so.6")]
        if "WAYLAND_DISPLAY" not in os.environ:
            files += bundled.glob("plugins/platforms/libqxcb.so")
        try:
            for file in files:
                ctypes.CDLL(str(file))
        except OSError as error:
            yield Finding(Area.LIBRARIES, State.FAULT, missing_library_message(str(error)))
