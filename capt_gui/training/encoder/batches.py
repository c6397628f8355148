"""Examples of like length, padded into tensors."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.utils.data import Dataset

from capt_gui.decoder.spectra import HOP
from capt_gui.training.bank import SEGMENT, UNKNOWN, Bank
from capt_gui.training.encoder.rater import PADDING
from capt_gui.training.examples import Example, ExampleMaker
from capt_gui.training.splicing import render

BATCHES_A_POOL = 8
# Few distinct shapes let the maths libraries reuse their plans.
_FRAME_STEP = 32


class Batch(NamedTuple):
    sound: Tensor
    states: Tensor
    valid: Tensor
    phones: Tensor
    words: Tensor
    edges: Tensor
    ratings: Tensor
    word_accuracy: Tensor
    accuracy: Tensor
    swapped: Tensor

    def to(self, device: torch.device) -> "Batch":
        return Batch(*(tensor.to(device, non_blocking=True) for tensor in self))


class Pools(Dataset):
    """Item n is always the same batches, so that a resumed run sees what it would have seen."""

    def __init__(self, bank: Bank, maker: ExampleMaker, batch_frames: int, seed: int) -> None:
        self._bank, self._maker, self._seed = bank, maker, seed
        self._batch_frames = batch_frames
        _ = bank.frame_states  # computed once, before the loader's workers fork

    def __getitem__(self, pool: int) -> list[Batch]:
        rng = np.random.default_rng([self._seed, pool])
        examples, frames = [], 0
        while frames < BATCHES_A_POOL * self._batch_frames:
            examples.append(self._maker.make(rng))
            frames += len(examples[-1].frames)
        groups = list(group_by_length(examples, self._batch_frames))
        return [collate(self._bank, groups[i]) for i in rng.permutation(len(groups))]


def group_by_length(examples: Sequence[Example], batch_frames: int) -> Iterator[list[Example]]:
    waiting = sorted(examples, key=lambda example: -len(example.frames))
    while waiting:
        size = max(1, round(1.2 * batch_frames / len(waiting[0].frames)))
        yield waiting[:size]
        waiting = waiting[size:]


def collate(bank: Bank, examples: Sequence[Example]) -> Batch:
    frames = -(-max(len(example.frames) for example in examples) // _FRAME_STEP) * _FRAME_STEP
    longest = max(0 if example.prompt is None else len(example.prompt) for example in examples)
    sound = np.zeros((len(examples), frames * HOP), np.float32)
    states = np.full((len(examples), frames, 2), UNKNOWN, np.int16)
    prompts = np.zeros((len(examples), longest // 8 * 8 + 8), SEGMENT)
    prompts["word"], prompts["rating"], prompts["word_accuracy"] = PADDING, np.nan, np.nan
    for row, example in enumerate(examples):
        sound[row, : len(example.frames) * HOP] = render(bank, example.frames)
        states[row, : len(example.frames)] = bank.frame_states[example.frames]
        if example.prompt is not None:
            prompts[row, : len(example.prompt)] = example.prompt
    arrays = (
        sound,
        states,
        np.arange(frames) < np.array([[len(example.frames)] for example in examples]),
        *(prompts[name].astype(np.int64) for name in ("expected", "word", "edges")),
        *(prompts[name].copy() for name in ("rating", "word_accuracy")),
        np.array([[example.accuracy] for example in examples], np.float32),
        np.array([[example.swapped] for example in examples]),
    )
    return Batch(*map(torch.from_numpy, arrays))
