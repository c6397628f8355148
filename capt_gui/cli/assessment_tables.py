"""Assessments laid out for a person to read in a terminal."""

from rich import box
from rich.cells import cell_len
from rich.console import Console
from rich.table import Table
from rich.text import Text

from capt_gui.cli.output import plain
from capt_gui.decoder.assessment import (
    UNNAMED,
    Assessment,
    PhoneResult,
    Status,
    Verdict,
    WordResult,
)
from capt_gui.phonetics.language import Language
from capt_gui.phonetics.prompt import Accent
from capt_gui.workflows.batch import RowResult

_STYLES = {
    Verdict.CORRECT: "",
    Verdict.UNSURE: "cyan",
    Verdict.ACCENTED: "yellow",
    Verdict.WRONG: "bold red",
    Verdict.SKIPPED: "bold red",
}
_AUDIO_WIDTH = 28


def print_assessment(assessment: Assessment, language: Language, accent: Accent) -> None:
    console = Console(markup=False, emoji=False, highlight=False)
    console.print(plain(assessment.text), style="bold")
    if assessment.status is not Status.OK:
        console.print(plain(f"{assessment.status}: {assessment.message}"), soft_wrap=True)
        return
    console.print(f"Score: {assessment.score:.0f} of 100")
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False)
    for title in ("Word", "Expected", "Heard", "Verdict", "Score", "Seconds"):
        table.add_column(title, justify="right" if title == "Score" else "left", overflow="fold")
    for word in assessment.words:
        name = Text(plain(word.text), style="bold")
        table.add_row(name, "", "", *_measures(word), style=_STYLES[word.verdict])
        for phone in () if word.verdict is Verdict.SKIPPED else word.phones:
            expected = _sound(phone.expected, phone.stress, language, accent)
            heard = _sound(phone.heard, phone.stress, language, accent)
            table.add_row("", expected, heard, *_measures(phone), style=_STYLES[phone.verdict])
    console.print(table)
    for note in _notes(assessment):
        console.print(plain(note), soft_wrap=True)


def print_summary_row(result: RowResult, *, with_header: bool) -> None:
    """One line at a time, so that a long manifest shows results as they come."""
    if with_header:
        print(f"{'Audio':<{_AUDIO_WIDTH}}  {'Status':<14}  Score  Notes")
    assessment = result.assessment
    audio = plain(result.row.audio)
    padding = " " * (_AUDIO_WIDTH - cell_len(audio))
    score = "-" if assessment.score is None else f"{assessment.score:.0f}"
    faults = filter(None, map(_faults, assessment.words))
    notes = plain(assessment.message or "; ".join(faults))
    print(f"{audio}{padding}  {assessment.status:<14}  {score:>5}  {notes}".rstrip(), flush=True)


def _measures(result: WordResult | PhoneResult) -> tuple[str, str, str]:
    return result.verdict.value, f"{result.score:.0f}", f"{result.start:.2f}-{result.end:.2f}"


def _sound(symbol: str | None, stress: int | None, language: Language, accent: Accent) -> str:
    if symbol is not None and symbol in language.inventory:
        return f"{symbol} /{language.ipa(symbol, accent, stress)}/"
    return symbol or "-"


def _change(phone: PhoneResult) -> str:
    if phone.expected is None:
        return f"{phone.heard} added"
    if phone.heard is None:
        return f"{phone.expected} dropped"
    if phone.heard in (phone.expected, UNNAMED):
        return f"{phone.expected} not clear"
    return f"{phone.expected} heard as {phone.heard}"


def _faults(word: WordResult) -> str:
    if word.verdict is Verdict.SKIPPED:
        return f"{word.text}: skipped"
    changes = [_change(phone) for phone in word.phones if phone.verdict is Verdict.WRONG]
    return f"{word.text}: {', '.join(changes)}" if changes else ""


def _notes(assessment: Assessment) -> list[str]:
    """Hints for wrong sounds first, then gentler ones, then what else was noticed."""
    spoken = [word for word in assessment.words if word.verdict is not Verdict.SKIPPED]
    notes = [
        f"{word.text}: {_change(phone)} ({verdict}). {phone.hint}"
        for verdict in (Verdict.WRONG, Verdict.ACCENTED, Verdict.UNSURE)
        for word in spoken
        for phone in word.phones
        if phone.verdict is verdict and phone.hint
    ]
    notes += [
        f"{word.text}: not in the dictionary, so its sounds are a guess. Set them with --phones."
        for word in assessment.words
        if word.guessed
    ]
    notes += [f"Extra speech at {e.start:.2f}-{e.end:.2f} s." for e in assessment.extra_speech]
    return list(dict.fromkeys(notes))
