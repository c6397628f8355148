"""Which recordings training reads."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from capt_gui.training.corpora.records import Split, Utterance, Voice

_WORDS_A_READER = 1200
_TAKES_A_LONE_WORD = 90


def select_for_training(utterances: Sequence[Utterance], seed: int) -> list[Utterance]:
    """No test speaker, and no native reader or lone word so often that it crowds out the rest."""
    unique = list({(u.speaker, u.text, u.audio.name): u for u in utterances}.values())
    used: Counter[object] = Counter()
    chosen = []
    for index in np.random.default_rng(seed).permutation(len(unique)):
        utterance = unique[index]
        if utterance.split == Split.TEST:
            continue
        if utterance.voice == Voice.NATIVE:
            lone = len(utterance.words) == 1
            key = utterance.text if lone else utterance.speaker
            if used[key] >= (_TAKES_A_LONE_WORD if lone else _WORDS_A_READER):
                continue
            used[key] += len(utterance.words)
        chosen.append(index)
    return [unique[index] for index in sorted(chosen)]
