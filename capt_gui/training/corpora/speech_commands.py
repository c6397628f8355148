"""Speech Commands (Warden 2018): lone words, from many people on their own microphones."""

import re
import zlib
from pathlib import Path

from capt_gui.training.corpora.records import CorpusError, Split, Utterance, Voice, Word

# The corpus's test archive keeps its rarer words in one folder, with the word in the file's name.
_NAME = re.compile(r"(?:(?P<word>[a-z]+)_)?(?P<speaker>[0-9a-f]{8})_nohash_\d+\.wav")
_SPLITS = (Split.TEST, Split.DEVELOPMENT, Split.TRAIN, Split.TRAIN, Split.TRAIN, Split.TRAIN)


def read_speech_commands(folder: Path) -> list[Utterance]:
    utterances = [
        Utterance(
            audio=audio,
            speaker=f"commands-{name['speaker']}",
            voice=Voice.NATIVE,
            split=_SPLITS[zlib.crc32(name["speaker"].encode()) % len(_SPLITS)],
            words=(Word(name["word"] or audio.parent.name),),
        )
        for audio in sorted(folder.rglob("*.wav"))
        if (name := _NAME.match(audio.name))
    ]
    if not utterances:
        raise CorpusError(f"{folder} holds no Speech Commands recordings.")
    return utterances
