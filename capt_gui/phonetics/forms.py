"""Pronunciations as a dictionary writes them: phone symbols, vowels with a stress digit."""

from collections.abc import Iterable

Form = tuple[str, ...]

STRESS_DIGITS = "012"
UNSTRESSED, PRIMARY, SECONDARY = "0", "1", "2"


def symbol_of(token: str) -> str:
    return token.rstrip(STRESS_DIGITS)


def stress_of(token: str) -> int | None:
    return int(token[-1]) if token[-1] in STRESS_DIGITS else None


def without_stress(form: Iterable[str]) -> Form:
    return tuple([token.rstrip(STRESS_DIGITS) for token in form])


def syllable_count(form: Form) -> int:
    return sum([token[-1] in STRESS_DIGITS for token in form])


def parse_forms(cell: str) -> list[Form]:
    """Forms written with commas between them."""
    return [tuple(form.split()) for form in cell.split(",") if form.strip()]


def distinct(forms: Iterable[Form]) -> list[Form]:
    """The first of each group of forms that differ in stress alone."""
    firsts: dict[Form, Form] = {}
    for form in forms:
        firsts.setdefault(without_stress(form), form)
    return list(firsts.values())
