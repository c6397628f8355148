"""The encoder and its rater learn from labelled speech."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn

from capt_gui.decoder.front_end import by_unit
from capt_gui.decoder.spectra import HOP, Frames
from capt_gui.training.bank import Bank
from capt_gui.training.encoder.augmentation import clean_mel, disturbed_mel
from capt_gui.training.encoder.batches import Batch, collate, group_by_length
from capt_gui.training.encoder.loop import DEVICE, Schedule, fast_precision, optimise
from capt_gui.training.encoder.losses import phone_loss, rating_loss, state_loss
from capt_gui.training.encoder.network import Encoder, Shape
from capt_gui.training.encoder.rater import Rater
from capt_gui.training.examples import Example, ExampleMaker
from capt_gui.training.known_errors import KnownErrors
from capt_gui.training.progress import track

# The rater joins for this long at the end; its errors are too few for many passes.
_RATING_HOURS = 60
_CLIPS_AT_ONCE = 256
_LISTENING_BATCH_FRAMES = 12_000


class Listener(nn.Module):
    def __init__(self, phones: int, shape: Shape) -> None:
        super().__init__()
        self.encoder = Encoder(phones, shape)
        self.rater = Rater(phones)


def fit(
    model: Listener, bank: Bank, errors: KnownErrors, schedule: Schedule, checkpoint: Path
) -> None:
    """Trains `model` in place, going on from `checkpoint` if there is one."""
    model.to(DEVICE).train()
    phone_weights = _weights_by_rarity(bank)

    def loss(batch: Batch, hours_left: float) -> Tensor:
        return _loss(model, batch, phone_weights, with_rater=hours_left < _RATING_HOURS)

    rates = {model.encoder: schedule.learning_rate, model.rater: 1e-3}
    pools = schedule.pools(bank, ExampleMaker(bank, errors))
    optimise(model, rates, loss, pools, schedule, checkpoint, "Training the encoder")
    model.eval()


@torch.no_grad()
def state_log_posteriors(model: Listener, bank: Bank) -> Iterator[Frames]:
    """Each clip's (frames, phones + 1, STATES) log posteriors."""
    spans = bank.clips[["start", "end"]].tolist()
    for first in track(range(0, len(spans), _CLIPS_AT_ONCE), "Listening to the corpora"):
        clips = [Example(np.arange(*span)) for span in spans[first : first + _CLIPS_AT_ONCE]]
        heard: dict[int, Frames] = {}
        for group in group_by_length(clips, _LISTENING_BATCH_FRAMES):
            batch = collate(bank, group).to(DEVICE)
            mel = clean_mel(batch.sound)
            with fast_precision():
                scores = model.encoder(mel, batch.valid)[1].cpu().numpy()
            heard |= {id(clip): rows for clip, rows in zip(group, scores, strict=True)}
        yield from (by_unit(heard[id(clip)][: len(clip.frames)]) for clip in clips)


def _weights_by_rarity(bank: Bank) -> Tensor:
    """Or TH would lose every close call to S, only because English has less of it."""
    counts = np.bincount(bank.segments["expected"], minlength=bank.phones)
    weights = np.sqrt(counts.mean() / counts.clip(counts.mean() / 8))
    return torch.tensor(weights, dtype=torch.float32, device=DEVICE)


def _loss(model: Listener, batch: Batch, phone_weights: Tensor, with_rater: bool) -> Tensor:
    hop = HOP if torch.rand(()) < 0.4 else int(torch.randint(124, 190, ()))
    mel = disturbed_mel(batch.sound, hop)
    source = (torch.arange(mel.shape[1], device=DEVICE) * hop + HOP // 2) // HOP
    source = source.clamp(max=batch.valid.shape[1] - 1)
    with fast_precision():
        _, log_posteriors, detail = model.encoder(mel, batch.valid[:, source])
    states = batch.states[:, source].long()
    loss = state_loss(log_posteriors, states) + 2 * phone_loss(
        log_posteriors, states, phone_weights
    )
    if with_rater:
        edges = (batch.edges * HOP + hop // 2) // hop
        logits = model.rater(detail, log_posteriors, batch.phones, batch.words, edges)
        loss = loss + rating_loss(logits, batch)
    return loss
