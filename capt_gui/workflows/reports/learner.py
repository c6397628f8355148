"""A printable report on one learner."""

from collections.abc import Sequence
from pathlib import Path
from uuid import UUID

from capt_gui.classroom.assignments import Work
from capt_gui.classroom.records import Learner
from capt_gui.classroom.reports.pdf import Column, Report, Section, Share, write_pdf
from capt_gui.classroom.store import Store
from capt_gui.coaching.pattern_examples import Count
from capt_gui.coaching.pattern_words import PatternWords
from capt_gui.phonetics.language import Language
from capt_gui.workflows.model_sets.languages import learner_language
from capt_gui.workflows.profiles import pattern_details
from capt_gui.workflows.progress import check_up_progress
from capt_gui.workflows.reports.wording import (
    LIMITS,
    MOST_PATTERNS,
    change_cells,
    count_cell,
    day_text,
    out_of,
    pattern_words,
    subtitle,
    why_no_comparison,
)

_MOST_EXAMPLES, _MOST_SOUNDS = 3, 6


def learner_report(store: Store, learner_id: UUID, path: Path) -> frozenset[str]:
    """Gives the characters that had no font, as `write_pdf` does."""
    learner, language = store.learners.get(learner_id), learner_language(store, learner_id)
    words, attempts = pattern_words(language, learner.accent), store.attempts.summaries(learner_id)
    answers, work = store.listening.answers(learner_id), store.assignments.of_learner(learner_id)
    figures = (
        (f"{len(attempts):,}", "recordings"),
        (f"{len({each.made_at.astimezone().date() for each in attempts})}", "practice days"),
        (out_of(sum(each.right for each in answers), len(answers)), "listening answers right"),
        (out_of(sum(each.finished for each in work), len(work)), "assignments finished"),
    )
    classes = [each.name for each in store.classes.of_learner(learner_id)]
    sections = (
        _patterns(store, learner, language, words),
        _progress(store, learner, words),
        *([_assignments(work)] if work else []),
        LIMITS,
    )
    return write_pdf(path, Report(learner.name, subtitle(*classes), figures, sections))


def _patterns(store: Store, learner: Learner, language: Language, words: PatternWords) -> Section:
    rows = []
    for detail in pattern_details(store, learner.id)[:MOST_PATTERNS]:
        p, examples = detail.pattern, [*dict.fromkeys(o.word.lower() for o in detail.examples)]
        headline = f"{words.headline(p)} ({', '.join(examples[:_MOST_EXAMPLES])})"
        hint = language.hint_in_accent(language.hint(p.expected, p.heard), learner.accent)
        rows.append((headline, count_cell(Count(p.count, p.chances)), hint))
    note = "The most important first, counted over recent practice."
    note = note if rows else "No error has come up often enough to be a pattern."
    if muted := [words.sound(p) for p in sorted(store.learners.muted(learner.id))]:
        note += f" The teacher has left out {', '.join(muted)}."
    columns = Column("Pattern", 4), Column("How often"), Column("What helps", 5)
    return Section("Sounds to work on", note, columns, tuple(rows))


def _progress(store: Store, learner: Learner, words: PatternWords) -> Section:
    if (found := check_up_progress(store, learner.id)) is None:
        return Section("Progress", f"{why_no_comparison(store, learner.id)}.")
    sounds = [*found.comparison.sounds.items()][:_MOST_SOUNDS]
    rows: tuple[tuple[str | Share, ...], ...] = (
        ("All sounds", *change_cells(found.comparison.all_sounds, words)),
        *((words.sound(phone), *change_cells(change, words)) for phone, change in sounds),
    )
    note = (
        "Sounds said as another sound or left out, in the first check-up and the latest. One "
        "model set scored both. A few tries can't show a change."
    )
    days = (Column(f"Errors, {day_text(run.started_at)}", 3) for run in (found.first, found.later))
    return Section("Progress", note, (Column("Sound", 2), *days, Column("Change", 3)), rows)


def _assignments(work: Sequence[Work]) -> Section:
    rows = tuple(
        (
            each.assignment.title,
            day_text(each.assignment.due),
            out_of(each.prompts_done, len(each.assignment.prompts)),
            each.mark.grade if each.mark else "",
            each.mark.comment if each.mark else "",
        )
        for each in work
    )
    columns = Column("Assignment", 3), Column("Due"), Column("Said"), Column("Mark", 1)
    return Section("Assignments", "", (*columns, Column("Teacher's comment", 4)), rows)
