"""The shipped model set, on recordings of development speakers and on sounds that are no speech."""

import json

import numpy as np
import pytest

from capt_gui.audio import SAMPLE_RATE
from capt_gui.audio.files import read_audio
from capt_gui.cli.main import main
from capt_gui.decoder.assessment_json import assessment_to_json
from capt_gui.workflows.assessor import Assessor
from tests.decoder.invariants import check_result

CARRIER = "Please select the word"
SECONDS = np.arange(2 * SAMPLE_RATE) / SAMPLE_RATE
NOISE = np.random.default_rng(0).normal(0, 0.1, len(SECONDS))
PAUSE = np.zeros(SAMPLE_RATE // 4, np.float32)


@pytest.fixture(scope="module")
def assess():
    assessor = Assessor.open(threads=1)

    def checked(samples, text, **options):
        result = assessment_to_json(assessor.assess(samples.astype(np.float32), text, **options))
        check_result(result, len(samples) / SAMPLE_RATE)
        assert [word["text"] for word in result["words"]] in ([], text.split())
        return result

    return checked


@pytest.fixture
def clip(sample_folder):
    return lambda name: read_audio(sample_folder / f"{name}.flac")


def faults(result):
    assert result["status"] == "ok"
    return [
        (w["text"], w["verdict"]) for w in result["words"] if w["verdict"] in {"wrong", "skipped"}
    ]


def wrong_phones(result):
    return [p for word in result["words"] for p in word["phones"] if p["verdict"] == "wrong"]


def test_capt_assess_hears_pass_for_path(sample_folder, clip, capsys):
    with pytest.raises(SystemExit) as stop:
        main(["assess", str(sample_folder / "F1-pass.flac"), "--text", f"{CARRIER} path", "--json"])
    result = json.loads(capsys.readouterr().out)
    check_result(result, len(clip("F1-pass")) / SAMPLE_RATE)
    assert (stop.value.code, faults(result)) == (0, [("path", "wrong")])
    [phone] = wrong_phones(result)
    assert (phone["expected"], phone["heard"]) == ("TH", "S")
    assert "tongue" in phone["hint"]


@pytest.mark.parametrize("talker", ["F1", "M3"])
def test_the_right_word_passes_and_outscores_the_wrong_one(assess, clip, talker):
    right, wrong = (assess(clip(f"{talker}-{w}"), f"{CARRIER} path") for w in ("path", "pass"))
    assert (faults(right), right["words"][-1]["verdict"]) == ([], "correct")
    assert right["words"][-1]["score"] > 70 > wrong["words"][-1]["score"]


@pytest.mark.parametrize(("word", "rival"), [("thaw", "saw"), ("law", "raw"), ("pat", "pad")])
def test_a_drill_tells_its_two_words_apart(assess, clip, word, rival):
    right, wrong = (
        assess(clip(f"M3-{said}"), f"{CARRIER} {word}", contrast=rival) for said in (word, rival)
    )
    assert (faults(right), faults(wrong)) == ([], [(word, "wrong")])
    assert len(wrong_phones(wrong)) == 1


def test_a_skipped_word_spoils_no_other(assess, clip):
    result = assess(clip("F1-pan"), "Please select the yellow word pan")
    assert faults(result) == [("yellow", "skipped")]


def test_a_repeated_word_is_extra_speech(assess, clip):
    samples, text = clip("F1-pan"), f"{CARRIER} pan"
    word = assess(samples, text)["words"][1]
    start, end = (round(word[edge] * SAMPLE_RATE) for edge in ("start", "end"))
    result = assess(np.concatenate([samples[:end], PAUSE, samples[start:]]), text)
    assert faults(result) == []
    extra = sum(span["end"] - span["start"] for span in result["extra_speech"])
    assert extra == pytest.approx(word["end"] - word["start"], abs=0.15)


def test_a_quiet_recording_is_judged_like_a_loud_one(assess, clip):
    assert faults(assess(clip("F1-pass") / 30, f"{CARRIER} path")) == [("path", "wrong")]


def test_a_learners_sentence_is_scored_and_another_is_refused(assess, clip):
    assert assess(clip("021680169"), "I will be at work tomorrow")["status"] == "ok"
    for name in ("021680169", "F1-pan"):
        assert assess(clip(name), "My brother found an orange jacket")["status"] == "different_text"


@pytest.mark.parametrize("text", ["think", f"{CARRIER} path"])
@pytest.mark.parametrize(
    "sound",
    [
        pytest.param(0 * NOISE, id="silence"),
        pytest.param(NOISE, id="noise"),
        pytest.param(
            sum(np.sin(2 * np.pi * 120 * k * SECONDS) / k for k in (1, 2, 3)) / 9, id="hum"
        ),
        pytest.param(NOISE[:100], id="click"),
        pytest.param(NOISE * np.nan, id="not numbers"),
    ],
)
def test_what_is_no_speech_gets_no_score(assess, sound, text):
    assert assess(sound, text)["status"] in {"no_speech", "bad_audio", "different_text"}


def test_a_passage_of_forty_seconds_stays_in_step(assess, clip):
    words = ["pat", "law", "pan", "jaw", "pack", "raw", "pad", "saw", "paw", "pass"] * 3
    takes = [np.append(clip(f"F1-{word}"), PAUSE) for word in words]
    ends = np.cumsum([len(take) for take in takes]) / SAMPLE_RATE
    count = np.searchsorted(ends, 40) + 1
    text = " ".join(f"{CARRIER} {word}" for word in words[:count])
    result = assess(np.concatenate(takes[:count]), text)
    takes_found = np.searchsorted(ends, [(w["start"] + w["end"]) / 2 for w in result["words"]])
    assert takes_found.tolist() == np.repeat(range(count), 5).tolist()
    assert len(faults(result)) <= 0.05 * len(result["words"])
