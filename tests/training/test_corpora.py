from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from scipy.io import wavfile

from capt_gui.training.corpora.an4 import read_an4
from capt_gui.training.corpora.confusion_corpus import read_confusion_corpus
from capt_gui.training.corpora.librispeech import read_librispeech
from capt_gui.training.corpora.records import CorpusError, Split, Utterance, Voice, Word
from capt_gui.training.corpora.speech_commands import read_speech_commands
from capt_gui.training.corpora.speechocean import read_speechocean
from capt_gui.training.selection import select_for_training
from tests.training import made_up


def test_speechocean_keeps_its_ratings_and_holds_out_whole_speakers(tmp_path):
    clips = read_speechocean(made_up.speechocean(tmp_path))
    splits = {(clip.speaker.removeprefix("speechocean-"), clip.split) for clip in clips}
    assert splits == {("2", Split.DEVELOPMENT), ("99", Split.TEST)} | {(s, 0) for s in "0134"}
    lisped = next(clip for clip in clips if clip.audio == tmp_path / "train" / "1-0.flac")
    assert Word("MYTH", ("M", "IH1", "TH"), (2, 2, 0), 3) in lisped.words
    assert (lisped.voice, lisped.accuracy, lisped.age, lisped.female) == (Voice.LEARNER, 6, 9, True)


def test_librispeech_splits_by_reader_and_passes_over_missing_recordings(tmp_path):
    (made_up.librispeech(tmp_path, takes=2) / "19" / "1" / "19-1-0.flac").unlink()
    clips = read_librispeech(tmp_path)
    assert [clip.split for clip in clips] == [0, 1, 1, 2, 2]
    assert (clips[0].audio.name, len(clips[0].words), clips[0].phones) == ("19-1-1.flac", 3, None)


def test_a_blank_line_in_a_transcript_is_harmless(tmp_path):
    (tmp_path / "19-1-0.flac").touch()
    (tmp_path / "19-1.trans.txt").write_text("19-1-0 GO ON\n\n")
    assert [clip.text for clip in read_librispeech(tmp_path)] == ["go on"]


def test_speech_commands_takes_the_word_from_the_name_or_the_folder(tmp_path):
    for name in ("_unknown_/bed_0a1b2c3d_nohash_0", "yes/0a1b2c3d_nohash_1", "_silence_/tap"):
        (tmp_path / name).parent.mkdir()
        (tmp_path / f"{name}.wav").touch()
    bed, yes = read_speech_commands(tmp_path)
    assert (bed.text, yes.text, bed.speaker, bed.split) == ("bed", "yes", yes.speaker, yes.split)


def test_the_confusion_corpus_gives_each_clean_word_once(tmp_path):
    (tmp_path / "confusionCorpus_v1.2.csv").write_text(
        "ID,Speaker,Target,Target-Arpabet\n"
        "1,s2,about,AX ! B AW T\n2,s2,about,AX ! B AW T\n3,s2,cot,! K OH T\n"
        "4,s1,so,! S OW\n5,s1,lost,! S OW\n"
    )
    (tmp_path / "confusionWavs").mkdir()
    word, noise = np.random.default_rng(0).integers(-9000, 9000, (2, 800), np.int16)
    for number in range(1, 5):
        path = tmp_path / "confusionWavs" / f"T_{number}.wav"
        wavfile.write(path, 16_000, np.column_stack([word, noise]))
    about, so = read_confusion_corpus(tmp_path)
    assert (about.phones, about.split, so.split) == ("AH0 B AW T", Split.TRAIN, Split.DEVELOPMENT)
    np.testing.assert_array_equal(about.samples() * 32768, word)


def test_an4_reads_both_ways_of_writing_its_transcripts(tmp_path):
    (tmp_path / "fash").mkdir()
    for name in ("an1-fash-b", "an2-fash-b"):
        (tmp_path / "fash" / f"{name}.wav").touch()
    (tmp_path / "an4_train.transcription").write_text("<s> B D SIX </s> (an1-fash-b)\n\n")
    (tmp_path / "an4_test.transcription").write_text("GO (an2-fash-b)\nNO (an3-fash-b)\n")
    found = [(clip.text, clip.speaker) for clip in read_an4(tmp_path)]
    assert found == [("go", "an4-fash"), ("b d six", "an4-fash")]


@pytest.mark.parametrize(
    "read",
    [read_speechocean, read_librispeech, read_speech_commands, read_confusion_corpus, read_an4],
)
def test_another_folder_is_refused_by_name(tmp_path, read):
    with pytest.raises(CorpusError, match=tmp_path.name):
        read(tmp_path)


def test_selection_takes_no_test_speaker_no_duplicate_and_caps_only_natives():
    clips = [
        Utterance(Path(f"{n}.flac"), f"{voice.name} {split.name}", voice, split, (Word("a"),) * 100)
        for voice in (Voice.LEARNER, Voice.NATIVE)
        for split in Split
        for n in range(100)
    ]
    chosen = select_for_training(clips + clips, seed=0)
    counts = Counter(clip.speaker for clip in chosen)
    assert {clip.split for clip in chosen} == {Split.TRAIN, Split.DEVELOPMENT}
    assert 0 < counts["NATIVE TRAIN"] < counts["LEARNER TRAIN"] == 100
    assert select_for_training(clips, seed=0) == chosen != select_for_training(clips, seed=1)
