"""The English Consistent Confusion Corpus (Marxer et al. 2016): lone words by British talkers."""

import csv
from pathlib import Path

from capt_gui.training.corpora.records import CorpusError, Split, Utterance, Voice, Word

_DEVELOPMENT_TALKER = "s1"
_MARKS = {"!", "."}
_SPELLINGS = {"AX": "AH0"}
# Taught as ours, these vowels would blur AA with AO, and a sounded R with a silent one.
_ONLY_BRITISH = {"OH", "ER", "IA", "EA", "UA"}


def read_confusion_corpus(folder: Path) -> list[Utterance]:
    """The words as they were said, without the noise in which listeners misheard them."""
    utterances = {}
    for table in sorted(folder.rglob("confusionCorpus*.csv")):
        for row in csv.DictReader(table.read_text("utf-8").splitlines()):
            talker, text = row["Speaker"], row["Target"]
            phones = [
                _SPELLINGS.get(p, p) for p in row["Target-Arpabet"].split() if p not in _MARKS
            ]
            audio = table.with_name("confusionWavs") / f"T_{row['ID']}.wav"
            if audio.is_file() and _ONLY_BRITISH.isdisjoint(phones):
                # One recording may be listed several times, each with another noise.
                utterances[talker, text] = Utterance(
                    audio=audio,
                    speaker=f"confusion-{talker}",
                    voice=Voice.NATIVE,
                    split=Split.DEVELOPMENT if talker == _DEVELOPMENT_TALKER else Split.TRAIN,
                    words=(Word(text, tuple(phones)),),
                    channel=0,
                )
    if not utterances:
        raise CorpusError(f"{folder} holds no recordings of the Consistent Confusion Corpus.")
    return list(utterances.values())
