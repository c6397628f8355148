"""Reading verdicts out of an assessment, with one meaning for each term."""

from collections.abc import Sequence
from dataclasses import dataclass

from capt_gui.decoder.assessment import Assessment, PhoneResult, Status, Verdict, WordResult
from capt_gui.phonetics.allowances import accepts
from capt_gui.phonetics.prompt import PromptWord

ACCUSED = frozenset({Verdict.WRONG, Verdict.SKIPPED})
DOUBTED = frozenset({Verdict.UNSURE, Verdict.ACCENTED})
REJECTED = ACCUSED | {Verdict.UNSURE}


@dataclass(frozen=True)
class Finding:
    """What was said of a phone that is known to be wrong."""

    noticed: bool = False
    caught: bool = False
    named: bool = False

    @classmethod
    def of(cls, phone: PhoneResult | None, said: str | None) -> "Finding":
        if phone is None or phone.verdict is Verdict.CORRECT:
            return cls()
        return cls(noticed=True, caught=phone.verdict in ACCUSED, named=phone.heard == said)


def is_refused(assessment: Assessment) -> bool:
    return assessment.status is not Status.OK


def expected_phones(word: WordResult) -> list[PhoneResult]:
    """Without insertions, so in step with the pronunciation."""
    return [phone for phone in word.phones if phone.expected is not None]


def expected_form(word: WordResult) -> tuple[str, ...]:
    return tuple(phone.expected for phone in word.phones if phone.expected is not None)


def heard_form(word: WordResult) -> tuple[str, ...]:
    return tuple(phone.heard for phone in word.phones if phone.heard is not None)


def inserted_before(word: WordResult, index: int) -> PhoneResult | None:
    """The insertion just before this expected phone; one past the last means the word's end."""
    passed = 0
    for phone in word.phones:
        if phone.expected is None and passed == index:
            return phone
        passed += phone.expected is not None
    return None


def spells(phones: Sequence[str], word: PromptWord) -> bool:
    return any(accepts(pronunciation, phones) for pronunciation in word.pronunciations)


def right_word_verdict(assessment: Assessment) -> Verdict:
    """Of the last word, when it was really said: a refusal is an accusation."""
    return Verdict.WRONG if is_refused(assessment) else assessment.words[-1].verdict


def is_swap_caught(assessment: Assessment) -> bool:
    """Of the last word, when another was said: a refusal is a miss."""
    return not is_refused(assessment) and assessment.words[-1].verdict is Verdict.WRONG
