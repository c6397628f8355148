"""What the encoder and the rater are taught to get right."""

import torch
from torch import Tensor
from torch.nn import functional

from capt_gui.modelset.hmms import STATES
from capt_gui.training.bank import UNKNOWN
from capt_gui.training.corpora.records import WRONG_BELOW
from capt_gui.training.encoder.batches import Batch

_SMOOTHING = 0.02


def state_loss(log_posteriors: Tensor, states: Tensor) -> Tensor:
    """Either of a frame's two states will do."""
    either = log_posteriors.gather(-1, states.clamp(min=0)).logsumexp(-1)
    losses = -either - _SMOOTHING * log_posteriors.mean(-1)
    known = states[..., 0] != UNKNOWN
    return (losses * known).sum() / known.sum().clamp(min=1)


def phone_loss(log_posteriors: Tensor, states: Tensor, phone_weights: Tensor) -> Tensor:
    """Which phone a whole segment is, as the decoder will ask.

    The frames' loss goes mostly on where boundaries lie, and on long and common sounds.
    """
    scores = log_posteriors[..., :-1].flatten(0, 1).unflatten(-1, (-1, STATES)).logsumexp(-1)
    states = functional.pad(states, (0, 0, 1, 0), value=UNKNOWN)
    now, before = states[:, 1:].flatten(0, 1), states[:, :-1, 0].flatten()
    spoken = (now[:, 0] != UNKNOWN) & (now[:, 0] < len(phone_weights) * STATES)
    opens = spoken & ((now[:, 0] // STATES != before // STATES) | (now[:, 0] < before))
    segment, phones = opens.cumsum(0)[spoken] - 1, now[opens] // STATES
    sums = scores.new_zeros(len(phones), scores.shape[1]).index_add(0, segment, scores[spoken])
    chances = (sums / segment.bincount()[:, None]).log_softmax(-1)
    losses = -chances.gather(-1, phones).logsumexp(-1) - _SMOOTHING * chances.mean(-1)
    weights = phone_weights[phones[:, 0]]
    return (losses * weights).sum() / weights.sum().clamp(min=1)


def rating_loss(logits: Tensor, batch: Batch) -> Tensor:
    natural = torch.where(batch.swapped, torch.nan, 1.0)
    wrong = ((WRONG_BELOW - batch.ratings) * 8).sigmoid().masked_fill(batch.ratings == 2, 0)
    targets = [
        wrong,
        wrong * natural,
        batch.ratings / 2 * natural,
        batch.ratings / 2 * natural,
        batch.word_accuracy / 10 * natural,
        batch.accuracy / 10 + 0 * batch.ratings,
    ]
    target = torch.stack(targets, -1)
    losses = functional.binary_cross_entropy_with_logits(
        logits, target.nan_to_num(), reduction="none"
    )
    phones = (~batch.ratings.isnan()).sum().clamp(min=50)
    return (losses * ~target.isnan()).sum() / phones
