import os
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace

import numpy as np
import pytest

from capt_gui.audio.files import read_audio
from capt_gui.classroom.database import Database
from capt_gui.classroom.records import Task
from capt_gui.classroom.schema import MIGRATIONS
from capt_gui.classroom.store import Store
from capt_gui.decoder.assessment import (
    Assessment,
    ExtraSpeech,
    PhoneResult,
    Status,
    Verdict,
    WordResult,
)
from capt_gui.errors import CaptError
from capt_gui.phonetics.prompt import Accent

SAMPLES = np.linspace(-0.5, 0.5, 1600, dtype=np.float32)
TASK = Task("think", "TH IH NG K", "sink", Accent.BRITISH)
PHONES = (
    PhoneResult("IH", None, Verdict.WRONG, 0.98, 6.0, 0.31, 0.31, "Keep it short.", 1),
    PhoneResult(None, "AH", Verdict.UNSURE, 0.4, 50.0, 0.31, 0.45),
)
WORD = WordResult("think", 0.31, 0.84, 58.0, Verdict.WRONG, PHONES, guessed=True)
RESULT = Assessment("think", Status.OK, None, 58.0, (WORD,), (ExtraSpeech(0.9, 1.2),))


def save(store, name="Zoë", task=TASK):
    return store.save_attempt(name, SAMPLES, task, RESULT, "set 1 abc")


def test_an_attempt_comes_back_whole_after_reopening(tmp_path):
    with Store(tmp_path) as store:
        saved = save(store)
    with Store(tmp_path) as store:
        assert store.attempts(store.find_learner("Zoë")) == [saved]
    np.testing.assert_allclose(read_audio(saved.recording), SAMPLES, rtol=0, atol=1e-4)


def test_a_name_typed_another_way_is_the_same_learner(tmp_path):
    with Store(tmp_path) as store:
        ids = [save(store, name).learner_id for name in ("Zoë Li", " zoe\u0308  LI", "Zoe Li")]
        assert ids[0] == ids[1] != ids[2]
        assert [learner.name for learner in store.learners()] == ["Zoe Li", "Zoë Li"]
        assert store.find_learner("nobody") is None


def test_a_failed_save_leaves_no_learner_and_no_recording(tmp_path):
    with Store(tmp_path) as store:
        with pytest.raises(CaptError):
            save(store, task=replace(TASK, text=None))
        assert store.learners() == []
    assert list((tmp_path / "recordings").iterdir()) == []


def test_stores_opened_at_once_share_one_learner(tmp_path):
    def open_and_save(_):
        with Store(tmp_path) as store:
            return save(store).learner_id

    with ThreadPoolExecutor(4) as pool:
        assert len(set(pool.map(open_and_save, range(4)))) == 1


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX permissions")
def test_other_users_cannot_read_the_data(tmp_path):
    Store(tmp_path / "new").close()
    for path in (tmp_path / "new", *(tmp_path / "new").iterdir()):
        assert path.stat().st_mode & 0o077 == 0


def test_a_migration_keeps_a_backup_and_older_releases_then_refuse(tmp_path):
    with Store(tmp_path) as store:
        save(store)
    step = ("ALTER TABLE learners ADD COLUMN first_language TEXT",)
    with closing(Database(tmp_path / "classroom.sqlite", (*MIGRATIONS, step))) as newer:
        assert tuple(newer.query("SELECT name, first_language FROM learners")[0]) == ("Zoë", None)
    (backup,) = tmp_path.glob("*.backup")
    with closing(sqlite3.connect(backup)) as old:
        assert old.execute("PRAGMA user_version").fetchone() == (len(MIGRATIONS),)
        assert old.execute("SELECT count(*) FROM attempts").fetchone() == (1,)
    with pytest.raises(CaptError, match="newer release"):
        Store(tmp_path)


def test_a_failed_migration_changes_nothing(tmp_path):
    Store(tmp_path).close()
    with pytest.raises(CaptError):
        Database(tmp_path / "classroom.sqlite", (*MIGRATIONS, ("DROP TABLE attempts", "NOT SQL")))
    with Store(tmp_path) as store:
        assert save(store).task == TASK


def test_a_damaged_database_is_explained(tmp_path):
    (tmp_path / "classroom.sqlite").write_text("not a database, " * 20)
    with pytest.raises(CaptError, match="classroom.sqlite"):
        Store(tmp_path)
