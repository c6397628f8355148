import os
from datetime import timedelta
from uuid import uuid4

import pytest

from capt_gui.classroom.backups import KEPT_FOR, Backups, Reason
from capt_gui.classroom.failures import DamagedStoreError
from capt_gui.classroom.records import Purpose, now
from capt_gui.classroom.restore import restore
from capt_gui.classroom.store import Store
from capt_gui.coaching.lessons import Lesson
from capt_gui.errors import CaptError
from capt_gui.workflows.profiles import learner_patterns
from tests.classroom.takes import SAMPLES, save

DAY = timedelta(days=1)


@pytest.fixture
def set_clock(monkeypatch):
    return lambda moment: monkeypatch.setattr("capt_gui.classroom.backups.now", lambda: moment)


def test_closing_backs_up_once_a_day_and_only_after_a_change(capt_home, set_clock):
    counts, start = [], now()
    for days, change in ((-3, True), (-2.5, True), (1, True), (3, False)):
        set_clock(start + days * DAY)
        with Store() as store:
            if change:
                save(store)
        counts.append(len(Backups(capt_home).all()))
    assert counts == [1, 1, 2, 2]


def test_backups_thin_with_age_and_go_at_the_limit(capt_home, set_clock):
    backups, start = Backups(capt_home), now()
    backups.folder.mkdir()
    for day in range(260):
        set_clock(today := start + day * DAY)
        reason = Reason.MANUAL if day in (20, 100) else Reason.AUTOMATIC
        (backups.folder / f"{today:%Y%m%d-%H%M%S-%f}-{reason}.sqlite").touch()
        backups.thin()
    ages = [(today - backup.made_at).days for backup in backups.all()]
    assert ages[:7] == [0, 1, 2, 3, 4, 5, 6] and 159 in ages
    assert 4 <= sum(7 <= age < 35 for age in ages) <= 5
    assert 5 <= sum(age >= 35 for age in ages) <= 7 and max(ages) < KEPT_FOR.days + 5


@pytest.mark.parametrize("days_ahead", [40, 200, 4000])
def test_a_clock_that_is_ahead_expires_no_backup(capt_home, set_clock, days_ahead):
    start = now()
    with Store(automatic_backups=False) as store:
        save(store)
        for days, reason in ((90, Reason.MANUAL), *((d, Reason.AUTOMATIC) for d in (60, 3, 2, 1))):
            set_clock(start - days * DAY)
            store.backups.create(reason)
        earlier = set(store.backups.all())
    for days in (days_ahead, days_ahead + 1, 1):
        set_clock(start + days * DAY)
        with Store() as store:
            store.backups.create(Reason.AUTOMATIC)
        assert earlier < set(Backups(capt_home).all())


def test_a_restore_has_no_attempt_without_sound_and_can_be_undone(store):
    kept, discarded = save(store), save(store)
    backup = store.backups.create()
    store.deletions.discard_attempt(discarded.id)
    later = save(store)
    restored = restore(store.folder, backup)
    assert (restored.attempts, restored.left_out, store.attempts.ids()) == (1, 1, [kept.id])
    assert {o.attempt_id for o in store.sounds.recent(kept.learner_id)} == {kept.id}
    os.utime(later.recording, (0, 0))
    store.deletions.sweep()
    restore(store.folder, restored.replaced)
    assert store.attempts.ids() == [kept.id, later.id]


def test_a_damaged_store_is_explained_then_restored_and_kept(capt_home):
    with Store() as store:
        attempt = save(store)
    (capt_home / "classroom.sqlite").write_text(junk := "not a database, " * 20)
    with pytest.raises(CaptError, match="classroom.sqlite: it is damaged.*capt backup"):
        Store()
    assert restore(capt_home, Backups(capt_home).all()[0]).replaced.read_text() == junk
    with Store() as store:
        assert store.attempts.get(attempt.id) == attempt


@pytest.mark.parametrize("kept_bytes", [0, 50, 20_000])
def test_a_damaged_backup_changes_nothing(store, kept_bytes):
    backup, attempt = store.backups.create(), save(store)
    backup.path.write_bytes(backup.path.read_bytes()[:kept_bytes])
    with pytest.raises(CaptError, match="damaged. Choose another backup"):
        restore(store.folder, backup)
    assert store.attempts.ids() == [attempt.id]


def test_deleting_a_learner_leaves_no_trace_but_in_backups(store):
    other = save(store, "Omar")
    store.backups.create()
    learner, year = store.learners.add("Xanthippe"), store.classes.add("Year 5")
    store.classes.join(year.id, learner.id)
    task = store.assignments.add(Lesson("l", "Week 1", words=("a",)), learner_ids=[learner.id])
    for _ in range(5):
        attempt = save(store, learner.id, text="quokka", purpose=Purpose(assignment_id=task.id))
    store.overrulings.set(attempt.id, 0, 1, ["IY"])
    store.assignments.set_comment(attempt.id, "quokka again")
    store.assignments.mark(task.id, learner.id, "A", "quokka well said")
    store.listening.save(learner.id, "l", "quokka", "quota", "cori")
    store.learners.set_muted(learner.id, ["R"])
    assert learner_patterns(store, learner.id)
    first = store.backups.create()
    save(store, learner.id)
    second = restore(store.folder, first).replaced

    remains = store.deletions.delete_learner(learner.id)
    assert (remains.attempts_deleted, remains.backups) == (5, (second, first))
    assert remains.until == second.made_at + KEPT_FOR
    assert list(store.recordings.folder.iterdir()) == [other.recording]
    assert store.assignments.progress(task.id) == []
    content = (store.folder / "classroom.sqlite").read_bytes()
    for trace in (b"Xanthippe", b"quokka", learner.id.bytes, str(attempt.id).encode()):
        assert trace not in content


def test_what_a_crash_left_is_swept_only_once_it_is_old(store):
    attempt, old, young = save(store), uuid4(), uuid4()
    for orphan in (old, young):
        store.recordings.write(orphan, SAMPLES)
    (draft := store.recordings.folder / "x.flac.1.draft").touch()
    for path in (attempt.recording, store.recordings.path(old), draft):
        os.utime(path, (0, 0))
    store.deletions.sweep()
    assert {*store.recordings.folder.iterdir()} == {attempt.recording, store.recordings.path(young)}


@pytest.mark.parametrize("emptied", [False, True])
def test_a_lost_database_is_not_replaced_by_an_empty_one(capt_home, emptied):
    with Store() as store:
        save(store)
    with Store() as store:
        os.utime((latest := save(store)).recording, (0, 0))
    live = capt_home / "classroom.sqlite"
    aside = live.rename(capt_home / "aside")
    if emptied:
        live.touch()
    with pytest.raises(DamagedStoreError, match="missing or empty.*capt backup"):
        Store()
    assert restore(capt_home, Backups(capt_home).all()[0]).attempts == 1
    aside.replace(live)
    with Store() as store:
        assert store.attempts.get(latest.id).recording.exists()


def test_no_save_falls_between_a_restore_and_its_undoing(capt_home, monkeypatch):
    monkeypatch.setattr("capt_gui.classroom.database.LOCK_WAIT_SECONDS", 0.05)
    create = Backups.create

    def create_then_save(*arguments):
        backup = create(*arguments)
        with pytest.raises(CaptError, match="busy"):
            save(store)
        return backup

    with Store(automatic_backups=False) as store:
        backup = store.backups.create()
        monkeypatch.setattr(Backups, "create", create_then_save)
        restore(capt_home, backup)
        assert [save(store).id] == store.attempts.ids()


def test_deleting_tells_of_a_backup_that_has_their_take_under_another_id(store):
    attempt, backup = save(store), store.backups.create()
    store.attempts.move(attempt.id, (owner := store.learners.add("Omar")).id)
    assert store.deletions.delete_learner(owner.id).backups == (backup,)


def test_deleting_tells_of_a_damaged_store_that_was_kept(capt_home):
    with Store() as store:
        attempt = save(store)
    live = capt_home / "classroom.sqlite"
    live.write_bytes(b"x" * 100 + live.read_bytes()[100:])
    damaged = restore(capt_home, Backups(capt_home).all()[0]).replaced
    with Store() as store:
        remains = store.deletions.delete_learner(attempt.learner_id)
    assert "Zoë".encode() in damaged.read_bytes()
    assert remains.damaged == (damaged,)
