"""The training loop of the encoder and its rater."""

import math
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader

from capt_gui.decoder.front_end import by_unit
from capt_gui.decoder.spectra import FRAME_SECONDS, HOP, Frames
from capt_gui.jobs import usable_cores
from capt_gui.training.bank import Bank
from capt_gui.training.encoder.augmentation import clean_mel, disturbed_mel
from capt_gui.training.encoder.batches import BATCHES_A_POOL, Batch, Pools, collate, group_by_length
from capt_gui.training.encoder.losses import phone_loss, rating_loss, state_loss
from capt_gui.training.encoder.network import Encoder, Shape
from capt_gui.training.encoder.rater import Rater
from capt_gui.training.examples import Example, ExampleMaker
from capt_gui.training.known_errors import KnownErrors
from capt_gui.training.progress import track

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
_CHECKPOINT_EVERY_SECONDS = 120
_CLIPS_AT_ONCE = 256
_LISTENING_BATCH_FRAMES = 12_000


@dataclass(frozen=True)
class Schedule:
    hours: float
    """Of augmented speech, seen in all."""
    seed: int
    batch_seconds: float = 60
    learning_rate: float = 2e-4
    rating_hours: float = 60
    """The rater joins for this long at the end; its errors are too few for many passes."""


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
    rates = [schedule.learning_rate, 1e-3]
    groups = [{"params": part.parameters()} for part in (model.encoder, model.rater)]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=DEVICE, weights_only=True)
        model.load_state_dict(saved["model"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["pools"]

    total = math.ceil(schedule.hours * 3600 / schedule.batch_seconds / BATCHES_A_POOL)
    batch_frames = round(schedule.batch_seconds / FRAME_SECONDS)
    loader = DataLoader(
        Pools(bank, ExampleMaker(bank, errors), batch_frames, schedule.seed),
        batch_size=None,
        sampler=range(done, total),
        num_workers=min(4, usable_cores()) if DEVICE.type == "cuda" else 0,
        pin_memory=DEVICE.type == "cuda",
    )
    phone_weights = _weights_by_rarity(bank)
    saved_at = time.monotonic()
    for pool, batches in enumerate(track(loader, "Training the encoder"), done):
        torch.manual_seed(schedule.seed * 1_000_003 + pool)
        progress = (pool + 0.5) / total
        for group, rate in zip(optimiser.param_groups, rates, strict=True):
            group["lr"] = rate * min(progress / 0.06, 1, (1 - progress) / 0.7)
        rating = (1 - progress) * schedule.hours < schedule.rating_hours
        for batch in batches:
            _loss(model, batch.to(DEVICE), phone_weights, rating).backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimiser.step()
            optimiser.zero_grad()
        if pool + 1 == total or time.monotonic() - saved_at > _CHECKPOINT_EVERY_SECONDS:
            state = {"model": model.state_dict(), "optimiser": optimiser.state_dict()}
            torch.save(state | {"pools": pool + 1}, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            saved_at = time.monotonic()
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
            with torch.autocast(DEVICE.type, torch.bfloat16):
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
    with torch.autocast(DEVICE.type, torch.bfloat16):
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
