"""The model sets on this machine."""

from pathlib import Path

from capt_gui.modelset.folder import MANIFEST, ModelSetError
from capt_gui.paths import MODELS, data_directory

DEFAULT_SET = "english"


def user_sets_directory() -> Path:
    return data_directory() / "model-sets"


def installed_sets() -> dict[str, Path]:
    """Folders by name. A user's set can't take the name of a shipped one."""
    return {
        manifest.parent.name: manifest.parent
        for directory in (user_sets_directory(), MODELS)
        for manifest in sorted(directory.glob(f"*/{MANIFEST}"))
    }


def locate_set(name_or_folder: str | None) -> Path:
    name = DEFAULT_SET if name_or_folder is None else name_or_folder
    installed = installed_sets()
    if name in installed:
        return installed[name]
    if name_or_folder and Path(name, MANIFEST).is_file():
        return Path(name)
    known = ", ".join(sorted(installed)) or "none"
    raise ModelSetError(f'There is no model set "{name}". Installed: {known}.')
