"""NIST's recordings of the Modified Rhyme Test (House et al. 1965): sets of six rhyming words."""

import re
from functools import cache
from pathlib import Path

from capt_gui.paths import RESOURCES
from capt_gui.training.corpora.records import CorpusError, Split, Utterance, Voice, Word

_CARRIER = ("please", "select", "the", "word")
_CLIP = re.compile(r"(?P<talker>F1|F3|M3|M4)_b(?P<set>[1-9]|[1-4]\d|50)_w(?P<word>[1-6])_orig\.wav")
_DEVELOPMENT_TALKERS = {"F1", "M3"}


def read_rhyme_test(folder: Path) -> list[Utterance]:
    """Every clip found under `folder`."""
    clips = {path.name: path for path in sorted(folder.rglob("*_orig.wav"))}
    utterances = [_utterance(clips[name]) for name in sorted(clips) if _CLIP.fullmatch(name)]
    if not utterances:
        raise CorpusError(f"{folder} holds no Rhyme Test clips, such as F1_b1_w1_orig.wav.")
    return utterances


def rhymes_of(utterance: Utterance) -> tuple[str, ...]:
    """The five other words of this clip's set. A word can be in two sets; a clip is in one."""
    _, words, said = _parse(utterance.audio)
    return tuple(word for word in words if word != said)


def _utterance(audio: Path) -> Utterance:
    talker, _, said = _parse(audio)
    return Utterance(
        audio=audio,
        speaker=f"rhyme-test-{talker}",
        voice=Voice.NATIVE,
        split=Split.DEVELOPMENT if talker in _DEVELOPMENT_TALKERS else Split.TEST,
        words=tuple(map(Word, (*_CARRIER, said))),
        female=talker.startswith("F"),
    )


def _parse(audio: Path) -> tuple[str, list[str], str]:
    """A clip's talker, its set of words, and the word said."""
    match = _CLIP.fullmatch(audio.name)
    if match is None:
        raise CorpusError(f"{audio} is not a Rhyme Test clip.")
    words = _word_sets()[int(match["set"]) - 1]
    return match["talker"], words, words[int(match["word"]) - 1]


@cache
def _word_sets() -> list[list[str]]:
    lines = (RESOURCES / "benchmarks" / "rhyme-test-sets.txt").read_text("utf-8").splitlines()
    return [line.split() for line in lines]
