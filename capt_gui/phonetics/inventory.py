"""A language's phones and how each is made."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from capt_gui.phonetics.data_files import Row, read_rows


@dataclass(frozen=True)
class Phone:
    symbol: str
    ipa: str
    broad_class: str
    """The manner class, which suits pooling."""
    is_vowel: bool
    broad_classes: frozenset[str]
    """Every class of Lee and Glass that it belongs to, by manner and by place."""
    unstressed_ipa: str
    manner: str
    place: str
    """Where a consonant is made, or how far back the tongue is in a vowel."""
    voiced: bool
    height: int | None
    """Of the tongue at the start of a vowel; 0 is the lowest."""
    rounded: bool
    long: bool
    glide: str
    """Where a diphthong ends; empty for any other phone."""
    example: str
    hint: str
    """How to make it."""


class Inventory:
    def __init__(self, phones: Iterable[Phone]) -> None:
        self._phones = {phone.symbol: phone for phone in sorted(phones, key=lambda p: p.symbol)}
        self.symbols: tuple[str, ...] = tuple(self._phones)

    @classmethod
    def load(cls, path: Path) -> "Inventory":
        return cls(map(_phone, read_rows(path)))

    def __getitem__(self, symbol: str) -> Phone:
        return self._phones[symbol]

    def __contains__(self, symbol: object) -> bool:
        return symbol in self._phones

    def __iter__(self) -> Iterator[Phone]:
        return iter(self._phones.values())

    def __len__(self) -> int:
        return len(self._phones)

    def ipa(self, symbol: str, stress: int | None = None) -> str:
        phone = self._phones[symbol]
        return phone.unstressed_ipa if stress == 0 else phone.ipa


def _phone(row: Row) -> Phone:
    broad_classes = row["broad_classes"].split()
    return Phone(
        symbol=row["symbol"],
        ipa=row["ipa"],
        broad_class=broad_classes[0],
        is_vowel=row["manner"] == "vowel",
        broad_classes=frozenset(broad_classes),
        unstressed_ipa=row["unstressed_ipa"] or row["ipa"],
        manner=row["manner"],
        place=row["place"],
        voiced=row["voiced"] == "yes",
        height=int(row["height"]) if row["height"] else None,
        rounded=row["rounded"] == "yes",
        long=row["long"] == "yes",
        glide=row["glide"],
        example=row["example"],
        hint=row["hint"],
    )
