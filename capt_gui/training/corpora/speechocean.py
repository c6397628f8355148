"""speechocean762 (Zhang et al. 2021): Mandarin speakers, every phone rated by five experts."""

import json
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

from capt_gui.training.corpora.records import (
    WRONG_BELOW,
    CorpusError,
    Split,
    Utterance,
    Voice,
    Word,
)

_DEVELOPMENT_EVERY = 5


def read_speechocean(folder: Path) -> list[Utterance]:
    try:
        ratings = json.loads((folder / "resource" / "scores.json").read_bytes())
        train = _read_half(folder, "train", Split.TRAIN, ratings)
        test = _read_half(folder, "test", Split.TEST, ratings)
    except (OSError, KeyError, ValueError) as error:
        raise CorpusError(f"{folder} is not a complete copy of speechocean762: {error}") from error
    return _hold_out_development(train) + test


def _read_half(folder: Path, half: str, split: Split, ratings: dict[str, Any]) -> list[Utterance]:
    speakers, ages, genders, paths = (
        dict(line.split() for line in (folder / half / name).read_text("utf-8").splitlines())
        for name in ("utt2spk", "spk2age", "spk2gender", "wav.scp")
    )
    return [
        Utterance(
            audio=folder / paths[name],
            speaker=f"speechocean-{speaker}",
            voice=Voice.LEARNER,
            split=split,
            words=tuple(_word(word) for word in ratings[name]["words"]),
            accuracy=ratings[name]["accuracy"],
            age=int(ages[speaker]),
            female=genders[speaker] == "f",
        )
        for name, speaker in sorted(speakers.items())
    ]


def _word(entry: dict[str, Any]) -> Word:
    # The corpus's releases give the phones as one string or as a list.
    phones = entry["phones"].split() if isinstance(entry["phones"], str) else entry["phones"]
    if len(phones) != len(entry["phones-accuracy"]):
        raise ValueError(f"{entry['text']} does not have one score for each phone")
    return Word(entry["text"], tuple(phones), tuple(entry["phones-accuracy"]), entry["accuracy"])


def _hold_out_development(train: list[Utterance]) -> list[Utterance]:
    """A few speakers hold most errors, so take every fifth in order of their error counts."""
    errors: Counter[str] = Counter()
    for utterance in train:
        errors[utterance.speaker] += sum(
            rating < WRONG_BELOW for word in utterance.words for rating in word.ratings
        )
    ranked = sorted(errors, key=lambda speaker: (-errors[speaker], speaker))
    held_out = set(ranked[_DEVELOPMENT_EVERY // 2 :: _DEVELOPMENT_EVERY])
    return [replace(u, split=Split.DEVELOPMENT) if u.speaker in held_out else u for u in train]
