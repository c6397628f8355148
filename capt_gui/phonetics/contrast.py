"""A drill's two words, each pinned to one reading."""

from collections.abc import Sequence
from dataclasses import replace

from capt_gui.errors import CaptError
from capt_gui.phonetics.prompt import PromptWord, Pronunciation


def pin_contrast(word: PromptWord, other: PromptWord) -> tuple[PromptWord, PromptWord]:
    """The closest two readings that differ, with no allowance on the sounds that differ."""
    ours, theirs = ([_phones(p) for p in w.pronunciations] for w in (word, other))
    pairs = [
        # A reading that both words have tells nothing apart, so it is the last resort.
        ((a in theirs) + (b in ours), len(_edits(a, b)), i + j, i, j)
        for i, a in enumerate(ours)
        for j, b in enumerate(theirs)
        if a != b
    ]
    if set(ours) == set(theirs):
        raise CaptError(
            f'"{word.text}" and "{other.text}" sound the same, so they cannot be told apart. '
            "Choose a contrast that differs in a sound."
        )
    *_, i, j = min(pairs)
    edits = _edits(ours[i], theirs[j])
    return (
        replace(word, pronunciations=(_pinned(word.pronunciations[i], {a for a, _ in edits}),)),
        replace(other, pronunciations=(_pinned(other.pronunciations[j], {b for _, b in edits}),)),
    )


def _phones(pronunciation: Pronunciation) -> tuple[str, ...]:
    return tuple(sound.phone for sound in pronunciation)


def _pinned(pronunciation: Pronunciation, differing: set[int | None]) -> Pronunciation:
    return tuple(
        replace(sound, also=frozenset(), optional=False) if index in differing else sound
        for index, sound in enumerate(pronunciation)
    )


def _edits(a: Sequence[str], b: Sequence[str]) -> list[tuple[int | None, int | None]]:
    """The fewest edits from a to b, as places in each; None where that side has no phone."""
    row: list[list[tuple[int | None, int | None]]]
    row = [[(None, j) for j in range(count)] for count in range(len(b) + 1)]
    for i, phone in enumerate(a):
        above, row = row, [[*row[0], (i, None)]]
        for j, other in enumerate(b):
            diagonal = above[j] if phone == other else [*above[j], (i, j)]
            row.append(min(diagonal, [*above[j + 1], (i, None)], [*row[j], (None, j)], key=len))
    return row[-1]
