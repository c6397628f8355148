import shutil
import sqlite3
from contextlib import closing
from datetime import date

import pytest

from capt_gui.audio.files import read_audio
from capt_gui.classroom.backups import Reason
from capt_gui.classroom.database import Database
from capt_gui.classroom.records import FREE_PRACTICE, Task
from capt_gui.classroom.restore import restore
from capt_gui.classroom.schema import MIGRATIONS
from capt_gui.classroom.store import Store
from capt_gui.errors import CaptError
from capt_gui.phonetics.prompt import Accent
from capt_gui.workflows.profiles import learner_patterns
from tests.classroom.takes import VERSION_1, save, sounds_of


@pytest.fixture
def old_folder(tmp_path):
    return shutil.copytree(VERSION_1, tmp_path / "old")


def test_a_version_1_store_opens_whole(old_folder):
    with Store(old_folder) as store:
        omar, zoe = store.learners.all()
        assert (omar.name, zoe.name, store.attempts.count(zoe.id)) == ("Omar", "Zoë Li", 6)
        (attempt,) = map(store.attempts.get, store.attempts.ids(omar.id))
        assert attempt.task == Task("think", "TH IH NG K", "sink", Accent.BRITISH)
        assert (attempt.purpose, attempt.model_set) == (FREE_PRACTICE, "set 1 abc")
        assert (sounds_of(attempt.assessment), attempt.assessment.score) == ("IH/- -/AH", 58)
        assert {len(read_audio(s.recording)) for s in store.attempts.summaries()} == {1600}
        assert [(p.expected, p.heard) for p in learner_patterns(store, zoe.id)] == [("TH", "S")]
        assert save(store, "zoë li").learner_id == zoe.id


@pytest.mark.parametrize("version", [2, 3])
def test_a_later_store_opens_whole(tmp_path, version):
    folder = shutil.copytree(VERSION_1.with_name(f"store-v{version}"), tmp_path / "old")
    with Store(folder) as store:
        omar, zoe = store.learners.all()
        assert (zoe.name, zoe.first_language, zoe.accent) == ("Zoë Li", "mandarin", Accent.BRITISH)
        assert store.learners.muted(zoe.id) == {"R"}
        assert store.classes.members(store.classes.find("Year 7").id) == [zoe]
        assert [len(read_audio(s.recording)) for s in store.attempts.summaries()] == [1600] * 7
        assert [(p.expected, p.heard) for p in learner_patterns(store, zoe.id)] == [("TH", "S")]

        (overruled,) = map(store.attempts.get, store.attempts.ids(omar.id))
        assert sounds_of(overruled.decoded) == "TH/S IH NG K"
        assert sounds_of(overruled.assessment) == "TH/F IH NG K"
        assert store.assignments.comment(overruled.id) == "Tongue out."
        assert (zoe.id in store.attempts.former_owners(overruled.id)) == (version >= 3)

        (own,) = store.lessons.all()
        assert (own.lesson.title, own.lesson.pairs) == ("Week 1", (("think", "sink"),))
        assert own.pronunciations == {"read": "R EH D"}
        assert len(store.lessons.model_audio(own.id, "think")) == 1600

        (work,) = store.assignments.of_learner(zoe.id)
        assert (work.assignment.due, work.attempts) == (date(2027, 1, 31), 6)
        assert (work.mark.grade, work.mark.comment) == ("B+", "Good start.")
        assert [(a.played, a.picked) for a in store.listening.answers(zoe.id)] == [
            ("think", "sink")
        ]
        assert store.settings.pin_opens("1234")


def test_an_upgrade_keeps_a_backup_that_can_be_restored(old_folder):
    with Store(old_folder) as store:
        (backup,) = store.backups.all()
        assert (backup.reason, backup.column("PRAGMA user_version")) == (Reason.BEFORE_UPGRADE, [1])
        save(store)
        assert restore(old_folder, backup).attempts == store.attempts.count() == 7


def test_a_failed_migration_changes_nothing(old_folder):
    path = old_folder / "classroom.sqlite"
    before = path.read_bytes()
    with pytest.raises(CaptError):
        Database(path, migrations=(*MIGRATIONS, ("NOT SQL",)))
    assert path.read_bytes() == before


def test_there_is_no_upgrade_without_a_backup(old_folder):
    (old_folder / "backups").write_text("in the way")
    with pytest.raises(CaptError, match="backups"):
        Store(old_folder)
    path = "classroom.sqlite"
    assert (old_folder / path).read_bytes() == (VERSION_1 / path).read_bytes()


def test_a_newer_store_is_declined_untouched(tmp_path):
    with Store(tmp_path) as store:
        backup = store.backups.create()
    path = tmp_path / "classroom.sqlite"
    with closing(sqlite3.connect(path)) as connection:
        connection.execute(f"PRAGMA user_version = {len(MIGRATIONS) + 1}")
    before = path.read_bytes()
    for use in (Store, lambda folder: restore(folder, backup)):
        with pytest.raises(CaptError, match="newer release"):
            use(tmp_path)
    assert path.read_bytes() == before
