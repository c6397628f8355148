import pytest

from capt_gui.audio.files import write_flac
from capt_gui.decoder.assessment import Assessment, Status
from capt_gui.workflows.recordings.importing import import_folder
from capt_gui.workflows.recordings.plan import plan_folder
from tests.classroom.takes import SAMPLES, assessed
from tests.workflows.school import everything, small_school


class FakeAssessor:
    identity = "fake"

    def __init__(self):
        self.asked = []

    def assess(self, samples, text, **options):
        self.asked.append(options)
        return (
            assessed(text=text) if text != "hush" else Assessment(text, Status.NO_SPEECH, "Quiet.")
        )


def fill(folder, *names):
    for number, name in enumerate(names, 1):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_flac(folder / name, SAMPLES / number)


def run(store, folder, progress=lambda done, total: None, **options):
    plan, assessor = plan_folder(store, folder, **options), FakeAssessor()
    return import_folder(store, plan, lambda name: assessor, progress=progress), assessor.asked


@pytest.mark.parametrize(
    ("name", "learner", "text"),
    [
        ("Zoë/take 3.flac", "Zoë", "read"),
        ("7B/Omar/sink.flac", "Omar", "sink"),
        ("Omar/Monday/sink.flac", "Omar", "sink"),
        ("zoe\u0308_think (2).FLAC", "Zoë", "think"),
        ("Omar - 02.flac", "Omar", "sink"),
        ("Omar_monday_1.flac", "Omar", "think"),
        ("Mei_Chen_read.flac", "new Mei Chen", "read"),
        ("Omar Khan 1.flac", "new Omar Khan", "think"),
    ],
)
def test_names_say_who_and_what(store, tmp_path, name, learner, text):
    fill(tmp_path, name, "._junk.flac")
    (match,) = plan_folder(store, tmp_path, lesson_id=small_school(store).own.lesson.id).matches
    who = match.learner.name if match.learner else f"new {match.row.learner}"
    assert (who, match.row.text, match.row.problem) == (learner, text, None)


def test_what_is_unclear_is_left_out(store, tmp_path):
    school = small_school(store)
    store.learners.add("Omar")
    fill(tmp_path, "Omar 1.flac", "Zoë 9.flac", "think.flac")
    plan = plan_folder(store, tmp_path, lesson_id=school.own.lesson.id)
    causes = ["More than one learner", "End the file's name", "No learner"]
    assert [m.row.problem[: len(c)] for m, c in zip(plan.matches, causes, strict=True)] == causes
    assert (
        plan_folder(store, tmp_path, assignment_id=school.homework.id).matches[0].learner
        == school.omar
    )


def test_an_assignments_recordings_count_for_it(store, tmp_path):
    school = small_school(store)
    fill(tmp_path, "Zoë/read.flac", "Zoë/sink.flac", "Nia/sink.flac", "Nia/think.flac")
    _, asked = run(store, tmp_path, assignment_id=school.homework.id)
    done = {w.learner.name: w.prompts_done for w in store.assignments.progress(school.homework.id)}
    assert done == {"Nia": 2, "Omar": 1, "Zoë": 3}
    zoes = [(a["phones"], a["contrast"]) for a in asked if a["first_language"] == "spanish"]
    assert zoes == [("R EH D", None), (None, "think")]


def test_a_manifest_and_text_files(store, tmp_path):
    fill(tmp_path, "Ana 1.flac", "Bo 1.flac", "Cy 1.flac")
    (tmp_path / "Ana 1.txt").write_text("\ufeffthank\r\nyou", encoding="utf-8")
    (tmp_path / "Bo 1.txt").write_text("hush")
    (tmp_path / "marks.csv").write_text("name,mark\nAna,3\n")
    result, _ = run(store, tmp_path)
    assert [each.task.text for each in store.attempts.summaries()] == ["thank you"]
    assert {name: why[:6] for name, why in result.left_out} == {
        "Bo 1.flac": "Quiet.",
        "Cy 1.flac": "No pro",
    }
    (tmp_path / "list.csv").write_text("audio,text,learner\nCy 1.flac,hi,Di\ngone.wav,hi,Ed\n")
    assert run(store, tmp_path)[0].left_out == [("gone.wav", "There is no such file.")]
    assert [each.name for each in store.learners.all()] == ["Ana", "Di"]


def test_a_cancelled_import_goes_on_and_nothing_comes_twice(store, tmp_path):
    def cancel(done, total):
        if done == 2:
            raise InterruptedError

    fill(tmp_path, "Ana 1.flac", "Ana 2.flac", "Ana 3.flac", "Bo 1.flac")
    with pytest.raises(InterruptedError):
        run(store, tmp_path, cancel, text="think")
    result, _ = run(store, tmp_path, text="think")
    assert (len(result.known), len(result.saved), len(store.learners.all())) == (2, 2, 2)
    store.attempts.move(result.saved[0], store.learners.find("Bo").id)
    store.deletions.discard_attempt(result.saved[1])
    before = everything(store)
    assert run(store, tmp_path, text="think")[1] == []
    assert everything(store) == before
    store.attempts.move(result.saved[0], (guest := store.learners.add("Guest")).id)
    store.deletions.delete_learner(guest.id)
    assert run(store, tmp_path, text="think")[1] == []


def test_a_namesake_in_another_class_does_not_get_the_recordings(store, tmp_path):
    school, other = small_school(store), store.classes.add("8A")
    fill(tmp_path, "Omar 1.flac")
    result, _ = run(store, tmp_path, text="think", class_id=other.id)
    assert not result.saved and "another class" in result.left_out[0][1]
    unplaced = store.learners.add("Omar")
    run(store, tmp_path, text="think", class_id=other.id)
    assert (store.attempts.count(unplaced.id), store.attempts.count(school.omar.id)) == (1, 1)
