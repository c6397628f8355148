import pytest

from capt_gui.training.corpora.records import CorpusError, Split
from capt_gui.training.corpora.rhyme_test import read_rhyme_test, rhymes_of


def corpus(folder, names):
    clips = folder / "any" / "audio_clips"
    clips.mkdir(parents=True)
    for name in names:
        (clips / f"{name}_orig.wav").touch()
    return read_rhyme_test(folder)


def test_a_clips_name_gives_its_talker_word_and_rhymes(tmp_path):
    tuning, held_out = corpus(tmp_path, ["F1_b3_w6", "M4_b1_w1", "F1_b51_w1"])
    assert (tuning.text, tuning.split) == ("please select the word pass", Split.DEVELOPMENT)
    assert rhymes_of(tuning) == ("pat", "pad", "pan", "path", "pack")
    assert (held_out.words[-1].text, held_out.split, held_out.female) == ("went", Split.TEST, False)


def test_every_clip_has_five_distinct_rhymes(tmp_path):
    clips = corpus(tmp_path, [f"F3_b{s}_w{w}" for s in range(1, 51) for w in range(1, 7)])
    assert len(clips) == 300
    assert all(len({*rhymes_of(clip), clip.words[-1].text}) == 6 for clip in clips)


def test_another_folder_is_refused(tmp_path):
    with pytest.raises(CorpusError, match="no Rhyme Test clips"):
        read_rhyme_test(tmp_path)
