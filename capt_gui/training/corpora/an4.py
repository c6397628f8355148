"""AN4 (Acero 1990): spelled names and numbers. Letters are minimal pairs, said with care."""

from pathlib import Path

from capt_gui.training.corpora.records import CorpusError, Split, Utterance, Voice, Word


def read_an4(folder: Path) -> list[Utterance]:
    recordings = {audio.stem: audio for audio in folder.rglob("*.wav")}
    utterances = []
    for transcript in sorted(folder.rglob("an4_*.transcription")):
        for line in filter(str.strip, transcript.read_text("utf-8").splitlines()):
            *words, name = (word for word in line.lower().split() if not word.startswith("<"))
            if audio := recordings.get(name.strip("()")):
                speaker = f"an4-{audio.parent.name}"
                said = tuple(map(Word, words))
                utterances.append(Utterance(audio, speaker, Voice.NATIVE, Split.TRAIN, said))
    if not utterances:
        raise CorpusError(f"{folder} holds no AN4 transcripts with their recordings.")
    return utterances
