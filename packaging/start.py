"""Install CAPT into .venv in this checkout, then open its window or run its tests.

Needs only Python. Later runs skip the installation, and work offline.
"""

from __future__ import annotations

import argparse
import ctypes
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

CHECKOUT = Path(__file__).resolve().parent.parent
OLDEST_PYTHON = (3, 11)

# What PortAudio and the Qt wheels load from the system, and the Debian package that has it.
SYSTEM_LIBRARIES = {
    "libportaudio.so.2": "libportaudio2",
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libX11-xcb.so.1": "libx11-xcb1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-render.so.0": "libxcb-render0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-shm.so.0": "libxcb-shm0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-util.so.1": "libxcb-util1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def succeeds(*command: str | Path) -> bool:
    return subprocess.call([str(part) for part in command], cwd=CHECKOUT) == 0


def can_load(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def missing_packages() -> list[str]:
    if sys.platform != "linux":
        return []
    missing = [package for library, package in SYSTEM_LIBRARIES.items() if not can_load(library)]
    if importlib.util.find_spec("ensurepip") is None:
        missing.append("python{}.{}-venv".format(*sys.version_info))
    return missing


def agrees(question: str) -> bool:
    if not (sys.stdin and sys.stdin.isatty()):
        return False
    try:
        return input(f"{question} [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        return False


def install_packages(packages: list[str], *, assume_yes: bool) -> None:
    """Carries on when it can't: files can be assessed without most of these."""
    if not packages:
        return
    names = " ".join(packages)
    if shutil.which("apt-get") is None:
        say(f"Please install your system's equivalents of these Debian packages: {names}")
        return
    say(f"CAPT needs these system packages: {names}")
    is_root = os.geteuid() == 0
    if is_root or (shutil.which("sudo") and (assume_yes or agrees("Install them with sudo?"))):
        apt = [*([] if is_root else ["sudo"]), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get"]
        # One broken source makes the update fail, while the rest may still serve.
        succeeds(*apt, "update", "-qq")
        if succeeds(*apt, "install", "-y", "-qq", "--no-install-recommends", *packages):
            return
    say(f"They were not installed. To do it yourself: sudo apt-get install {names}")


def prepare_environment(folder: Path, extras: list[str]) -> Path:
    """Create or update the virtual environment, and return its folder of programs."""
    programs = folder / ("Scripts" if os.name == "nt" else "bin")
    stamp = folder / "capt-installed.txt"
    # A moved checkout or another Python breaks an environment, so both are in the fingerprint.
    origin = hashlib.sha256(f"{CHECKOUT}{sys.version}".encode()).hexdigest()
    wanted = {origin, hashlib.sha256((CHECKOUT / "pyproject.toml").read_bytes()).hexdigest()}
    installed = set(stamp.read_text().split()) if stamp.is_file() else set()
    if wanted | set(extras) <= installed:
        return programs

    say(f"Installing CAPT into {folder}. The first time takes a few minutes.")
    if origin not in installed:
        clear = ["--clear"] if installed else []
        if not succeeds(sys.executable, "-m", "venv", *clear, folder):
            sys.exit("Python could not create a virtual environment: see the message above.")
    target = f".[{','.join(extras)}]" if extras else "."
    if not succeeds(programs / "python", "-m", "pip", "install", "--editable", target):
        sys.exit("The installation failed: see pip's message above, then run this again.")
    kept = installed if wanted <= installed else set()
    stamp.write_text("\n".join(sorted(wanted | kept | set(extras))))
    return programs


def main(arguments: list[str]) -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("-y", "--yes", action="store_true", help="use sudo without asking")
    parser.add_argument(
        "action",
        nargs="?",
        default="run",
        choices=["run", "test", "install"],
        help="run `capt` (the default), run the tests, or only install",
    )
    parser.add_argument(
        "rest", nargs=argparse.REMAINDER, help="arguments for capt or pytest, or extras to install"
    )
    options = parser.parse_args(arguments)
    if sys.version_info < OLDEST_PYTHON:
        sys.exit("CAPT needs Python {}.{} or newer.".format(*OLDEST_PYTHON))

    install_packages(missing_packages(), assume_yes=options.yes)
    extras = {"run": [], "test": ["test"], "install": options.rest}[options.action]
    programs = prepare_environment(CHECKOUT / ".venv", extras)
    if options.action == "test":
        return subprocess.call([programs / "python", "-m", "pytest", *options.rest], cwd=CHECKOUT)
    if options.action == "run":
        return subprocess.call([programs / "capt", *options.rest])
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
