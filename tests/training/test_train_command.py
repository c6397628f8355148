"""`capt model-set train`, on a corpus in which each phone is a chord."""

import numpy as np
import pytest

from capt_gui.cli.main import main
from capt_gui.decoder.assessment_json import assessment_to_json
from capt_gui.modelset.folder import read_manifest
from capt_gui.training import pipeline
from capt_gui.workflows.assessor import Assessor
from tests.decoder.invariants import check_result
from tests.training import made_up


def train(root, out, *options):
    """The exit status. A later option overrides an earlier one."""
    folders = [f"--{name}={root / name}" for name in ("speechocean", "librispeech", "work")]
    quick = ["--front-end=mfcc39", "--labelling-rounds=0", "--synthetic-phrases=0"]
    with pytest.raises(SystemExit) as stop:
        main(["model-set", "train", str(out), *folders, *quick, *options])
    return stop.value.code


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("training")
    made_up.speechocean(root / "speechocean")
    made_up.librispeech(root / "librispeech")
    # Training would stop at these, or at the absent test half, if it read a test speaker.
    for recording in (root / "librispeech" / "908").rglob("*.flac"):
        recording.write_bytes(b"")
    assert train(root, root / "chords") == 0
    return root


@pytest.fixture
def no_aligning(monkeypatch):
    monkeypatch.setattr(pipeline, "build_bank", lambda *_: pytest.fail("began to align"))


def test_the_trained_set_hears_what_was_said_under_every_recipe(root):
    default = Assessor.open(str(root / "chords"), threads=1)
    assert {"no SVM", "scheme a", "scheme b", "scheme c"} <= set(default.variants)
    sound = made_up.chords(["seem", "miss", "theme"], np.random.default_rng(7))
    for assessor in (default, *map(default.variant, default.variants)):
        result = assessor.assess(sound, "seem myth theme")
        check_result(assessment_to_json(result), len(sound) / 16000)
        phones = [phone for word in result.words for phone in word.phones]
        worst = max(phones, key=lambda phone: phone.p_error)
        assert worst is result.words[1].phones[2]
        assert (worst.expected, worst.heard) == ("TH", "S")


def test_a_second_run_resumes_and_gives_the_same_files(root, tmp_path, no_aligning):
    assert train(root, tmp_path / "again") == 0
    assert read_manifest(tmp_path / "again").files == read_manifest(root / "chords").files


@pytest.mark.parametrize(("seed", "same"), [(0, True), (1, False)])
def test_the_seed_decides_a_fresh_run(root, tmp_path, seed, same):
    assert train(root, tmp_path / "out", f"--work={tmp_path / 'work'}", f"--seed={seed}") == 0
    assert (read_manifest(tmp_path / "out").files == read_manifest(root / "chords").files) == same


@pytest.mark.parametrize(
    ("out", "option", "cause"),
    [
        ("chords", "--seed=0", "already exists"),
        ("new", "--seed=1", "other corpora or settings"),
        ("new", "--speechocean={root}/absent", "not a complete copy of speechocean762"),
        ("new", "--librispeech={root}/absent", "no LibriSpeech transcripts"),
        ("new", "--work={root}/chords/manifest.json", "Can't keep checkpoints"),
        ("chords/manifest.json/new", "--work={root}/fresh", "manifest.json"),
    ],
    ids=["used folder", "other seed", "no learners", "no natives", "bad work", "unwritable out"],
)
def test_a_mistake_gets_one_message_before_any_work(root, capsys, no_aligning, out, option, cause):
    assert train(root, root / out, option.format(root=root)) == 1
    [message] = capsys.readouterr().err.splitlines()
    assert cause in message


def test_a_corpus_with_nobody_to_tune_on_is_refused_before_any_work(tmp_path, capsys, no_aligning):
    made_up.speechocean(tmp_path / "speechocean", speakers=2, takes=1)
    made_up.librispeech(tmp_path / "librispeech", readers=["19"], takes=1)
    assert train(tmp_path, tmp_path / "out") == 1
    assert "speaker" in capsys.readouterr().err
