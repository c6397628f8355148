"""The optimiser's steps over a schedule of examples, with checkpoints."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.utils.data import DataLoader

from capt_gui.decoder.spectra import FRAME_SECONDS
from capt_gui.jobs import usable_cores
from capt_gui.training.bank import Bank
from capt_gui.training.encoder.batches import BATCHES_A_POOL, Batch, Pools
from capt_gui.training.examples import ExampleMaker
from capt_gui.training.progress import track

DEVICE = torch.device("cuda" if torch.cuda.is_available() else "cpu")
_CHECKPOINT_EVERY_SECONDS = 120

Loss = Callable[[Batch, float], Tensor]
"""Given a batch and the hours still to come."""


@dataclass(frozen=True)
class Schedule:
    hours: float
    """Of augmented speech, seen in all."""
    seed: int
    batch_seconds: float = 60
    learning_rate: float = 2e-4

    @property
    def pool_count(self) -> int:
        return math.ceil(self.hours * 3600 / self.batch_seconds / BATCHES_A_POOL)

    def pools(self, bank: Bank, maker: ExampleMaker) -> Pools:
        return Pools(bank, maker, round(self.batch_seconds / FRAME_SECONDS), self.seed)


def fast_precision() -> torch.autocast:
    """Without AVX-512, a processor is far slower in 16 bits than in 32."""
    pays = DEVICE.type == "cuda" or torch.backends.cpu.get_cpu_capability() == "AVX512"
    return torch.autocast(DEVICE.type, torch.bfloat16, enabled=pays)


def optimise(
    model: nn.Module,
    rates: dict[nn.Module, float],
    loss: Loss,
    pools: Pools,
    schedule: Schedule,
    checkpoint: Path,
    title: str,
) -> None:
    """Trains the parts of `model` in `rates`, going on from `checkpoint` if there is one."""
    groups = [{"params": part.parameters()} for part in rates]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, map_location=DEVICE, weights_only=True)
        model.load_state_dict(saved["model"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["pools"]

    total = schedule.pool_count
    loader = DataLoader(
        pools,
        batch_size=None,
        sampler=range(done, total),
        num_workers=min(4, usable_cores()) if DEVICE.type == "cuda" else 0,
        pin_memory=DEVICE.type == "cuda",
    )
    saved_at = time.monotonic()
    for pool, batches in enumerate(track(loader, title), done):
        torch.manual_seed(schedule.seed * 1_000_003 + pool)
        progress = (pool + 0.5) / total
        for group, rate in zip(optimiser.param_groups, rates.values(), strict=True):
            group["lr"] = rate * min(progress / 0.06, 1, (1 - progress) / 0.7)
        for batch in batches:
            loss(batch.to(DEVICE), (1 - progress) * schedule.hours).backward()
            nn.utils.clip_grad_norm_(model.parameters(), 1.0)
            optimiser.step()
            optimiser.zero_grad()
        if pool + 1 == total or time.monotonic() - saved_at > _CHECKPOINT_EVERY_SECONDS:
            state = {"model": model.state_dict(), "optimiser": optimiser.state_dict()}
            torch.save(state | {"pools": pool + 1}, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)
            saved_at = time.monotonic()
