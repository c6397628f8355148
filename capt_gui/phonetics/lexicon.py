"""A pronouncing dictionary in the CMU format, searched in place because parsing it takes long."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path

from capt_gui.errors import CaptError
from capt_gui.phonetics.forms import Form

_VARIANT_NUMBER = re.compile(rb"\(\d+\)$")
# The file is only nearly sorted, so bisection stops early and this much is scanned on each side.
_SCAN_BYTES = 4096


def locate_lexicon(source: dict[str, str], folder: Path) -> Path:
    """The file that a language names: inside an installed package, or else in its own folder."""
    if package := source.get("package"):
        # Finding a top-level package runs none of its code.
        spec = find_spec(package) if package.isidentifier() else None
        if spec is None or not spec.submodule_search_locations:
            raise CaptError(f"The dictionary package {package!r} is not installed.")
        folder = Path(next(iter(spec.submodule_search_locations)))
    relative = Path(source["file"])
    if relative.anchor or ".." in relative.parts or not (folder / relative).is_file():
        raise CaptError(f"The dictionary {source['file']!r} is not in {folder}.")
    return folder / relative


class Lexicon:
    """Lines of `word PHONES` and `word(2) PHONES`, sorted; words share no letter with phones."""

    def __init__(self, content: bytes, symbols: Iterable[str]) -> None:
        self._content = content
        self._symbols = tuple(symbols)

    def forms(self, word: str) -> list[Form]:
        """With stress digits, in the dictionary's order; empty for an unknown word."""
        if word.split() != [word]:
            return []
        key = word.encode(errors="replace")
        nearby = self._lines_near(key)
        forms = []
        start = nearby.find(b"\n" + key + b" ")
        while start >= 0:
            forms.append(_parse(nearby[start + 1 : nearby.index(b"\n", start + 1)])[1])
            start = nearby.find(b"\n" + key + b"(", start + 1)
        return forms

    def spells_word(self, phones: Sequence[str]) -> bool:
        return bool(phones) and f" {' '.join(phones)}".encode() in self._stressless_forms

    def entries(self) -> Iterator[tuple[str, Form]]:
        return (_parse(line) for line in self._content.splitlines() if line)

    @cached_property
    def _stressless_forms(self) -> frozenset[bytes]:
        # Deleting every other byte leaves the phones, far faster than a loop over the lines.
        kept = set("".join(self._symbols).encode() + b" \n")
        content = re.sub(rb" #.*", b"", self._content)
        return frozenset(content.translate(None, bytes(set(range(256)) - kept)).split(b"\n"))

    def _lines_near(self, key: bytes) -> bytes:
        content = self._content
        low, high = 0, len(content)
        while high - low > _SCAN_BYTES:
            middle = (low + high) // 2
            start = content.rfind(b"\n", 0, middle) + 1
            if content[start : content.find(b" ", start)].partition(b"(")[0] < key:
                low = middle
            else:
                high = middle
        first = content.rfind(b"\n", 0, max(low - _SCAN_BYTES, 0)) + 1
        last = content.find(b"\n", high + _SCAN_BYTES)
        return b"\n" + content[first : last if last >= 0 else None] + b"\n"


def _parse(line: bytes) -> tuple[str, Form]:
    word, _, phones = line.partition(b" ")
    return _VARIANT_NUMBER.sub(b"", word).decode(), tuple(phones.split(b"#")[0].decode().split())
