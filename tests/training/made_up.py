"""Tiny corpora and banks, in which each phone is a chord."""

import json

import numpy as np

from capt_gui.audio import SAMPLE_RATE
from capt_gui.audio.files import write_flac
from capt_gui.decoder.spectra import HOP
from capt_gui.training.bank import CLIP, SEGMENT, Bank
from tests.decoder.toy import PHONES, SYMBOLS

WORDS = {"miss": "M IH1 S", "myth": "M IH1 TH", "seem": "S IY1 M", "theme": "TH IY1 M"}
_CHORDS = {
    "M": (250, 900),
    "IH": (500, 1900),
    "IY": (350, 2700),
    "S": (4500, 6500),
    "TH": (1300, 3600),
}


def chords(words, rng):
    parts = [np.zeros(20 * HOP)]
    for word in words:
        for phone in WORDS[word].split():
            seconds = np.arange(rng.integers(8, 12) * HOP) / SAMPLE_RATE
            pitches = np.array(_CHORDS[phone.rstrip("1")]) * rng.uniform(0.97, 1.03)
            parts.append(0.2 * np.sin(2 * np.pi * np.outer(pitches, seconds)).sum(axis=0))
        parts.append(np.zeros(8 * HOP))
    sound = np.concatenate([*parts, parts[0]])
    return (sound + rng.normal(0, 0.002, len(sound))).astype(np.float32)


def speechocean(folder, speakers=5, takes=4):
    """Speaker n says "miss" for "myth" in n takes. The test half's recordings are left out."""
    rng, scores = np.random.default_rng(0), {}
    for half, numbers in (("train", range(speakers)), ("test", [99])):
        (folder / half).mkdir(parents=True)
        tables = {"utt2spk": {}, "spk2age": {}, "spk2gender": {}, "wav.scp": {}}
        for speaker in numbers:
            tables["spk2age"][speaker], tables["spk2gender"][speaker] = 9, "f"
            for take in range(takes):
                name, lisps = f"{speaker}-{take}", take < speaker
                tables["utt2spk"][name], tables["wav.scp"][name] = speaker, f"{half}/{name}.flac"
                words = rng.permutation(list(WORDS)).tolist()
                rated = [_rated(word, lisps and word == "myth") for word in words]
                scores[name] = {"accuracy": 6 if lisps else 9, "words": rated}
                if half == "train":
                    said = ["miss" if lisps and word == "myth" else word for word in words]
                    write_flac(folder / half / f"{name}.flac", chords(said, rng))
        for name, table in tables.items():
            (folder / half / name).write_text("".join(f"{k}\t{v}\n" for k, v in table.items()))
    (folder / "resource").mkdir()
    (folder / "resource" / "scores.json").write_text(json.dumps(scores))
    return folder


def _rated(word, wrong):
    return {
        "text": word.upper(),
        "phones": WORDS[word],
        "phones-accuracy": [2, 2, 0 if wrong else 2],
        "accuracy": 3 if wrong else 10,
    }


def librispeech(folder, readers=("19", "260", "908"), takes=4):
    """By default one reader each for training, development and testing."""
    rng = np.random.default_rng(1)
    for reader in readers:
        chapter, lines = folder / reader / "1", ""
        chapter.mkdir(parents=True)
        for take in range(takes):
            words = rng.permutation(list(WORDS))[: 2 + take % 3]
            write_flac(chapter / f"{reader}-1-{take}.flac", chords(words, rng))
            lines += f"{reader}-1-{take} {' '.join(words).upper()}\n"
        (chapter / f"{reader}-1.trans.txt").write_text(lines)
    return folder


def bank(clips):
    """From (speaker, voice, split, phones). Words have three phones, and phones six frames.

    Every sample of a frame is 100 times one more than its phone, or 0 in a pause.
    """
    levels, rows, segments = [0], [], []
    for clip, (speaker, voice, split, phones) in enumerate(clips):
        start = len(levels)
        levels += [0] * 4
        for place, phone in enumerate(map(SYMBOLS.index, phones.split())):
            edges = len(levels) + np.arange(0, 8, 2)
            segments.append((clip, place // 3, phone, phone, phone, edges, 2, 10, False))
            levels += [100 * (phone + 1)] * 6
        levels += [0] * 4
        rows.append((start, len(levels), speaker, voice, split, 8))
    audio = np.repeat(np.array(levels, np.int16)[:, None], HOP, axis=1)
    return Bank(audio, np.array(rows, CLIP), np.array(segments, SEGMENT), PHONES)


def mixed_bank():
    """A learner and a native to train on, each followed by a development speaker."""
    rng, phones = np.random.default_rng(0), ["TH", "S", "Z", "IH", "IY", "D", "DH", "T"]
    return bank(
        (speaker, speaker // 2, speaker % 2, " ".join(rng.choice(phones, 15)))
        for speaker in range(4)
        for _ in range(3)
    )
