"""A trained encoder is pruned for speed, and then learns to hear as it did before."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional
from torch.nn.utils import parametrize

from capt_gui.decoder.spectra import HOP
from capt_gui.training.bank import Bank
from capt_gui.training.encoder.augmentation import clean_mel, disturbed_mel
from capt_gui.training.encoder.batches import Batch
from capt_gui.training.encoder.fitting import Listener
from capt_gui.training.encoder.loop import DEVICE, Schedule, fast_precision, optimise
from capt_gui.training.encoder.network import Encoder
from capt_gui.training.encoder.pruning import prune, usual_power
from capt_gui.training.encoder.rater import PADDING
from capt_gui.training.examples import ExampleMaker
from capt_gui.training.known_errors import KnownErrors

_KEPT_SHARE = 0.75
_PRUNING_POOLS = 5
# Pruning costs most in how learners are rated.
_LEARNER_EMPHASIS = 2.5
_RATING_WEIGHT = 4.0
_CLEAN_SHARE = 0.3
_TEMPERATURE = 2.0


def slim(
    model: Listener, bank: Bank, errors: KnownErrors, schedule: Schedule, checkpoint: Path
) -> None:
    """Replaces the encoder with a narrower one that the same rater can follow."""
    model.to(DEVICE).eval().requires_grad_(False)
    torch.manual_seed(schedule.seed)
    pools = schedule.pools(bank, ExampleMaker(bank, errors, _LEARNER_EMPHASIS))
    sampled = range(min(_PRUNING_POOLS, schedule.pool_count))
    mels = [_mel(batch.to(DEVICE)) for pool in sampled for batch in pools[pool]]
    pupil = prune(model.encoder, mels, _KEPT_SHARE)
    whitened = _whiten(pupil, mels[::3])
    pupil.requires_grad_(False)
    learning = nn.ModuleList([pupil.layers, pupil.layer_norm]).requires_grad_(True)
    rates: dict[nn.Module, float] = {learning: schedule.learning_rate}

    def loss(batch: Batch, _hours_left: float) -> Tensor:
        return _imitation_loss(model, pupil, batch)

    optimise(pupil, rates, loss, pools, schedule, checkpoint, "Slimming the encoder")
    for layer in whitened:
        parametrize.remove_parametrizations(layer, "weight")
    model.encoder = pupil


def _mel(batch: Batch) -> Tensor:
    clean = torch.rand(()) < _CLEAN_SHARE
    return clean_mel(batch.sound) if clean else disturbed_mel(batch.sound, HOP)


def _imitation_loss(teacher: Listener, pupil: Encoder, batch: Batch) -> Tensor:
    mel = _mel(batch)
    with fast_precision():
        taught, heard = teacher.encoder(mel, batch.valid), pupil(mel, batch.valid)
    taught_ratings, ratings = (
        teacher.rater(detail, log_posteriors, batch.phones, batch.words, batch.edges)
        for _, log_posteriors, detail in (taught, heard)
    )
    wanted, found = ((outputs[1] / _TEMPERATURE).log_softmax(-1) for outputs in (taught, heard))
    by_frame = _TEMPERATURE**2 * (wanted.exp() * (wanted - found)).sum(-1)
    by_frame = by_frame + _relative_error(taught[0], heard[0])
    by_frame = by_frame + _relative_error(taught[2], heard[2]).repeat_interleave(2, dim=1)
    weights = batch.valid * (1.2 - taught[1][..., -1].exp())  # pauses count for little
    by_phone = functional.binary_cross_entropy_with_logits(
        ratings, taught_ratings.sigmoid(), reduction="none"
    ).sum(-1)
    rated = batch.words != PADDING
    rating_loss = (by_phone * rated).sum() / rated.sum().clamp(min=50)
    return (by_frame * weights).sum() / weights.sum() + _RATING_WEIGHT * rating_loss


def _relative_error(wanted: Tensor, found: Tensor) -> Tensor:
    return (found.float() - wanted.float()).square().mean(-1) / wanted.float().var()


class _Whitened(nn.Module):
    """A weight, as a change to `start` along its inputs' principal axes."""

    start: Tensor
    axes: Tensor

    def __init__(self, start: Tensor, gram: Tensor) -> None:
        super().__init__()
        power, axes = torch.linalg.eigh(gram.double())
        self.register_buffer("start", start.clone())
        spread = (power / usual_power(power)).clamp(0.1).sqrt()
        self.register_buffer("axes", (axes / spread).T.float())

    def forward(self, change: Tensor) -> Tensor:
        return self.start + change @ self.axes


@torch.no_grad()
def _whiten(encoder: Encoder, mels: Sequence[Tensor]) -> list[nn.Linear]:
    """A few directions dominate a layer's inputs, so plain steps disturb as much as they mend."""
    grams: dict[nn.Module, Tensor] = defaultdict(partial(torch.zeros, (), device=DEVICE))

    def note(layer: nn.Module, inputs: tuple[Tensor, ...]) -> None:
        rows = inputs[0].flatten(0, 1)
        grams[layer] = grams[layer] + rows.T @ rows

    layers = [module for module in encoder.layers.modules() if isinstance(module, nn.Linear)]
    hooks = [layer.register_forward_pre_hook(note) for layer in layers]
    for mel in mels:
        encoder(mel)
    for layer, hook in zip(layers, hooks, strict=True):
        hook.remove()
        whitened = _Whitened(layer.weight, grams[layer])
        layer.weight.zero_()
        parametrize.register_parametrization(layer, "weight", whitened)
    return layers
