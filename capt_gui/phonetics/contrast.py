"""A drill's two words, each pinned to one reading."""

from collections.abc import Sequence
from dataclasses import replace

from capt_gui.errors import CaptError
from capt_gui.phonetics.allowances import accepts
from capt_gui.phonetics.forms import Form
from capt_gui.phonetics.prompt import PromptWord, Pronunciation

Edit = tuple[int | None, int | None]
"""A place in each of two phone strings; None where that one has no phone."""

# Above any dictionary word. Comparing two readings takes time that grows with the cube of this.
_MOST_PHONES = 50


def pin_contrast(
    word: Sequence[PromptWord], rival: Sequence[PromptWord]
) -> tuple[PromptWord, PromptWord]:
    """The closest two readings that differ, with no allowance on the sounds that differ.

    Each argument holds a word as the learner's accent has it, and then, if that accepts several
    accents, as each of those has it.
    """
    ours, theirs = _forms(word[0]), _forms(rival[0])
    for one, forms in ((word[0], ours), (rival[0], theirs)):
        if max(map(len, forms)) > _MOST_PHONES:
            raise CaptError(f'"{one.text}" is too long to drill: over {_MOST_PHONES} sounds.')
    if ours[0] == theirs[0] or set(ours) == set(theirs):
        raise CaptError(
            f'"{word[0].text}" and "{rival[0].text}" sound the same, so they cannot be told '
            "apart. Choose a contrast that differs in a sound."
        )
    *_, i, j = min(
        # A reading that both words have tells nothing apart, so it is the last resort.
        ((a in theirs) + (b in ours), len(edits(a, b)), i + j, i, j)
        for i, a in enumerate(ours)
        for j, b in enumerate(theirs)
        if a != b
    )
    changes = _telling(word[0].pronunciations[i], rival[0].pronunciations[j])
    return (
        _pinned(word, i, {place for place, _ in changes}, theirs[j]),
        _pinned(rival, j, {place for _, place in changes}, ours[i]),
    )


def edits(a: Sequence[str], b: Sequence[str]) -> list[Edit]:
    """The fewest edits that turn a into b."""
    row: list[list[Edit]] = [[(None, j) for j in range(count)] for count in range(len(b) + 1)]
    for i, phone in enumerate(a):
        above, row = row, [[*row[0], (i, None)]]
        for j, other in enumerate(b):
            diagonal = above[j] if phone == other else [*above[j], (i, j)]
            row.append(min(diagonal, [*above[j + 1], (i, None)], [*row[j], (None, j)], key=len))
    return row[-1]


def differences(ours: Pronunciation, theirs: Pronunciation) -> list[tuple[int, bool, str | None]]:
    """Where theirs departs from ours: our place, whether it adds a sound before it, its phone."""
    found: list[tuple[int, bool, str | None]] = []
    shift = 0
    for place, other in edits(_phones(ours), _phones(theirs)):
        if place is None and other is not None:
            if not theirs[other].optional:
                found.append((other - shift, True, theirs[other].phone))
            shift += 1
        elif place is not None:
            phone = None if other is None else theirs[other].phone
            if not (ours[place].optional if phone is None else phone in ours[place].also):
                found.append((place, False, phone))
            shift -= phone is None
    return found


def _telling(ours: Pronunciation, theirs: Pronunciation) -> list[Edit]:
    """The edits between two readings, less any that an allowance blurs if others remain."""
    changes = edits(_phones(ours), _phones(theirs))
    return [
        (a, b)
        for a, b in changes
        if a is None
        or b is None
        or not (theirs[b].phone in ours[a].also or ours[a].phone in theirs[b].also)
    ] or changes


def _phones(pronunciation: Pronunciation) -> Form:
    return tuple(sound.phone for sound in pronunciation)


def _forms(word: PromptWord) -> list[Form]:
    return [_phones(pronunciation) for pronunciation in word.pronunciations]


def _pinned(
    accents: Sequence[PromptWord], choice: int, differing: set[int | None], rival: Form
) -> PromptWord:
    word = accents[0]
    reading = tuple(
        replace(sound, also=frozenset(), optional=False) if index in differing else sound
        for index, sound in enumerate(word.pronunciations[choice])
    )
    phones = _phones(reading)
    # A drill on the last sound of "route" or "path" must still take either of its vowels.
    twins = [p for p in word.pronunciations if _only_substitutes(phones, _phones(p))]
    others = [p for w in accents[1:] if phones not in _forms(w) for p in w.pronunciations]
    if others:
        twins.append(min(others, key=lambda other: len(edits(phones, _phones(other)))))
    for twin in twins:
        widened = _widened(reading, twin, differing)
        if not accepts(widened, rival):
            reading = widened
    return replace(word, pronunciations=(reading,))


def _only_substitutes(ours: Form, theirs: Form) -> bool:
    return all(None not in edit for edit in edits(ours, theirs))


def _widened(reading: Pronunciation, twin: Pronunciation, fixed: set[int | None]) -> Pronunciation:
    """The reading with allowances that accept its twin, unless that would touch a fixed sound."""
    sounds = list(reading)
    changes = edits(_phones(reading), _phones(twin))
    if any(ours is not None and ours in fixed for ours, _ in changes):
        return reading
    for ours, theirs in changes:
        if ours is not None and theirs is not None:
            sounds[ours] = replace(sounds[ours], also=sounds[ours].also | {twin[theirs].phone})
        elif ours is not None:
            sounds[ours] = replace(sounds[ours], optional=True)
    dropped = 0
    for ours, theirs in changes:
        dropped += theirs is None
        if ours is None and theirs is not None:
            sounds.insert(theirs + dropped, replace(twin[theirs], optional=True))
    return tuple(sounds)
