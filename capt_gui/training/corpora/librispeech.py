"""LibriSpeech (Panayotov et al. 2015): native readers of audiobooks."""

from pathlib import Path

from capt_gui.training.corpora.records import CorpusError, Split, Utterance, Voice, Word

_TEST_READERS = {"908", "7021", "7127", "7176", "7729", "8224", "8230", "8455", "8463", "8555"}
_DEVELOPMENT_READERS = {"260", "1580", "2830", "4446", "5683"}


def read_librispeech(folder: Path) -> list[Utterance]:
    """Every part of the corpus found under `folder`."""
    utterances = []
    for transcript in sorted(folder.rglob("*.trans.txt")):
        for line in filter(str.strip, transcript.read_text("utf-8").splitlines()):
            name, *words = line.lower().split()
            reader = name.split("-")[0]
            audio = transcript.with_name(f"{name}.flac")
            if audio.is_file():
                utterances.append(
                    Utterance(
                        audio=audio,
                        speaker=f"librispeech-{reader}",
                        voice=Voice.NATIVE,
                        split=_split_of(reader),
                        words=tuple(map(Word, words)),
                    )
                )
    if not utterances:
        raise CorpusError(f"{folder} holds no LibriSpeech transcripts with their recordings.")
    return utterances


def _split_of(reader: str) -> Split:
    if reader in _TEST_READERS:
        return Split.TEST
    return Split.DEVELOPMENT if reader in _DEVELOPMENT_READERS else Split.TRAIN
