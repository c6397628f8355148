"""`capt profile`: a learner's error patterns."""

from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated

import typer

from capt_gui.cli.options import AsJson, open_store
from capt_gui.cli.output import plain, print_json, say

if TYPE_CHECKING:
    from capt_gui.phonetics.language import Language
    from capt_gui.workflows.profiles import PatternDetail


def profile(
    learner: Annotated[str, typer.Argument(help="A learner's name, or their id.")],
    as_json: AsJson = False,
) -> None:
    """Show a learner's error patterns, the most important first."""
    from capt_gui.workflows.model_sets.languages import learner_language
    from capt_gui.workflows.profiles import pattern_details

    with open_store() as store:
        found = store.learners.find(learner)
        details, language = pattern_details(store, found.id), learner_language(store, found.id)
        attempts = store.attempts.count(found.id)
    hints = [
        language.hint_in_accent(language.hint(d.pattern.expected, d.pattern.heard), found.accent)
        for d in details
    ]
    if as_json:
        patterns = [
            asdict(detail.pattern) | {"hint": hint, "trend": detail.trend.direction}
            for detail, hint in zip(details, hints, strict=True)
        ]
        about = {"learner": found.name, "id": str(found.id), "attempts": attempts}
        print_json(about | {"patterns": patterns})
        return
    say(f"{found.name}. Attempts: {attempts}.")
    if details:
        _print_table(details, hints, language)
    else:
        print("No error has come up often enough to be a pattern.")


def _print_table(details: list["PatternDetail"], hints: list[str], language: "Language") -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Table

    from capt_gui.coaching.pattern_words import PatternWords

    words = PatternWords(language.inventory, to_learner=False)
    table = Table("Pattern", "Times", "Trend", "Hint", box=box.HORIZONTALS, show_lines=True)
    for detail, hint in zip(details, hints, strict=True):
        pattern = detail.pattern
        table.add_row(
            words.headline(pattern),
            f"{pattern.count} of {pattern.chances}",
            words.direction(detail.trend.direction),
            plain(hint),
        )
    Console(markup=False, emoji=False, highlight=False).print(table)
