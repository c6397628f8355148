"""Everything particular to one language, read from a folder of plain data files."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from pathlib import Path

from capt_gui.errors import CaptError
from capt_gui.phonetics.allowances import Allowances
from capt_gui.phonetics.contexts import ContextReader
from capt_gui.phonetics.data_files import optional_rows
from capt_gui.phonetics.english_text import EnglishText
from capt_gui.phonetics.expressions import check_rules
from capt_gui.phonetics.forms import without_stress
from capt_gui.phonetics.given_phones import GivenPhones
from capt_gui.phonetics.hints import Hints
from capt_gui.phonetics.inventory import Inventory
from capt_gui.phonetics.lexicon import Lexicon, locate_lexicon
from capt_gui.phonetics.plain_text import PlainText, spelling_of
from capt_gui.phonetics.prompt import Accent, Prompt, Sound
from capt_gui.phonetics.prompt_reader import Normaliser, PromptReader
from capt_gui.phonetics.transcription import Transcriber, Transcription
from capt_gui.phonetics.typed_words import TypedWord
from capt_gui.phonetics.word_forms import WordForms

_NORMALISERS: dict[str, Callable[[Path, Callable[[str], bool]], Normaliser]] = {
    "english": EnglishText,
    "plain": PlainText,
}
_DEFAULTS = {
    "normaliser": "plain",
    "lexicon": {"file": "lexicon.txt"},
    "dictionary_accent": Accent.EITHER,
    "other_ipa": {},
    "classes": {},
}


class Language:
    """Safe to share between threads."""

    def __init__(self, folder: Path) -> None:
        settings = _DEFAULTS | json.loads((folder / "language.json").read_bytes())
        check_rules(folder)
        self.name: str = settings["name"]
        self.inventory = Inventory.load(folder / "phones.tsv")
        self.other_ipa: dict[str, str] = settings["other_ipa"]
        self.lexicon_path = locate_lexicon(settings["lexicon"], folder)
        self.lexicon = Lexicon(self.lexicon_path.read_bytes())
        self.contexts = ContextReader(self.inventory, settings["classes"])
        self.dictionary_accent = Accent(settings["dictionary_accent"])
        forms = WordForms(
            folder, self.inventory, self.lexicon, self.contexts, self.dictionary_accent
        )
        self.folder = folder
        self._transcriber = Transcriber(folder, self.inventory, self.contexts)
        self._reader = PromptReader(
            _NORMALISERS[settings["normaliser"]](folder, forms.is_known),
            forms,
            Allowances(optional_rows(folder / "allowances.tsv"), self.contexts),
            GivenPhones(self.inventory, self.other_ipa),
        )

    @classmethod
    def load(cls, folder: Path) -> "Language":
        try:
            return cls(folder)
        except (OSError, LookupError, ValueError, TypeError, AttributeError) as error:
            cause = f"{error} is missing or unknown" if isinstance(error, KeyError) else error
            raise CaptError(f"The language files in {folder} cannot be read: {cause}.") from error

    def read_prompt(
        self,
        text: str,
        *,
        phones: str | None = None,
        contrast: str | None = None,
        accent: Accent = Accent.EITHER,
    ) -> Prompt:
        """`phones` fixes the pronunciation; `contrast` makes the last word a drill."""
        return self._reader.read(text, phones, contrast, Accent(accent))

    def fixed_phones(self, text: str, contrast: str | None, fixed: Mapping[str, str]) -> str | None:
        """A prompt's `phones`, given those of a lesson's prompts: its own, or else its words'.

        A fixed word with a capital is a name, and says nothing of the same word in small letters.
        A drill takes only its own, since another's could leave it nothing to tell apart.
        """
        if text in fixed or contrast or not fixed:
            return fixed.get(text)
        return self._reader.phones_from_words(text, fixed)

    def pauses_after(self, word: str, punctuation: str) -> bool:
        return self._reader.pauses_after(TypedWord(word, punctuation))

    def dictionary_forms(self, word: str) -> list[tuple[str, ...]]:
        """The dictionary's own entries without stress digits; empty for an unknown word."""
        return list(dict.fromkeys(map(without_stress, self.lexicon.forms(spelling_of(word)))))

    def spells_word(self, phones: Sequence[str]) -> bool:
        """Whether these phones, without stress digits, are some word of the dictionary."""
        return self.lexicon.spells_word(phones)

    def transcribe(self, word: str, sounds: Sequence[Sound], accent: Accent) -> Transcription:
        """IPA with syllables and stress. The written word tells apart vowels that share a phone."""
        return self._transcriber.transcribe(word, sounds, Accent(accent))

    def ipa(self, symbol: str, accent: Accent, stress: int | None = None) -> str:
        """Of a sound outside any word."""
        return self.transcribe("", [Sound(symbol, stress)], accent).text

    def hint(self, expected: str | None, heard: str | None) -> str:
        """How to mend a sound. None is no phone; an unnamed `heard` gives how to make the sound."""
        return self._hints.hint(expected, heard)

    def hint_in_accent(self, hint: str, accent: Accent) -> str:
        """Hints are made and stored with the inventory's IPA, between slashes."""
        symbols = self._symbols_by_ipa

        def written(found: re.Match[str]) -> str:
            return self.ipa(symbols[found[0]], accent) if found[0] in symbols else found[0]

        return re.sub(r"(?<=/)[^/\s]+(?=/)", written, hint)

    @cached_property
    def _symbols_by_ipa(self) -> dict[str, str]:
        return {phone.ipa: phone.symbol for phone in self.inventory}

    @cached_property
    def _hints(self) -> Hints:
        return Hints(self.folder, self.inventory)
