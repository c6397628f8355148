"""A narrower copy of a trained encoder, fitted layer by layer to give the same outputs."""

import copy
from collections.abc import Iterable, Sequence
from typing import cast

import torch
from torch import Tensor, nn
from torch.nn import functional

from capt_gui.training.encoder.network import Block, Encoder

_RIDGE = 1e-4
_DROPPED_AT_ONCE = 32


@torch.no_grad()
def prune(encoder: Encoder, mels: Sequence[Tensor], share: float) -> Encoder:
    """Keeps `share` of each attention head and each feed-forward layer.

    Each layer aims at the whole encoder's state there, so it mends the earlier layers' loss.
    """
    slim = copy.deepcopy(encoder.eval())
    targets = [encoder.embedded(mel) for mel in mels]
    states = list(targets)
    for whole, block in zip(encoder.layers, slim.layers, strict=True):
        whole, block = cast(Block, whole), cast(Block, block)
        _narrow_heads(block, states, share)
        targets = [t + whole.merge(whole.attended(t, None)) for t in targets]
        attended = [block.attended(state, None) for state in states]
        block.merge = _least_squares(*_moments(attended, states, targets))
        states = [s + block.merge(a) for s, a in zip(states, attended, strict=True)]

        targets = [t + whole.narrow(whole.widened(t)) for t in targets]
        gram, cross = _moments(map(block.widened, states), states, targets)
        rows = _most_needed(gram, cross, round(share * block.widen.out_features))
        block.widen = _linear(_weights(block.widen)[rows[:-1]])
        block.narrow = _least_squares(gram[rows][:, rows], cross[rows])
        states = [state + block.narrow(block.widened(state)) for state in states]
    return slim


def _narrow_heads(block: Block, states: Sequence[Tensor], share: float) -> None:
    """Keeps the directions that most change each head's attention scores, and its output."""
    inputs = (_rows(block.attention_norm(state)) for state in states)
    gram = torch.stack([rows.T @ rows for rows in inputs]).double().sum(0)
    gram /= gram[-1, -1].clone()
    # A constant in the keys changes no attention, and one in the values goes into a bias.
    spread = gram - torch.outer(gram[-1], gram[-1])
    query, key, value = (
        _weights(layer).unflatten(0, (block.heads, -1))
        for layer in (block.query, block.key, block.value)
    )
    size = round(share * query.shape[1])

    query_root, key_root = _root(query @ gram @ query.mT), _root(key @ spread @ key.mT)
    left, strength, right = torch.linalg.svd(query_root.mT @ key_root)
    # Attention divides its scores by the root of a head's size.
    scale = strength[:, :size, None].sqrt() * (size / query.shape[1]) ** 0.25
    query = scale * left.mT[:, :size] @ torch.linalg.solve(query_root, query)
    key = scale * right[:, :size] @ torch.linalg.solve(key_root, key)

    value_root = _root(value @ spread @ value.mT)
    merge = block.merge.weight.double().unflatten(1, (block.heads, -1)).transpose(0, 1)
    right = torch.linalg.svd(merge @ value_root, full_matrices=False).Vh
    usual = value_root.square().sum(-1).mean().sqrt()
    value = usual * right[:, :size] @ torch.linalg.solve(value_root, value)
    block.query, block.key, block.value = (_linear(w.flatten(0, 1)) for w in (query, key, value))


def _most_needed(gram: Tensor, cross: Tensor, count: int) -> Tensor:
    """`count` inputs and the constant, after dropping those that the rest can best stand in for."""
    rows = torch.arange(len(gram), device=gram.device)
    inverse = _damped(gram).inverse()
    weights = inverse @ cross
    while (excess := len(rows) - 1 - count) > 0:
        losses = weights.square().sum(1) / inverse.diag()
        dropped = losses[:-1].argsort()[: min(excess, _DROPPED_AT_ONCE)]
        rest = ~torch.isin(torch.arange(len(rows), device=rows.device), dropped)
        stand_ins = torch.linalg.solve(inverse[dropped][:, dropped], inverse[dropped][:, rest]).T
        weights = weights[rest] - stand_ins @ weights[dropped]
        inverse = inverse[rest][:, rest] - stand_ins @ inverse[dropped][:, rest]
        rows = rows[rest]
    return rows


def _moments(
    inputs: Iterable[Tensor], states: Sequence[Tensor], targets: Sequence[Tensor]
) -> tuple[Tensor, Tensor]:
    """For a linear layer on `inputs` whose output, added to the states, should give the targets."""
    gram = cross = states[0].new_zeros((), dtype=torch.float64)
    for batch, state, target in zip(inputs, states, targets, strict=True):
        rows = _rows(batch)
        gram = gram + (rows.T @ rows).double()
        cross = cross + (rows.T @ (target - state).flatten(0, 1)).double()
    return gram, cross


def _least_squares(gram: Tensor, cross: Tensor) -> nn.Linear:
    return _linear(torch.linalg.solve(_damped(gram), cross).T)


def usual_power(powers: Tensor) -> Tensor:
    """The median, kept above zero where most neurons never fire, as in Whisper's first layer."""
    return torch.maximum(powers.median(-1).values, powers.mean(-1) / 1000)


def _damped(gram: Tensor) -> Tensor:
    level = usual_power(gram.diagonal(dim1=-2, dim2=-1))[..., None, None]
    return gram + _RIDGE * level * torch.eye(gram.shape[-1], device=gram.device)


def _root(gram: Tensor) -> Tensor:
    return torch.linalg.cholesky(_damped(gram))


def _rows(batch: Tensor) -> Tensor:
    """One for each frame, ending in a 1 for the bias."""
    return functional.pad(batch.flatten(0, 1), (0, 1), value=1)


def _weights(layer: nn.Linear) -> Tensor:
    """With the bias as a last column."""
    bias = layer.weight.new_zeros(layer.out_features) if layer.bias is None else layer.bias
    return torch.column_stack([layer.weight, bias]).double()


def _linear(weights: Tensor) -> nn.Linear:
    layer = nn.Linear(weights.shape[1] - 1, len(weights), device=weights.device)
    layer.weight.copy_(weights[:, :-1])
    layer.bias.copy_(weights[:, -1])
    return layer
