"""What to do with tongue, lips, voice and length to mend a sound."""

from collections.abc import Iterator
from pathlib import Path

from capt_gui.phonetics.contexts import NOTHING
from capt_gui.phonetics.data_files import read_rows
from capt_gui.phonetics.inventory import Inventory, Phone

_MOST_CHANGES = 2


class Hints:
    def __init__(self, folder: Path, inventory: Inventory) -> None:
        self._inventory = inventory
        self._specific = {
            (row["expected"], heard): row["hint"]
            for row in read_rows(folder / "confusion-hints.tsv")
            for heard in row["heard"].split()
        }
        self._phrases = {
            (row["feature"], row["wanted"]): row["hint"]
            for row in read_rows(folder / "feature-hints.tsv")
        }

    def hint(self, expected: str | None, heard: str | None) -> str:
        if specific := self._specific.get((expected or NOTHING, heard or NOTHING)):
            return specific
        if expected is None:
            if heard is None or heard not in self._inventory:
                return self._phrases["frame", "inserted-unnamed"]
            added = self._inventory[heard]
            return self._framed("inserted-vowel" if added.is_vowel else "inserted", added)
        wanted = self._inventory[expected]
        if heard is None:
            return self._framed("dropped", wanted)
        if heard not in self._inventory or self._inventory[heard].is_vowel != wanted.is_vowel:
            return wanted.hint
        changes = [self._phrases[key] for key in _differences(wanted, self._inventory[heard])]
        if not changes:
            return wanted.hint
        return self._framed("built", wanted, " ".join(changes[:_MOST_CHANGES]))

    def _framed(self, frame: str, phone: Phone, changes: str = "") -> str:
        text = self._phrases["frame", frame]
        fields = {"ipa": phone.ipa, "example": phone.example, "hint": phone.hint}
        for name, value in (fields | {"changes": changes}).items():
            text = text.replace(f"{{{name}}}", value)
        return text


def _differences(wanted: Phone, heard: Phone) -> Iterator[tuple[str, str]]:
    """Each feature to change and its wanted value, the easiest to act on first."""
    if wanted.height is not None and heard.height is not None and wanted.height != heard.height:
        yield "height", "more" if wanted.height > heard.height else "less"
    vowel_features = ("glide", "rounded", "place", "long")
    for feature in vowel_features if wanted.is_vowel else ("place", "manner", "voiced"):
        value = getattr(wanted, feature)
        if value != getattr(heard, feature):
            yield feature, {True: "yes", False: "no"}.get(value, value)
