"""Records from other machines give the same store in any order, however often they come."""

import shutil
from dataclasses import replace
from datetime import timedelta
from itertools import permutations
from uuid import uuid4

import pytest

from capt_gui.classroom.records import Learner, now
from capt_gui.classroom.store import Store
from capt_gui.coaching.lessons import Lesson
from capt_gui.errors import CaptError
from capt_gui.phonetics.prompt import Accent
from tests.classroom.takes import assessed, save, sounds_of


def send(source, target):
    with target.transaction():
        target.learners.table.merge(source.learners.all())
        attempts = [*map(source.attempts.get, source.attempts.ids())]
        for attempt in attempts:
            shutil.copy(attempt.recording, target.recordings.path(attempt.id))
        changed = target.attempts.merge(attempts)
        for learner in source.learners.all():
            target.deletions.merge_discarded(learner.id, source.deletions.discarded(learner.id))
            changed += target.listening.merge(source.listening.answers(learner.id))
        return changed + len(target.overrulings.merge(source.overrulings.labels(with_removed=True)))


def test_edits_on_three_machines_all_hold_in_any_order(tmp_path):
    with Store(tmp_path / "a") as a, Store(tmp_path / "b") as b, Store(tmp_path / "c") as c:
        kept, discarded, omar = save(a), save(a), a.learners.add("Omar")
        a.overrulings.set(kept.id, 0, 1, ["IY"])
        for other in (b, c):
            send(a, other)
        a.attempts.move(kept.id, omar.id)
        a.listening.save(omar.id, "th-s", "thin", "sin", "cori")
        b.attempts.rescore(kept.id, assessed("TH/F IH NG K/-"), "set 2")
        b.deletions.discard_attempt(discarded.id)
        c.overrulings.set(kept.id, 0, 0, ["TH"])
        c.overrulings.withdraw(kept.id, 0, 1)
        c.overrulings.set(discarded.id, 0, 0, ["TH"])
        for number, order in enumerate(permutations((a, b, c))):
            with Store(tmp_path / str(number)) as merged:
                assert sum(send(source, merged) for source in order) > 0
                assert sum(send(source, merged) for source in order) == 0
                (attempt,) = map(merged.attempts.get, merged.attempts.ids())
                assert (attempt.learner_id, attempt.model_set) == (omar.id, "set 2")
                assert sounds_of(attempt.assessment) == "TH IH NG K/-"
                assert {o.heard for o in merged.sounds.recent(omar.id)} == {"TH", "IH", "NG", None}
                assert merged.sounds.recent(kept.learner_id) == []
                assert list(merged.recordings.folder.iterdir()) == [attempt.recording]


def test_a_tie_in_time_is_settled_the_same_way_in_any_order(store):
    at = now()
    for names in permutations(("Ana", "Anna", "Anya")):
        learner_id = uuid4()
        store.learners.table.merge(Learner(learner_id, name, changed_at=at) for name in names)
    assert len({learner.name for learner in store.learners.all()}) == 1


def test_an_edit_outranks_a_copy_from_a_clock_that_runs_ahead(store):
    theirs = Learner(uuid4(), "Ana", changed_at=now() + timedelta(days=400))
    store.learners.table.merge([theirs])
    store.learners.update(theirs.id, name="Anna")
    assert store.learners.table.merge([theirs]) == []
    assert store.learners.get(theirs.id).name == "Anna"


def test_an_attempt_without_its_recording_is_refused_with_the_rest(store):
    known = save(store)
    newer = replace(known, model_set="set 2", assessed_at=now())
    with pytest.raises(CaptError, match="no recording"):
        store.attempts.merge([newer, replace(known, id=uuid4())])
    assert [*map(store.attempts.get, store.attempts.ids())] == [known]


def test_a_lesson_is_stored_alike_in_every_run(store):
    store.lessons.save(Lesson("", "Week 1", words=("read",)))
    (saved,) = store.lessons.all()
    # A tie in time goes by the stored text, so its order must not follow the run's hashing.
    for accents in permutations(Accent):
        lesson = replace(saved.lesson, accents=accents)
        store.lessons.table.save(replace(saved, lesson=lesson))
        assert store.lessons.find(saved.id).lesson.accents == accents
