"""What each command costs on a usual input, and on one ten times as large."""

import shlex
import shutil
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from capt_gui.audio import SAMPLE_RATE
from capt_gui.audio.files import write_flac
from capt_gui.benchmarks.bench import Bench, Corpus, shuffled
from capt_gui.benchmarks.commands_timer import Cost, Timer
from capt_gui.benchmarks.report import Report, Row
from capt_gui.benchmarks.sample_school import fill_school
from capt_gui.classroom.store import Store
from capt_gui.discovery.folder import SHEET
from capt_gui.errors import CaptError
from capt_gui.tables.reader import read_table
from capt_gui.tables.writer import write_table
from capt_gui.training.corpora.records import Utterance

_LARGER = 10
_PASSAGE_SECONDS, _RECORDINGS, _SPEAKERS = 30, 15, 5
_LEARNERS, _SCHOOLS_ATTEMPTS, _OWN_ATTEMPTS, _PROMPTS = 30, 1000, 100, 20
_WELL_READ = 7


def measure(bench: Bench) -> Report:
    clips = replace(bench, limit=None).clips(
        Corpus.SPEECHOCEAN, lambda clip: (clip.accuracy or 0) >= _WELL_READ
    )
    if len(clips) < _RECORDINGS * _LARGER:
        raise CaptError(f"Timing the commands needs {_RECORDINGS * _LARGER} well-read clips.")
    clips = list(shuffled(clips, bench.random("commands")))
    groups: dict[str, Callable[[Timer, int], None]] = {
        f"a passage of {_sizes(_PASSAGE_SECONDS)} seconds": partial(_passage, clips),
        f"{_sizes(_RECORDINGS)} recordings": partial(_recordings, clips),
        f"{_sizes(_LEARNERS)} learners, {_sizes(_SCHOOLS_ATTEMPTS)} attempts": partial(
            _school, clips
        ),
        f"one learner, {_sizes(_OWN_ATTEMPTS)} attempts": _learner,
    }
    report = {}
    for title, group in bench.track(groups.items(), "Commands", len(groups)):
        small, large = (_costs(partial(group, scale=scale)) for scale in (1, _LARGER))
        report[title] = {name: _row(small[name], large[name]) for name in small}
    report["of one size"] = {name: _row(cost) for name, cost in _costs(_one_size).items()}
    return report


def _sizes(small: int) -> str:
    return f"{small} and {small * _LARGER}"


def _costs(group: Callable[[Timer], None]) -> dict[str, Cost]:
    with TemporaryDirectory() as folder:
        group(timer := Timer(Path(folder)))
    return timer.costs


def _row(small: Cost, large: Cost | None = None) -> Row:
    row: Row = {}
    for name, one, other in zip(("wall s", "CPU s", "peak MB"), small, large or small, strict=True):
        row |= {name: one, f"{name}, x{_LARGER}": other} if large else {name: one}
    return row


def _passage(clips: Sequence[Utterance], timer: Timer, scale: int) -> None:
    sounds, texts = [], []
    for clip in cycle(clips):
        sounds.append(clip.samples())
        texts.append(clip.text)
        if sum(map(len, sounds)) >= _PASSAGE_SECONDS * scale * SAMPLE_RATE:
            break
    write_flac(timer.folder / "passage.flac", np.concatenate(sounds))
    arguments = f"passage.flac --text {shlex.quote('. '.join(texts).lower())}"
    timer.run("assess --save", f"--learner Sample --json {arguments}")
    with Store(timer.folder / "school") as store:
        if not store.attempts.count():
            raise CaptError("The passage was refused, so its time would mislead.")
    timer.run("assess, as a table", arguments)


def _recordings(clips: Sequence[Utterance], timer: Timer, scale: int) -> None:
    (folder := timer.folder / "takes").mkdir()
    rows = []
    for index, clip in enumerate(clips[: _RECORDINGS * scale]):
        shutil.copyfile(clip.audio, folder / clip.audio.name)
        rows.append((clip.audio.name, clip.text, f"Learner {index % _SPEAKERS}"))
    write_table(folder / "manifest.csv", ("audio", "text", "learner"), rows)
    timer.run("assess --jobs 1", "--manifest takes/manifest.csv --json")
    timer.run("assess --jobs 2", "--manifest takes/manifest.csv --json")
    timer.run("assess --save", "--manifest takes/manifest.csv --json", on="laptop")
    timer.run("attempt import", "takes")
    timer.run("discover class", "--out class")
    _agree_with_guesses(timer.folder / "class" / SHEET)
    timer.run("discover save", "class")
    timer.run("discover select", "takes/manifest.csv --out found")
    _agree_with_guesses(timer.folder / "found" / SHEET)
    timer.run("discover patterns", "found")
    timer.run("model-set adapt", "found --name adapted")
    timer.run("model-set compare", "english adapted")
    timer.run("model-set use", "adapted")
    timer.run("model-set rescore")


def _agree_with_guesses(sheet: Path) -> None:
    columns = ("audio", "word_index", "phone_index", "expected", "clip", "guess")
    rows = [[row.cells[name] for name in columns] for row in read_table(sheet, columns).rows]
    write_table(sheet, (*columns, "label"), [[*row, row[-1]] for row in rows])


def _school(clips: Sequence[Utterance], timer: Timer, scale: int) -> None:
    """One class holds everyone, so that a class's commands grow too."""
    size = _LEARNERS * scale
    with Store(timer.folder / "school") as store:
        school = fill_school(store, size, _SCHOOLS_ATTEMPTS * scale, class_size=size)
        group, homework = school.classes[0].id, store.assignments.all()[0].id
        first, second = (learner.id for learner in school.learners[:2])
    write_table(timer.folder / "roster.csv", ["name"], [[f"Pupil {n}"] for n in range(size)])
    sentences = islice(dict.fromkeys(clip.text.capitalize() for clip in clips), _PROMPTS * scale)
    write_table(timer.folder / "lesson.csv", ["text"], [[text] for text in sentences])
    for name, arguments in (
        ("class list", ""),
        ("class heat-map", group),
        ("class patterns", group),
        ("learner list", ""),
        ("attempt list", "--limit 0"),
        ("assignment list", ""),
        ("assignment show", homework),
        ("assignment queue", ""),
        ("assignment mark", f"{homework} {first} A"),
        ("lesson add", "Sentences --file lesson.csv"),
        ("lesson generate", f"Patterns --class {group}"),
        ("assignment add", f"Sentences --class {group}"),
        ("send assignment", f"{homework} --each --out sent"),
        ("send feedback", f"--class {group} --out sent"),
        ("report pdf", f"class.pdf --class {group}"),
        ("report gradebook", "marks.xlsx"),
        ("backup create", ""),
        ("learner roster", f"roster.csv --class {group}"),
        ("learner merge", f"{first} {second} --yes"),
        ("learner delete", f"{first} --yes"),
    ):
        timer.run(name, str(arguments))
    with Store(timer.folder / "school") as store:
        backup = store.backups.all()[0].name
    timer.run("backup restore", backup)


def _learner(timer: Timer, scale: int) -> None:
    with Store(timer.folder / "home") as store:
        (learner,) = fill_school(store, 1, _OWN_ATTEMPTS * scale).learners
    timer.run("profile", str(learner.id), on="home")
    timer.run("report pdf", f"own.pdf --learner {learner.id}", on="home")
    timer.run("report textgrids", f"grids --learner {learner.id}", on="home")
    timer.run("send work", f"{learner.id} --out work.capt", on="home")
    timer.run("receive work", "work.capt --new")
    timer.run("learner export", f"{learner.id} --out all.capt", on="home")
    timer.run("learner import", "all.capt", on="laptop")


def _one_size(timer: Timer) -> None:
    timer.run("--help")
    timer.run("lesson list")
    timer.run("model-set list")
    timer.run("model-set inspect", "english")
    timer.run("model-set patterns", "--out patterns.csv")
    timer.run("model-set edit", "patterns.csv --name edited")
    timer.run("model-set export", "edited edited.zip")
    timer.run("model-set import", "edited.zip", on="laptop")
    timer.run("model-set remove", "edited")
