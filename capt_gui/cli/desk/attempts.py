"""`capt attempt`: stored recordings and their results."""

from functools import cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from capt_gui.cli.desk import common
from capt_gui.cli.desk.common import LearnerName, OfAssignment, OfClass, OfLearner
from capt_gui.cli.options import AsJson, Yes, group, open_store
from capt_gui.cli.output import print_json, print_result, print_rows, progress_bar, say

if TYPE_CHECKING:
    from capt_gui.workflows.recordings.plan import FolderPlan

app = group("List, import, overrule, move and discard attempts.")

AttemptId = Annotated[str, typer.Argument(help="An id from `capt attempt list`.")]
Word = Annotated[int, typer.Argument(help="The word's place in the prompt, from 0.")]
Sound = Annotated[int, typer.Argument(help="The place among its expected sounds, from 0.")]


@app.command("list")
def list_attempts(
    learner: OfLearner = None,
    assignment: OfAssignment = None,
    limit: Annotated[int, typer.Option(min=0, help="How many; 0 is all.")] = 50,
    as_json: AsJson = False,
) -> None:
    """List attempts, newest first."""
    from capt_gui.workflows.lookups import ATTEMPT_ID_LENGTH, distinct_names

    with open_store() as store:
        whose, wanted = common.learner_id(store, learner), common.assignment_id(store, assignment)
        found = store.attempts.summaries(whose, limit=limit or -1, assignment_id=wanted)
        names = distinct_names(store.learners.all())
        total = store.attempts.count(whose, assignment_id=wanted)
    rows = (
        {"id": each.id, "made_at": each.made_at, "learner_id": each.learner_id}
        | {"learner": names[each.learner_id], "activity": each.purpose.activity}
        | {"score": each.score, "text": each.task.text}
        for each in found
    )
    print_rows(rows, as_json, "There are no attempts.", id_length=ATTEMPT_ID_LENGTH)
    if total > len(found):
        say(f"These are the newest {len(found)} of {total}. For all, add --limit 0.", err=True)


@app.command()
def show(attempt: AttemptId, as_json: AsJson = False) -> None:
    """Show an attempt sound by sound, with the teacher's overrulings."""
    from capt_gui.cli.assessment_tables import print_assessment
    from capt_gui.decoder.assessment_json import assessment_to_json
    from capt_gui.workflows.hints import with_hints_in_accent
    from capt_gui.workflows.lookups import find_attempt
    from capt_gui.workflows.model_sets.languages import learner_language

    with open_store() as store:
        found = find_attempt(store, attempt)
        learner = store.learners.get(found.learner_id)
        rulings = store.overrulings.of_attempt(found.id)
        comment = store.assignments.comment(found.id)
        language = learner_language(store, learner.id)
    shown = with_hints_in_accent(found.assessment, language, learner.accent)
    if as_json:
        about = {"id": found.id, "learner_id": learner.id, "learner": learner.name}
        about |= {"made_at": found.made_at, "audio": found.recording, "model_set": found.model_set}
        review = {"comment": comment, "overrulings": [vars(ruling) for ruling in rulings]}
        print_json(about | assessment_to_json(shown) | review)
        return
    say(f"{learner.name}, {found.made_at.astimezone():%Y-%m-%d %H:%M}: {found.recording}")
    print_assessment(shown, language, learner.accent)
    for each in rulings:
        said = " ".join(each.said) or "dropped"
        place = f"word {each.word_index}, sound {each.phone_index}"
        say(f"Overruled: {place}: {each.expected} was {said}.")
    if comment:
        say(f"Comment: {comment}")


@app.command("import")
def import_recordings(
    folder: Path,
    text: Annotated[str | None, typer.Option(help="The prompt of them all.")] = None,
    lesson: Annotated[str | None, typer.Option(help="The lesson that has their prompts.")] = None,
    assignment: OfAssignment = None,
    learner: OfLearner = None,
    of_class: OfClass = None,
    preview: Annotated[
        bool, typer.Option("--preview", help="Only show how the files are matched.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Assess and keep a folder of recordings. Running it again adds only what is new.

    Prompts come from an option, a manifest in the folder, or a .txt beside each recording.
    Learners come from --learner, the manifest, subfolders or file names.
    """
    from capt_gui.workflows.recordings.plan import plan_folder

    with open_store() as store:
        plan = plan_folder(
            store,
            folder,
            text=text,
            lesson_id=lesson,
            assignment_id=common.assignment_id(store, assignment),
            class_id=common.class_id(store, of_class),
            learner_id=common.learner_id(store, learner),
        )
        if preview:
            _print_plan(plan, as_json)
            return
        from capt_gui.jobs import usable_cores
        from capt_gui.workflows.assessor import Assessor
        from capt_gui.workflows.recordings.importing import import_folder

        opener = cache(partial(Assessor.open, threads=1))
        with progress_bar("Assessing") as progress:
            done = import_folder(store, plan, opener, jobs=usable_cores(), progress=progress)
    for audio, cause in done.left_out:
        say(f"{audio}: {cause}", err=True)
    left_out = [{"audio": audio, "message": cause} for audio, cause in done.left_out]
    print_result(
        vars(done) | {"left_out": left_out},
        as_json,
        f"Saved: {len(done.saved)}. Imported before: {len(done.known)}. Left out: {len(left_out)}.",
    )
    raise typer.Exit(bool(left_out))


@app.command()
def overrule(
    attempt: AttemptId,
    word: Word,
    sound: Sound,
    said: Annotated[
        str, typer.Argument(help='What was said: a phone, "T AH" if one was added, - or ?.')
    ],
) -> None:
    """Say what a sound really was. It holds in the profile, and through re-scoring."""
    from capt_gui.discovery.typed_labels import parse_label
    from capt_gui.workflows.lookups import find_attempt
    from capt_gui.workflows.model_sets.languages import learner_language

    if not said.strip():
        raise typer.BadParameter("Give a phone, or - for a dropped one.")
    with open_store() as store:
        found = find_attempt(store, attempt)
        label = parse_label(said.strip(), learner_language(store, found.learner_id))
        shown = store.overrulings.set(found.id, word, sound, label).assessment.words[word]
        expected = store.overrulings.of_attempt(found.id)[-1].expected
    heard = " ".join(label) or "dropped"
    say(f'{expected} in "{shown.text}" was {heard}. The word is {shown.verdict}.')


@app.command()
def withdraw(attempt: AttemptId, word: Word, sound: Sound) -> None:
    """Withdraw an overruling."""
    from capt_gui.workflows.lookups import find_attempt

    with open_store() as store:
        store.overrulings.withdraw(find_attempt(store, attempt).id, word, sound)


@app.command()
def comment(attempt: AttemptId, text: str) -> None:
    """Comment on an attempt. An empty text removes the comment."""
    from capt_gui.workflows.lookups import find_attempt

    with open_store() as store:
        store.assignments.set_comment(find_attempt(store, attempt).id, text)


@app.command()
def move(attempt: AttemptId, learner: LearnerName) -> None:
    """Give an attempt to another learner."""
    from capt_gui.workflows.lookups import find_attempt

    with open_store() as store:
        store.attempts.move(find_attempt(store, attempt).id, store.learners.find(learner).id)


@app.command()
def discard(attempt: AttemptId, yes: Yes = False) -> None:
    """Delete an attempt and its recording. No later import brings it back."""
    from capt_gui.workflows.lookups import find_attempt

    with open_store() as store:
        found = find_attempt(store, attempt)
        if not yes:
            typer.confirm(f"Delete the recording of {found.task.text!r}?", abort=True, err=True)
        store.deletions.discard_attempt(found.id)


def _print_plan(plan: "FolderPlan", as_json: bool) -> None:
    rows = (
        {
            "audio": match.row.audio,
            "learner_id": match.learner and match.learner.id,
            "learner": match.learner.name if match.learner else match.row.learner,
            "new_learner": not (match.learner or match.row.problem),
            "text": match.row.text,
            "problem": match.row.problem,
        }
        for match in plan.matches
    )
    print_rows(rows, as_json, "")
