"""`capt assess`: one recording, or a manifest of them."""

import json
import sys
from collections import Counter
from collections.abc import Iterable
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from capt_gui.cli.options import AcceptedAccent, Jobs, open_store
from capt_gui.decoder.assessment import Status
from capt_gui.decoder.assessment_json import assessment_to_json
from capt_gui.errors import CaptError
from capt_gui.phonetics.prompt import Accent

if TYPE_CHECKING:
    from capt_gui.phonetics.language import Language
    from capt_gui.workflows.assessor import Assessor
    from capt_gui.workflows.batch import RowResult
    from capt_gui.workflows.manifest import ManifestRow


def assess(
    audio: Annotated[str | None, typer.Argument(help="A recording, in any common format.")] = None,
    text: Annotated[str | None, typer.Option(help="What the speaker was asked to say.")] = None,
    phones: Annotated[
        str | None,
        typer.Option(help="The one pronunciation to expect: symbols or IPA, with | between words."),
    ] = None,
    contrast: Annotated[
        str | None, typer.Option(help="Make it a drill: the word to tell the last word from.")
    ] = None,
    manifest: Annotated[
        Path | None, typer.Option(help="A CSV or TSV file with the columns audio and text.")
    ] = None,
    accent: AcceptedAccent = Accent.EITHER,
    first_language: Annotated[
        str | None,
        typer.Option(help="Listen for the errors of its speakers, such as spanish or korean."),
    ] = None,
    model_set: Annotated[
        str | None,
        typer.Option(help="The model set to use in place of the active or learner's one."),
    ] = None,
    jobs: Jobs = None,
    save: Annotated[
        bool, typer.Option("--save", help="Keep each scored attempt under its learner.")
    ] = False,
    learner: Annotated[str | None, typer.Option(help="Whose recording it is, for --save.")] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print one line of JSON for each recording.")
    ] = False,
) -> None:
    """Assess one recording, or many, sound by sound."""
    from capt_gui.workflows.manifest import read_manifest

    if manifest is None:
        rows = [_single_row(audio, text, learner, phones, contrast, save)]
    elif any(value is not None for value in (audio, text, learner, phones, contrast)):
        raise CaptError(
            "--manifest takes no AUDIO, --text, --phones, --contrast or --learner: "
            "put them in its columns."
        )
    else:
        rows = read_manifest(manifest, needs_learner=save)

    from capt_gui.jobs import usable_cores
    from capt_gui.workflows.batch import assess_rows
    from capt_gui.workflows.hints import with_hints_in_accent

    workers = min(jobs or usable_cores(), len(rows))
    # Whole recordings side by side use the cores better than threads within each.
    threads = 0 if workers == 1 and jobs is None else max((jobs or usable_cores()) // workers, 1)
    open_own_set = cache(partial(open_assessor, threads=threads))

    def language_of(result: "RowResult") -> "Language":
        return (open_own_set(result.own_set) if result.own_set else assessor).language

    def shown(result: "RowResult") -> "RowResult":
        written = with_hints_in_accent(result.assessment, language_of(result), result.accent)
        return replace(result, assessment=written)

    with ExitStack() as stack:
        assessor = open_assessor(model_set, threads)
        if first_language is not None:
            assessor.check_first_language(first_language)
        store = stack.enter_context(open_store()) if save else None
        results = stack.enter_context(
            closing(
                assess_rows(
                    rows,
                    assessor,
                    accent=accent,
                    first_language=first_language,
                    jobs=workers,
                    store=store,
                    open_own_set=None if model_set else open_own_set,
                )
            )
        )
        if manifest is None:
            result = shown(next(results))
            _report_one(result, language_of(result), as_json)
        else:
            _report_many(map(shown, results), len(rows), as_json)


def open_assessor(model_set: str | None, threads: int) -> "Assessor":
    from capt_gui.workflows.assessor import Assessor

    return Assessor.open(model_set, threads=threads)


def _single_row(
    audio: str | None,
    text: str | None,
    learner: str | None,
    phones: str | None,
    contrast: str | None,
    save: bool,
) -> "ManifestRow":
    from capt_gui.workflows.manifest import ManifestRow

    if audio is None:
        raise CaptError("Name a recording (capt assess AUDIO --text TEXT) or give --manifest FILE.")
    if text is None:
        raise CaptError("Give the prompt that was read, with --text.")
    if save and not (learner and learner.strip()):
        raise CaptError("--save needs --learner NAME, to say whose attempt it is.")
    return ManifestRow(audio, Path(audio), text, learner, phones, contrast)


def _report_one(result: "RowResult", language: "Language", as_json: bool) -> None:
    if as_json and result.assessment.status is not Status.ERROR:
        _print_json(result)
    if result.failed:
        raise CaptError(result.assessment.message)
    if not as_json:
        from capt_gui.cli.assessment_tables import print_assessment

        print_assessment(result.assessment, language, result.accent)


def _report_many(results: Iterable["RowResult"], total: int, as_json: bool) -> None:
    counts: Counter[str] = Counter()
    first_failure = None
    # Results on a terminal show progress themselves.
    show_progress = sys.stderr.isatty() and not sys.stdout.isatty()
    for done, result in enumerate(results, 1):
        if as_json:
            _print_json(result)
        else:
            from capt_gui.cli.assessment_tables import print_summary_row

            print_summary_row(result, with_header=done == 1)
        counts["failed"] += result.failed
        counts["saved"] += result.attempt_id is not None
        if result.failed and first_failure is None:
            first_failure = f"line {result.row.line}: {result.assessment.message}"
        if show_progress:
            print(f"\r{done} of {total}", end="\n" if done == total else "", file=sys.stderr)
    if counts["saved"]:
        print(f"Saved {counts['saved']} of {total} attempts.", file=sys.stderr)
    if first_failure:
        raise CaptError(f"{counts['failed']} of {total} rows failed, first at {first_failure}")


def _print_json(result: "RowResult") -> None:
    fields = {"audio": result.row.audio, **assessment_to_json(result.assessment)}
    extras = {
        "line": result.row.line,
        "learner": result.row.learner,
        "attempt": result.attempt_id and str(result.attempt_id),
    }
    print(json.dumps(fields | {k: v for k, v in extras.items() if v is not None}), flush=True)
