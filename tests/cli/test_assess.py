import json
import subprocess
import sys
import threading
from pathlib import Path

import numpy as np
import pytest

from capt_gui.audio.files import write_flac
from capt_gui.classroom.records import Task
from capt_gui.classroom.store import Store
from capt_gui.decoder.assessment import Assessment, PhoneResult, Status, Verdict, WordResult
from capt_gui.paths import RESOURCES
from capt_gui.phonetics.language import Language
from capt_gui.phonetics.prompt import Accent
from capt_gui.workflows.batch import assess_rows
from capt_gui.workflows.manifest import ManifestRow


class LispingAssessor:
    """Hears every TH as S, and refuses silence."""

    identity = "lisping 1 abc"
    language = Language.load(RESOURCES / "english")

    def assess(self, samples, text, first_language=None, **options):
        prompt = self.language.read_prompt(text, **options)
        if not samples.any():
            return Assessment(text, Status.NO_SPEECH, "No speech was heard.")
        return Assessment(text, Status.OK, None, 58.0, tuple(map(self._word, prompt.words)))

    def _word(self, word):
        phones = tuple(
            PhoneResult("TH", "S", Verdict.WRONG, 0.98, 6, 0, 0.1, self.language.hint("TH", "S"))
            if sound.phone == "TH"
            else PhoneResult(sound.phone, sound.phone, Verdict.CORRECT, 0.01, 99, 0, 0.1)
            for sound in word.pronunciations[0]
        )
        return WordResult(word.text, 0, 0.1, np.float32(58), phones[0].verdict, phones)


@pytest.fixture(autouse=True)
def recordings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("class/clips").mkdir(parents=True)
    for name in ("a.flac", "class/clips/é.flac"):
        write_flac(name, np.full(1600, 0.1, np.float32))
    write_flac("silent.flac", np.zeros(1600, np.float32))


@pytest.fixture
def capt(capt, monkeypatch):
    monkeypatch.setattr("capt_gui.cli.assess.open_assessor", lambda *_: LispingAssessor())
    return capt


@pytest.mark.parametrize("form", [(), ("--json",)])
def test_hints_and_ipa_are_in_the_learners_accent(capt, store, monkeypatch, form):
    def shown(*command):
        code, out, _ = capt(*command, *form)
        text = str(json.loads(out)) if form else out
        assert code == 0
        return {ipa for ipa in ("oʊ", "əʊ") if ipa in text}

    hint = LispingAssessor.language.hint("OW", None)
    dropped = (PhoneResult("OW", None, Verdict.WRONG, 0.98, 6, 0, 0.1, hint),)
    word = WordResult("oh", 0, 0.1, 6, Verdict.WRONG, dropped)
    monkeypatch.setattr(LispingAssessor, "_word", lambda *_: word)
    store.learners.add("Ana", accent=Accent.BRITISH)
    assess = "assess", "a.flac", "--text", "oh"
    assert shown(*assess) == {"oʊ"}
    assert shown(*assess, "--accent", "british") == {"əʊ"}
    for _ in range(6):
        assert shown(*assess, "--save", "--learner", "Ana") == {"əʊ"}
    stored = store.attempts.get(store.attempts.ids()[0])
    assert stored.decoded.words[0].phones[0].hint == hint
    assert shown("attempt", "show", stored.id) == shown("profile", "Ana") == {"əʊ"}


def test_one_recording_as_json(capt):
    code, out, err = capt("assess", "./a.flac", "--text", "think", "--json")
    result = json.loads(out)
    assert (code, err) == (0, "")
    assert result.items() >= {"audio": "./a.flac", "status": "ok", "message": None}.items()
    (word,) = result["words"]
    assert word.items() >= {"text": "think", "score": 58.0, "verdict": "wrong"}.items()
    assert word["phones"][0].items() >= {"expected": "TH", "heard": "S", "p_error": 0.98}.items()


def test_the_table_shows_the_prompt_as_typed_with_a_hint(capt):
    code, out, _ = capt("assess", "a.flac", "--text", "[bold]think[/red] :smile:")
    assert code == 0
    assert "[bold]think[/red] :smile:" in out
    assert "TH /θ/" in out
    assert "think: TH heard as S (wrong). Put your tongue tip between your teeth" in out


def test_a_refusal_is_a_result(capt):
    assert capt("assess", "silent.flac", "--text", "hi") == (
        0,
        "hi\nno_speech: No speech was heard.\n",
        "",
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "Name a recording"),
        (["a.flac"], "--text"),
        (["a.flac", "--text", " "], "empty"),
        (["gone.wav", "--text", "hi"], "gone.wav: no such file"),
        (["a.flac", "--text", "hi", "--phones", "Q"], "not a phone"),
        (["a.flac", "--text", "hi", "--save"], "--learner"),
        (["a.flac", "--manifest", "m.csv"], "--manifest takes no"),
        (["--manifest", "gone.csv"], "gone.csv"),
        (["--manifest", "a.flac"], "UTF-8"),
    ],
)
def test_a_mistake_gets_one_message(capt, arguments, cause):
    code, out, err = capt("assess", *arguments)
    assert (code, out, err.count("\n")) == (1, "", 1)
    assert cause in err


MANIFEST = """audio,text,learner,phones,contrast
clips/é.flac,think,Ana,,sink
gone.wav,think,Ana
clips/é.flac,,Ana
clips/é.flac,think,Ana,XX
../silent.flac,think,Ben
clips\\é.flac,thin,ana,TH IH N
"""


@pytest.mark.parametrize("jobs", ["1", "3"])
def test_a_manifest_goes_on_past_bad_rows(capt, jobs):
    Path("class/m.csv").write_text(MANIFEST, encoding="utf-8")
    code, out, err = capt("assess", "--manifest", "class/m.csv", "--json", "--jobs", jobs)
    results = [json.loads(line) for line in out.splitlines()]
    assert [r["status"] for r in results] == [
        "ok",
        "bad_audio",
        "error",
        "error",
        "no_speech",
        "ok",
    ]
    assert results[0]["audio"] == "clips/é.flac"
    assert all(r["message"] and r["score"] is None and r["words"] == [] for r in results[1:5])
    assert code == 1
    assert "3 of 6 rows failed, first at line 3" in err


def test_a_manifest_as_a_table(capt):
    Path("m.csv").write_text("audio,text\na.flac,think\nsilent.flac,think\n")
    code, out, _ = capt("assess", "--manifest", "m.csv")
    assert code == 0
    assert [" ".join(line.split()) for line in out.splitlines()] == [
        "Audio Status Score Notes",
        "a.flac ok 58 think: TH heard as S",
        "silent.flac no_speech - No speech was heard.",
    ]


def test_only_scored_attempts_are_saved_and_only_on_request(capt, capt_home):
    Path("class/m.csv").write_text(MANIFEST, encoding="utf-8")
    capt("assess", "--manifest", "class/m.csv")
    assert list(capt_home.iterdir()) == []
    capt("assess", "--manifest", "class/m.csv", "--save", "--accent", "British")
    with Store() as store:
        (ana,) = store.learners.all()
        attempts = [*map(store.attempts.get, store.attempts.ids(ana.id))]
    assert [attempt.task for attempt in attempts] == [
        Task("think", None, "sink", Accent.BRITISH),
        Task("thin", "TH IH N", None, Accent.BRITISH),
    ]
    assert {attempt.model_set for attempt in attempts} == {"lisping 1 abc"}


def test_results_keep_their_order_when_a_later_row_finishes_first():
    second_done = threading.Event()

    class OutOfOrder(LispingAssessor):
        def assess(self, samples, text, **options):
            if text == "second":
                second_done.set()
                raise ZeroDivisionError
            assert second_done.wait(10)
            return super().assess(samples, text, **options)

    rows = [ManifestRow("a", Path("a.flac"), text) for text in ("first", "second")]
    results = assess_rows(rows, OutOfOrder(), jobs=2)
    assert [(r.row.text, r.failed) for r in results] == [("first", False), ("second", True)]


def test_only_a_few_rows_are_in_hand_at_once():
    rows = iter([ManifestRow("a", Path("a.flac"), "hi")] * 100)
    results = assess_rows(rows, LispingAssessor(), jobs=2)
    next(results)
    results.close()
    assert len(list(rows)) > 90


def test_no_command_opens_the_window(capt, monkeypatch):
    monkeypatch.setattr("capt_gui.ui.app.run", lambda: 7)
    assert capt()[0] == 7


def test_version(capt):
    code, out, _ = capt("--version")
    assert code == 0 and out.startswith("capt ")


def test_starting_up_imports_no_heavy_library():
    heavy = {"PySide6", "torch", "sklearn", "scipy", "numba", "onnxruntime", "av"}
    script = f"import sys, capt_gui.cli.main; assert not {heavy} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", script], check=True)


def test_assessing_without_saving_does_not_import_the_store():
    script = """
import sys
from types import SimpleNamespace
from capt_gui.cli import assess
from capt_gui.decoder.assessment import Assessment, Status

refusal = Assessment("think", Status.NO_SPEECH, "No speech was heard.")
assess.open_assessor = lambda *_: SimpleNamespace(language=None, assess=lambda *_, **__: refusal)
assess.assess("a.flac", "think")
print(*sys.modules)"""
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    assert "No speech" in done.stdout and "capt_gui.classroom" not in done.stdout
