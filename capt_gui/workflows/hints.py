"""Hints as a learner of one accent is shown them. They are stored in the inventory's IPA."""

from dataclasses import replace

from capt_gui.decoder.assessment import Assessment, PhoneResult
from capt_gui.phonetics.language import Language
from capt_gui.phonetics.prompt import Accent


def with_hints_in_accent(assessment: Assessment, language: Language, accent: Accent) -> Assessment:
    def shown(phone: PhoneResult) -> PhoneResult:
        if not phone.hint:
            return phone
        return replace(phone, hint=language.hint_in_accent(phone.hint, accent))

    words = (replace(word, phones=tuple(map(shown, word.phones))) for word in assessment.words)
    return replace(assessment, words=tuple(words))
