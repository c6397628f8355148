from dataclasses import replace
from datetime import date
from pathlib import Path
from random import Random

import numpy as np
import pytest

from capt_gui.audio.files import read_audio
from capt_gui.classroom.deletions import LABELLING_CACHE
from capt_gui.classroom.exchange.identities import merge_learners, unlink_ids
from capt_gui.classroom.records import Purpose
from capt_gui.errors import CaptError
from capt_gui.workflows import exchange
from capt_gui.workflows.exchange import Kind, WhoseFileError, preview, receive
from tests.classroom.takes import SAMPLES, assessed, save, sounds_of
from tests.workflows.school import everything, parts_of, small_school, write_parts

FIXTURES = Path(__file__).parent / "fixtures"
WORK, ANY = {Kind.WORK}, set(Kind)


@pytest.fixture
def school(store):
    return small_school(store)


@pytest.mark.parametrize("addressed", [False, True])
def test_an_assignment_goes_home_and_its_marks_come_back(
    store, school, computer, tmp_path, addressed
):
    home, homework = computer(), school.homework
    me = home.learners.add("zo")
    to = school.zoe.id if addressed else None
    sent = exchange.send_assignment(store, homework.id, tmp_path, to)
    with pytest.raises(WhoseFileError):
        receive(home, sent, ANY)
    receive(home, sent, ANY, me.id)
    (work,) = home.assignments.of_learner(me.id)
    assert (work.assignment.prompts, work.assignment.due) == (homework.prompts, date(2030, 5, 6))
    assert home.lessons.find(homework.lesson_id).pronunciations == {"read": "R EH D"}
    np.testing.assert_allclose(home.lessons.model_audio(school.own.id, "read"), SAMPLES, atol=1e-4)

    take = save(home, me.id, text="sink", purpose=Purpose(assignment_id=homework.id))
    save(home, me.id, text="private")
    back = exchange.send_work(home, me.id, tmp_path, homework.id)
    assert preview(store, back).learner == (school.zoe if addressed else None)
    got = receive(store, back, WORK, None if addressed else school.zoe.id)
    assert (got.learner, got.changes.attempts) == (school.zoe, 1)
    assert store.attempts.get(take.id).recording.read_bytes() == take.recording.read_bytes()
    assert [work.learner for work in store.assignments.review_queue()] == [school.zoe]

    store.overrulings.set(take.id, 0, 0, ["TH"])
    store.assignments.mark(homework.id, school.zoe.id, "A")
    receive(home, exchange.send_feedback(store, school.zoe.id, tmp_path), ANY)
    assert sounds_of(home.attempts.get(take.id).assessment) == "TH IH NG K"
    assert home.assignments.of_learner(me.id)[0].mark.grade == "A"
    assert home.assignments.comment(school.judged.id) == "Tongue out"
    assert (home.learners.all(), home.learners.muted(me.id)) == ([me], {"R"})


def test_siblings_share_one_file_and_get_a_later_due_date(store, school, computer, tmp_path):
    home = computer()
    twins = [home.learners.add(name) for name in ("Ana", "Eva")]
    old = exchange.send_assignment(store, school.homework.id, tmp_path / "old")
    store.assignments.update(school.homework.id, due=date(2031, 1, 1))
    new = exchange.send_assignment(store, school.homework.id, tmp_path / "new")
    for path, twin in ((old, twins[0]), (new, twins[0]), (old, twins[1])):
        receive(home, path, ANY, twin.id)
    assert [home.assignments.of_learner(t.id)[0].assignment.due.year for t in twins] == [2031] * 2


def test_its_own_files_change_nothing_at_school(store, school, tmp_path):
    before, zoe = everything(store), school.zoe.id
    for path in (
        exchange.send_assignment(store, school.homework.id, tmp_path, zoe),
        exchange.send_work(store, zoe, tmp_path),
        exchange.send_feedback(store, zoe, tmp_path),
        exchange.export_learner(store, zoe, tmp_path),
    ):
        assert not receive(store, path, ANY).changes
        assert path.stat().st_mode & 0o077 == 0
        text = repr(parts_of(path))
        for secret in ("Omar", "Classmate", school.omar.id, school.omars.id):
            assert str(secret) not in text
    assert everything(store) == before


def test_a_file_for_the_class_names_nobody(store, school, tmp_path):
    text = repr(parts_of(exchange.send_assignment(store, school.homework.id, tmp_path)))
    assert "Week 1" in text
    assert not any(str(x) in text for x in ("Zo", "Omar", school.zoe.id, school.omar.id))


def test_a_name_alone_links_nobody(store, school, computer, tmp_path):
    home = computer()
    take = save(home, "Zoë", purpose=Purpose(assignment_id=school.homework.id))
    path = exchange.send_work(home, take.learner_id, tmp_path)
    found = preview(store, path)
    assert (found.learner, found.namesakes) == (None, (school.zoe,))
    with pytest.raises(WhoseFileError):
        receive(store, path, WORK)
    other = receive(store, path, WORK, as_new=True).learner
    assert (store.attempts.count(other.id), store.attempts.count(school.zoe.id)) == (1, 2)
    assert [work.learner for work in store.assignments.review_queue()] == [other]
    with pytest.raises(CaptError, match="belongs to Zoë"):
        receive(store, path, WORK, school.omar.id)

    merge_learners(store, school.zoe.id, other.id)
    save(home, "Zoë")
    receive(store, exchange.send_work(home, other.id, tmp_path), WORK)
    assert (store.attempts.count(school.zoe.id), len(store.learners.all())) == (4, 2)
    unlink_ids(store, school.zoe.id)
    assert preview(store, path).learner is None


def test_merging_learners_loses_nothing(store, school):
    kept = merge_learners(store, store.learners.add("Zoe G").id, school.zoe.id)
    (work,) = store.assignments.of_learner(kept.id)
    assert (kept.first_language, work.attempts, work.mark.grade) == ("spanish", 2, "B+")
    assert store.learners.muted(kept.id) == {"R"}
    assert len(store.listening.answers(kept.id)) == len(store.deletions.discarded(kept.id)) == 1
    assert sounds_of(store.attempts.get(school.judged.id).assessment) == "TH/F IH NG K"
    assert len(store.sounds.recent(kept.id)) == 8


def test_deleting_a_merged_learner_tells_of_older_backups(store, school):
    backup = store.backups.create()
    (store.folder / LABELLING_CACHE).mkdir()
    kept = merge_learners(store, store.learners.add("Zoe G").id, school.zoe.id)
    assert [b.name for b in store.deletions.delete_learner(kept.id).backups] == [backup.name]
    assert not (store.folder / LABELLING_CACHE).exists()


def test_a_discarded_or_moved_take_stays_so(store, school, tmp_path):
    path = exchange.send_work(store, school.zoe.id, tmp_path)
    store.deletions.discard_attempt(school.judged.id)
    store.attempts.move(school.plain.id, school.omar.id)
    before = everything(store)
    assert not receive(store, path, WORK).changes
    assert everything(store) == before


@pytest.mark.parametrize("meanwhile", ["nothing", "discarded", "moved on", "first owner merged"])
def test_a_moved_take_stays_deleted_with_its_new_owner(store, school, tmp_path, meanwhile):
    path, owner = exchange.send_work(store, school.zoe.id, tmp_path), school.omar
    store.attempts.move(school.plain.id, owner.id)
    if meanwhile == "discarded":
        store.deletions.discard_attempt(school.plain.id)
    elif meanwhile == "moved on":
        store.attempts.move(school.plain.id, (owner := store.learners.add("Ana")).id)
    elif meanwhile == "first owner merged":
        merge_learners(store, store.learners.add("Zoe G").id, school.zoe.id)
    store.deletions.delete_learner(owner.id)
    before = everything(store)
    assert not receive(store, path, WORK).changes
    assert everything(store) == before and not school.plain.recording.exists()


def test_a_deleted_learners_own_export_brings_back_a_take_moved_to_them(store, school, tmp_path):
    store.attempts.move(school.plain.id, school.omar.id)
    path = exchange.export_learner(store, school.omar.id, tmp_path)
    store.deletions.delete_learner(school.omar.id)
    receive(store, path, {Kind.LEARNER}, as_new=True)
    assert store.attempts.ids(school.omar.id) == [school.plain.id, school.omars.id]


def test_a_learners_file_cannot_change_marks_overrulings_or_others(store, school, tmp_path):
    parts = parts_of(exchange.export_learner(store, school.zoe.id, tmp_path))
    contents, later = parts["contents.json"], "2100-01-01T00:00:00Z"
    for key, change in {
        "marks": {"grade": "A+"},
        "overrulings": {"said": ["TH"]},
        "comments": {"text": "Perfect"},
        "mutings": {"phone": "TH"},
        "assignments": {"due": "2099-01-01"},
        "classes": {"name": "Mine"},
    }.items():
        contents[key][0] |= change | {"changed_at": later}
    contents["learner"] |= {"name": "Boss", "changed_at": later}
    contents["other_ids"] = [str(school.omar.id)]
    contents["answers"][0]["learner_id"] = str(school.omar.id)
    contents["discarded"] += [str(school.omars.id), str(school.judged.id)]
    contents["attempts"].append(str(school.omars.id))
    judged = parts[f"attempts/{school.judged.id}.json"]
    judged |= {"assessed_at": later, "moved_at": later, "model_set": "mine"}
    parts[f"attempts/{school.omars.id}.json"] = judged
    before = everything(store)
    receive(store, write_parts(tmp_path / "edited", parts), WORK)
    parts["header.json"]["kind"] = "feedback"
    with pytest.raises(CaptError, match="holds a teacher's feedback, not a learner's work"):
        receive(store, write_parts(tmp_path / "edited", parts), WORK)
    assert everything(store) == before


@pytest.mark.parametrize("seed", range(3))
def test_laptops_merge_alike_in_any_order(computer, tmp_path, seed):
    random, laptops, files = Random(seed), [computer(), computer()], []
    me = laptops[0].learners.add("Zoë")
    laptops[1].learners.table.merge([me])
    made, discarded = set(), set()
    for number in range(8):
        laptop = random.choice(laptops)
        if files and random.random() < 0.5:
            receive(laptop, random.choice(files), WORK)
        made.add(save(laptop, me.id).id)
        laptop.listening.save(me.id, "lesson", "think", "sink", "voice")
        some = random.choice(laptop.attempts.ids())
        if random.random() < 0.3:
            laptop.deletions.discard_attempt(some)
            discarded.add(some)
        else:
            laptop.attempts.rescore(some, assessed("TH/T IH NG K"), f"set {number}")
        files.append(exchange.send_work(laptop, me.id, tmp_path / str(number)))
    results = []
    for order in (files, files[::-1], random.sample(files * 2, 16)):
        merged = computer()
        for path in order:
            receive(merged, path, WORK, as_new=True)
        assert set(merged.attempts.ids()) == made - discarded
        results.append(everything(merged))
    assert results[0] == results[1] == results[2]


def test_an_export_holds_all_about_a_learner(store, school, computer, tmp_path):
    path = exchange.export_learner(store, school.zoe.id, tmp_path)
    store.deletions.delete_learner(school.omar.id)
    elsewhere = computer()
    receive(elsewhere, path, {Kind.LEARNER}, as_new=True)
    ours, theirs = everything(store), everything(elsewhere)
    del ours["assignments"], theirs["assignments"]
    assert ours == theirs
    (work,) = elsewhere.assignments.of_learner(school.zoe.id)
    assert work.assignment == replace(school.homework, class_id=None, learner_ids=(school.zoe.id,))


def test_cancelling_changes_nothing(store, school, computer, tmp_path):
    def cancel(done, total):
        if done:
            raise InterruptedError

    home = computer()
    before, path = everything(home), exchange.send_work(store, school.zoe.id, tmp_path)
    with pytest.raises(InterruptedError):
        receive(home, path, WORK, as_new=True, progress=cancel)
    assert everything(home) == before


@pytest.mark.parametrize("name", ["../../a", "C:\\b", "..", "CON", "𠀀" * 200])
def test_any_name_makes_a_file_in_the_folder(store, school, tmp_path, name):
    store.learners.update(school.zoe.id, name=name)
    store.assignments.update(school.homework.id, title=name)
    path = exchange.send_work(store, school.zoe.id, tmp_path, school.homework.id)
    assert [*tmp_path.iterdir()] == [path]


def test_files_of_version_1_open(store):
    for kind in ("assignment", "work", "feedback", "learner"):
        got = receive(store, FIXTURES / f"{kind}-v1.capt", {Kind(kind)}, as_new=True)
        assert got.kind == kind
        assert got.changes or kind == "learner"
    zoe = store.learners.find("Zoë")
    (work,) = store.assignments.of_learner(zoe.id)
    assert (work.attempts, work.mark.comment) == (2, "Good start")
    assert [each.name for each in store.classes.of_learner(zoe.id)] == ["7B"]
    judged = store.attempts.get(store.attempts.ids()[0])
    assert sounds_of(judged.assessment) == "TH/F IH NG K"
    assert len(read_audio(judged.recording)) == len(SAMPLES)
    assert store.lessons.recorded_texts(work.assignment.lesson_id) == {"read"}


def test_a_moved_take_does_not_name_its_first_learner(store, school, tmp_path):
    take = save(store, school.omar.id, purpose=Purpose(source_file="Omar 1.m4a"))
    assert "Omar 1" in repr(parts_of(exchange.export_learner(store, school.omar.id, tmp_path)))
    store.attempts.move(take.id, school.zoe.id)
    store.assignments.set_comment(take.id, "Well said")
    assert "Omar" not in repr(parts_of(exchange.send_feedback(store, school.zoe.id, tmp_path)))


def test_a_take_in_place_of_a_discarded_one_comes_up_for_review(store, school):
    def waiting():
        return school.zoe in [work.learner for work in store.assignments.review_queue()]

    store.deletions.discard_attempt(school.plain.id)
    assert not waiting()
    save(store, school.zoe.id, purpose=Purpose(assignment_id=school.homework.id))
    assert waiting()
    store.assignments.mark(school.homework.id, school.zoe.id, "A")
    assert not waiting()
