"""Install a set that was made from another."""

import tempfile
from datetime import date
from pathlib import Path

from capt_gui.errors import CaptError
from capt_gui.modelset.folder import ModelSet, holders, write_model_set
from capt_gui.modelset.manifest import Adaptation, Base, Corpus
from capt_gui.modelset.model_set import Models
from capt_gui.modelset.tuning import Tuning
from capt_gui.workflows.model_sets.installed import import_set


def install_derived(
    base: ModelSet,
    name: str,
    models: Models,
    tuning: Tuning,
    source: Corpus,
    adaptation: Adaptation | None = None,
) -> None:
    """Not activated. The base's figures and other tunings are left behind: they are not its own."""
    # A base that is only a folder somewhere may not be there when this set is next opened.
    shared = {file: sha for file, sha in base.as_base().files.items() if holders(file, sha)}
    earlier = [corpus for corpus in base.manifest.training_data if corpus != source]
    manifest = base.manifest.model_copy(
        update={
            "name": name,
            "version": f"{date.today():%Y.%m.%d}",
            "training_data": [*earlier, source],
            "figures": {},
            "base": Base(name=base.manifest.name, files=shared),
            "adaptation": adaptation,
        }
    )
    try:
        with tempfile.TemporaryDirectory() as scratch:
            derived = ModelSet(manifest, models, {"default": tuning})
            write_model_set(Path(scratch, name), derived, models.language.folder)
            import_set(Path(scratch, name), name)
    except OSError as error:
        raise CaptError(f'Can\'t write the model set "{name}": {error.strerror}.') from error
