"""Where the shipped files and the user's data are."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries both folders inside the package; a checkout has them beside it.
_SHIPPED = _PACKAGE / "_data" if (_PACKAGE / "_data").is_dir() else _PACKAGE.parent

MODELS = _SHIPPED / "models"
RESOURCES = _SHIPPED / "resources"


def data_directory() -> Path:
    """The user's data directory, which may not exist yet."""
    return Path(os.environ.get("CAPT_HOME") or platformdirs.user_data_path("capt", appauthor=False))
