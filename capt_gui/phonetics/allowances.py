"""What native speakers do to a phone in context, and so what must count as correct."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from capt_gui.phonetics.contexts import EDGE, NOTHING, PAUSE, Context, ContextReader
from capt_gui.phonetics.data_files import Row
from capt_gui.phonetics.forms import Form, stress_of, syllable_count, symbol_of
from capt_gui.phonetics.prompt import Accent, Pronunciation, Sound

# Word lists that a word joins by its length and place.
_LONGER = "longer"
_FLUENT = "fluent"
"""Any word but one syllable said alone, where every consonant counts."""


@dataclass(frozen=True)
class _Allowance:
    also: frozenset[str]
    context: Context
    accent: Accent
    allophonic: bool


@dataclass(frozen=True)
class Setting:
    """Where a form is said."""

    spelling: str
    word_lists: frozenset[str]
    before: Form
    """The end of the word before, or a pause."""
    after: Form
    """The start of the word after, or a pause."""
    accent: Accent


class Allowances:
    def __init__(self, rows: Iterable[Row], reader: ContextReader) -> None:
        by_token = defaultdict(list)
        for row in rows:
            allowance = _Allowance(
                frozenset(row["also"].split()),
                reader.context(row),
                Accent(row["accent"] or Accent.EITHER),
                row["allophonic"] == "yes",
            )
            for token in reader.slots(row["phone"])[0]:
                by_token[token].append(allowance)
        self._by_token = dict(by_token)

    def apply(
        self, form: Form, setting: Setting, *, allophonic_only: bool = False
    ) -> Pronunciation:
        tokens = (*setting.before, EDGE, *form, EDGE, *setting.after)
        word_lists = setting.word_lists
        if syllable_count(form) > 1:
            word_lists |= {_LONGER, _FLUENT}
        elif (*setting.before, *setting.after) != (PAUSE, PAUSE):
            word_lists |= {_FLUENT}
        sounds = []
        for index, token in enumerate(form, len(setting.before) + 1):
            also: frozenset[str] = frozenset()
            for allowance in self._by_token.get(token, ()):
                if (
                    allowance.context.fits_sounds(tokens, index, index + 1)
                    and (allowance.allophonic or not allophonic_only)
                    and (
                        allowance.accent is setting.accent
                        or Accent.EITHER in (allowance.accent, setting.accent)
                    )
                    and allowance.context.fits_word(setting.spelling, word_lists)
                ):
                    also |= allowance.also
            phone = symbol_of(token)
            optional = NOTHING in also and len(form) > 1
            sounds.append(Sound(phone, stress_of(token), also - {NOTHING, phone}, optional))
        return tuple(sounds)


def accepts(pronunciation: Pronunciation, phones: Iterable[str]) -> bool:
    """Whether saying exactly these phones counts as correct."""
    said = tuple(phones)
    reached = {0}
    for sound in pronunciation:
        advanced = {
            count + 1
            for count in reached
            if count < len(said) and (said[count] == sound.phone or said[count] in sound.also)
        }
        reached = advanced | reached if sound.optional else advanced
    return len(said) in reached
