"""`capt learner`: the people on this computer."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from capt_gui.cli.desk import common, exchange
from capt_gui.cli.desk.common import ClassName, LearnerName, OfClass
from capt_gui.cli.options import AsJson, Yes, group, open_store
from capt_gui.cli.output import Row, print_result, print_rows, say
from capt_gui.phonetics.prompt import Accent

if TYPE_CHECKING:
    from capt_gui.classroom.records import Learner
    from capt_gui.classroom.store import Store

app = group("Add, change, export and delete learners.")

FirstLanguage = Annotated[str | None, typer.Option(help="Such as spanish or korean.")]
TargetAccent = Annotated[
    Accent | None, typer.Option(case_sensitive=False, help="The accent that they aim for.")
]


@app.command("list")
def list_learners(of_class: OfClass = None, as_json: AsJson = False) -> None:
    """List the learners."""
    from capt_gui.workflows.lookups import class_learners

    with open_store() as store:
        learners = class_learners(store, common.class_id(store, of_class))
        rows = [_row(store, learner) for learner in learners]
    print_rows(rows, as_json, "There are no learners yet. See: capt learner --help")


@app.command()
def add(
    name: str,
    of_class: OfClass = None,
    first_language: FirstLanguage = None,
    accent: TargetAccent = None,
    as_json: AsJson = False,
) -> None:
    """Add a learner, even if another has that name."""
    with open_store() as store, store.transaction():
        learner = store.learners.add(name, **_choices(first_language, accent))
        if class_id := common.class_id(store, of_class):
            store.classes.join(class_id, learner.id)
        row = _row(store, learner)
    print_result(row, as_json, f"Added {learner.name} ({str(learner.id)[:8]}).")


@app.command()
def roster(file: Path, of_class: OfClass = None, as_json: AsJson = False) -> None:
    """Add learners from CSV or xlsx.

    The columns are name (or first name and last name), and optionally class, first language and
    accent. Importing it again adds nobody twice.
    """
    from capt_gui.workflows.desk.roster import import_roster

    with open_store() as store:
        result = import_roster(store, file, common.class_id(store, of_class))
        rows = {key: [_row(store, each) for each in found] for key, found in vars(result).items()}
    print_result(rows, as_json, f"Added: {len(result.added)}. Already here: {len(result.known)}.")
    for name in dict.fromkeys(each.name for each in result.namesakes):
        say(f"More than one learner is called {name}. If they are one, merge them.", err=True)


@app.command()
def rename(learner: LearnerName, new_name: str) -> None:
    """Rename a learner."""
    with open_store() as store:
        store.learners.update(store.learners.find(learner).id, name=new_name)


@app.command("set")
def set_choices(
    learner: LearnerName, first_language: FirstLanguage = None, accent: TargetAccent = None
) -> None:
    """Set a learner's first language or accent."""
    with open_store() as store:
        store.learners.update(store.learners.find(learner).id, **_choices(first_language, accent))


@app.command()
def enrol(
    learner: LearnerName,
    school_class: ClassName,
    remove: Annotated[bool, typer.Option("--remove", help="Take them out of it.")] = False,
) -> None:
    """Put a learner in a class."""
    with open_store() as store:
        change = store.classes.leave if remove else store.classes.join
        change(store.classes.find(school_class).id, store.learners.find(learner).id)


@app.command()
def mute(
    learner: LearnerName,
    sounds: Annotated[list[str], typer.Argument(help="Symbols or IPA.")],
    remove: Annotated[bool, typer.Option("--remove", help="Correct them again.")] = False,
) -> None:
    """Stop correcting some sounds for a learner, as for a lisp."""
    from capt_gui.discovery.typed_labels import parse_label
    from capt_gui.workflows.model_sets.languages import learner_language

    with open_store() as store:
        found = store.learners.find(learner).id
        language, muted = learner_language(store, found), store.learners.muted(found)
        phones = {p for s in sounds for p in parse_label(s, language) if p in language.inventory}
        store.learners.set_muted(found, muted - phones if remove else muted | phones)
        say(f"Muted: {' '.join(sorted(store.learners.muted(found))) or 'nothing'}.")


@app.command()
def merge(keep: LearnerName, other: LearnerName, yes: Yes = False) -> None:
    """Make one learner of two. Everything of OTHER's goes to KEEP."""
    from capt_gui.classroom.exchange.identities import merge_learners

    with open_store() as store:
        kept, gone = store.learners.find(keep), store.learners.find(other)
        if not yes:
            typer.confirm(f"Merge {gone.name!r} into {kept.name!r} for good?", abort=True, err=True)
        merge_learners(store, kept.id, gone.id)
        say(f"Merged. {kept.name}'s attempts: {store.attempts.count(kept.id)}.")


@app.command()
def unlink(learner: LearnerName) -> None:
    """Forget which files from other computers are this learner's, after a wrong choice."""
    from capt_gui.classroom.exchange.identities import unlink_ids

    with open_store() as store:
        unlink_ids(store, store.learners.find(learner).id)


app.command()(exchange.export)
app.command("import")(exchange.import_learner)


@app.command()
def delete(learner: LearnerName, yes: Yes = False, as_json: AsJson = False) -> None:
    """Delete a learner with all their results and recordings."""
    with open_store() as store:
        found = store.learners.find(learner)
        if not yes:
            typer.confirm(f"Delete {found.name!r} and their recordings?", abort=True, err=True)
        remains = store.deletions.delete_learner(found.id)
    backups = [backup.name for backup in remains.backups]
    left = "No backup holds anything of theirs."
    if remains.until:
        left = (
            f"Backups that keep their name and results, but no sound: {len(backups)}. The last "
            f"goes after {remains.until.astimezone():%Y-%m-%d}, or later if the program is "
            "seldom used."
        )
    if damaged := [*map(str, remains.damaged)]:
        left += f" A damaged store may still hold them, until you delete it: {', '.join(damaged)}."
    print_result(
        {"attempts": remains.attempts_deleted, "backups": backups, "until": remains.until}
        | {"damaged": damaged},
        as_json,
        f"Deleted {found.name}. Attempts deleted: {remains.attempts_deleted}. {left} "
        "Files that were sent or exported are not touched.",
    )


def _choices(first_language: str | None, accent: Accent | None) -> dict[str, object]:
    choices: dict[str, object] = {"accent": accent} if accent else {}
    if first_language is not None:
        choices["first_language"] = first_language.strip().casefold() or None
    return choices


def _row(store: "Store", learner: "Learner") -> Row:
    return {
        "id": learner.id,
        "name": learner.name,
        "classes": [each.name for each in store.classes.of_learner(learner.id)],
        "first_language": learner.first_language,
        "accent": learner.accent,
        "muted": sorted(store.learners.muted(learner.id)),
        "attempts": store.attempts.count(learner.id),
    }
