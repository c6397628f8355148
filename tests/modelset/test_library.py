"""Moving, choosing and removing model sets, mostly through `capt model-set`."""

import json
import os
import subprocess
import sys
from hashlib import sha256
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest

from capt_gui.classroom.store import Store
from capt_gui.cli.main import main
from capt_gui.modelset import library
from capt_gui.modelset.folder import holders, read_model_set
from capt_gui.paths import MODELS
from capt_gui.workflows.assessor import Assessor
from capt_gui.workflows.model_sets.choice import set_for_learner
from capt_gui.workflows.model_sets.installed import import_set, list_sets, preview_set
from tests.modelset import sets
from tests.training import made_up

SOUND = made_up.chords(["seem", "miss", "theme"], np.random.default_rng(7))


@pytest.fixture
def capt(capsys):
    def run(*arguments, status=0):
        with pytest.raises(SystemExit) as stop:
            main(["model-set", *map(str, arguments)])
        out, err = capsys.readouterr()
        assert stop.value.code == status, err
        return err if status else out

    return run


def place(name, files=None):
    return sets.as_folder(files or sets.small(name=name), library.user_sets_directory() / name)


def own_sets():
    return [each.name for each in list_sets() if not each.shipped]


def wrong_sounds(name):
    words = Assessor.open(name, threads=1).assess(SOUND, "seem myth theme").words
    return [(p.expected, p.heard) for word in words for p in word.phones if p.verdict == "wrong"]


def test_a_set_of_format_1_imports_and_hears_as_it_did():
    assert import_set(sets.FORMAT_1).description.identity == "chords 1 7af313242083"
    assert wrong_sounds("chords") == [("TH", "S")]


def test_a_set_of_format_2_imports_whole_and_hears_as_it_did():
    identity = import_set(sets.FORMAT_2).description.identity
    assert identity == "chords-2 2027.01.02 dba73bf9b5ea"
    assert wrong_sounds("chords-2") == [("TH", "S")]
    acoustics = read_model_set(library.installed_folder("chords-2")).models.acoustics
    (named,) = (pattern for pattern in acoustics.patterns if pattern.name)
    assert (named.name, named.hint, named.prior_for("hindi")) == ("Hissing", "Tongue out.", 0.4)
    assert acoustics.sample is not None


def test_the_shipped_set_moves_to_another_machine(capt, tmp_path, monkeypatch):
    def heard(name):
        assessor = Assessor.open(name, threads=1)
        take = assessor.listen(SOUND)
        return take, assessor.assess(take, "seem myth theme"), assessor.identity.split()[1:]

    capt("export", "english", tmp_path / "english.zip")
    take, *results = heard("english")
    monkeypatch.setenv("CAPT_HOME", str(tmp_path / "other"))
    assert 'already installed, as "english"' in capt("import", tmp_path / "english.zip")
    assert own_sets() == []
    capt("import", tmp_path / "english.zip", "--name", "copy")
    moved_take, *moved = heard("copy")
    assert moved == results
    np.testing.assert_array_equal(moved_take.scores, take.scores)


@pytest.mark.parametrize("packer", ["finder", "powershell", "folder"])
def test_a_set_imports_however_it_was_packed(tmp_path, packer):
    files = {f"My set/{name}": content for name, content in sets.small().items()}
    files |= {"My set/.DS_Store": b"x", "My set/language/Thumbs.db": b"x"}
    if packer == "finder":
        files |= {"My set/": b"", "__MACOSX/My set/._manifest.json": b"x"}
    elif packer == "powershell":
        files = {name.replace("/", "\\"): content for name, content in files.items()}
    import_set((sets.as_folder if packer == "folder" else sets.as_zip)(files, tmp_path / "é set"))
    assert len(sets.snapshot(library.installed_folder("chords"))) == len(sets.small())
    assert wrong_sounds("chords") == [("TH", "S")]


def test_no_import_replaces_a_set(capt, tmp_path):
    before = sets.snapshot(place("chords"))
    newer = sets.as_zip(sets.small(version="2"), tmp_path / "newer.zip")
    assert 'Installed "chords-2"' in capt("import", newer)
    assert 'already installed, as "chords-2"' in capt("import", newer)
    for taken in ("CHORDS", "english"):
        assert "already a model set" in capt("import", newer, "--name", taken, status=1)
    assert own_sets() == ["chords", "chords-2"] and library.active_name() == "english"
    assert sets.snapshot(library.installed_folder("chords")) == before


def test_a_preview_says_what_differs_and_installs_nothing(capt, tmp_path):
    place("school")
    capt("use", "school")
    files = sets.small(name="next", licence="CC0\x1b[2J", figures={"auc": 0.5})

    def change(patterns):
        patterns[0]["prior"] = 0.5
        patterns[1] |= {"heard": None, "left": "M", "right": "#"}

    sets.edit_json(files, "patterns.json", change)
    source = sets.as_zip(sets.rehashed(files), tmp_path / "next.zip")
    assert preview_set(source).description.differences.parts_changed == ()
    text = " ".join(capt("inspect", source).split())
    for fact in ("English, 39 phones", "made-up chords", "CC0 [2J (now MIT)", "auc 0.5 (now 1)"):
        assert fact in text
    assert "added 1: AA → ∅ / M _ # EPs removed 1: AA → OW EPs changed 1: AA → AO" in text
    assert json.loads(capt("inspect", source, "--json"))["differences"]["against"] == "school"
    assert own_sets() == ["school"]


def test_use_and_rollback_decide_what_an_assessor_opens(capt):
    place("school")
    assert "no earlier choice" in capt("rollback", status=1)
    capt("use", "school")
    capt("use", "school")
    assert Assessor.open().identity.startswith("school ")
    assert [s["name"] for s in json.loads(capt("list", "--json")) if s["active"]] == ["school"]
    capt("rollback")
    assert library.active_name() == "english"
    assert "no model set" in capt("use", "../school", status=1)


def test_a_damaged_set_or_choice_stops_nothing_else(capt):
    (place("broken") / "manifest.json").write_text("{")
    (library.user_sets_directory() / "choice.json").write_text("{")
    assert "cannot be read" in capt("list") and library.active_name() == "english"
    assert "manifest.json" in capt("use", "broken", status=1)
    capt("remove", "broken")
    assert own_sets() == []


def test_a_learner_gets_their_own_set_or_their_class_s_or_the_active_one(capt):
    for name in ("all", "class", "own"):
        place(name)
    with Store() as store:
        ana, ben = (store.learners.add(name).id for name in ("Ana", "Ben"))
        store.classes.join(store.classes.add("5B").id, ana)

        def after(*arguments):
            capt(*arguments)
            return set_for_learner(store, ana), set_for_learner(store, ben)

        assert after("use", "all") == ("all", "all")
        assert after("use", "class", "--class", "5B") == ("class", "all")
        assert after("use", "own", "--learner", "Ana") == ("own", "all")
        assert after("rollback", "--learner", "Ana") == ("class", "all")
        assert after("remove", "class") == ("all", "all")
        place("class")
        assert after("remove", "all") == ("english", "english")


def test_removing_the_active_set_goes_back_to_the_one_before(capt):
    for name in ("old", "new"):
        place(name)
        capt("use", name)
    assert 'The active set is "old"' in capt("remove", "new")
    assert "no earlier choice" in capt("rollback", status=1)
    assert "comes with the program" in capt("remove", "english", status=1)
    assert "no model set" in capt("remove", "..", status=1)


@pytest.mark.parametrize(
    ("file", "digest"),
    [
        ("encoder.onnx", "5e8a9a1dcedaf42ce9bd0fc310f673d97d9e8a27a23016cbd848ddc9127061ed"),
        ("rater.onnx", "d29e38df64554a240a1b47887dc7b1eff042c0943b900a666df679f8047b965e"),
        ("sample.npz", "aedb999d5bdf2dd0216b8d0ed0ec1503a981ec9c58d9c6414f2299b678774c7e"),
        ("sample.npz", "9b4a5a1cfa612ddc9786c634b764faa9976d4168b99648e542022e32d5f837cf"),
        ("encoder.onnx", "4fe6519958f21f04fbfab436dd025fb8d01243d80604bacd8af156183fb79201"),
        ("rater.onnx", "a6352425de52edc229dd5519d9990430832a682a237fb8aa39cabd087fa7c254"),
        ("sample.npz", "3f62842b54c2804a2a7afdb26775a9d11d08af4984dfc4ce69ba10c183eaccc1"),
    ],
)
def test_every_released_file_that_a_users_set_may_borrow_is_still_shipped(file, digest):
    assert holders(file, digest)


def test_a_set_made_from_a_retired_one_opens_and_exports_whole(capt, tmp_path):
    sample = (MODELS / "english-retired-1" / "sample.npz").read_bytes()
    base = {"name": "english", "files": {"sample.npz": sha256(sample).hexdigest()}}
    place("school", sets.small(name="school", format_version=2, base=base))
    assert wrong_sounds("school") == [("TH", "S")]
    capt("export", "school", tmp_path / "whole.zip")
    assert ZipFile(tmp_path / "whole.zip").read("sample.npz") == sample
    assert "retired" not in capt("list")


def test_a_borrowed_file_is_kept_exported_and_asked_for(capt, tmp_path, monkeypatch):
    sample = sets.npz(frames=np.zeros((1, 39), "f2"), phones=np.zeros(1, "i2"))
    place("base", sets.rehashed(sets.small(name="base") | {"sample.npz": sample}))
    base = {"name": "base", "files": {"sample.npz": sha256(sample).hexdigest()}}
    borrower = sets.small(name="school", format_version=2, base=base)
    identity = import_set(sets.as_zip(borrower, tmp_path / "small.zip")).description.identity
    assert '"school" uses the sample.npz of "base"' in capt("remove", "base", status=1)
    capt("export", "school", tmp_path / "whole.zip")
    assert "already exists" in capt("export", "base", tmp_path / "whole.zip", status=1)

    monkeypatch.setenv("CAPT_HOME", str(tmp_path / "other"))
    assert 'sample.npz of the set "base"' in capt("import", tmp_path / "small.zip", status=1)
    assert import_set(tmp_path / "whole.zip").description.identity == identity


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_killing_an_import_leaves_a_working_app(tmp_path, monkeypatch):
    """Set CAPT_TEST_KILLS for a longer run."""
    source, kills = (
        sets.as_zip(sets.small(), tmp_path / "set.zip"),
        os.environ.get("CAPT_TEST_KILLS", "4"),
    )
    command = [sys.executable, "-m", "tests.modelset.kill_import", source, tmp_path, kills]
    subprocess.run(command, check=True, cwd=Path(__file__).parents[2])
    monkeypatch.setattr(library, "_ABANDONED_SECONDS", -1)
    found = []
    for home in tmp_path.glob("killed-*"):
        monkeypatch.setenv("CAPT_HOME", str(home))
        found.append(own_sets())
        Store().close()
        assert Assessor.open().identity.split()[0] in ("english", *found[-1])
        assert import_set(source).already_installed == bool(found[-1])
        assert wrong_sounds("chords") == [("TH", "S")]
        assert not any((home / "model-sets" / ".scratch").iterdir())
    assert len(found) == int(kills) and [] in found and ["chords"] in found
