"""Whisper's encoder, run on a clip's true length, with heads for phone states and for the rater."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from capt_gui.decoder.spectra import MEL_BANDS
from capt_gui.modelset.hmms import STATES

BOTTLENECK = 64
DETAIL = 96
BLOCKED = -1e4
"""Added to the attention scores of what must not be seen."""

_WHISPER_NAMES = {
    "self_attn_layer_norm": "attention_norm",
    "self_attn.q_proj": "query",
    "self_attn.k_proj": "key",
    "self_attn.v_proj": "value",
    "self_attn.out_proj": "merge",
    "final_layer_norm": "feed_norm",
    "fc1": "widen",
    "fc2": "narrow",
    "embed_positions": "positions",
    "conv2": "downsample",
}


@dataclass(frozen=True)
class Shape:
    """The defaults are whisper-base's."""

    width: int = 512
    heads: int = 8
    layers: int = 6


def _gelu(values: Tensor) -> Tensor:
    """Within 0.001 of Whisper's own, and faster in ONNX Runtime."""
    return functional.gelu(values, approximate="tanh")


class Block(nn.Module):
    """Slimming replaces its linear layers with narrower ones, so `forward` assumes no sizes."""

    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.attention_norm, self.feed_norm = nn.LayerNorm(width), nn.LayerNorm(width)
        self.query, self.value, self.merge = (nn.Linear(width, width) for _ in range(3))
        self.key = nn.Linear(width, width, bias=False)
        self.widen, self.narrow = nn.Linear(width, 4 * width), nn.Linear(4 * width, width)
        self.dropout = nn.Dropout(0.1)

    def forward(self, hidden: Tensor, bias: Tensor | None) -> Tensor:
        hidden = hidden + self.dropout(self.merge(self.attended(hidden, bias)))
        return hidden + self.dropout(self.narrow(self.widened(hidden)))

    def attended(self, hidden: Tensor, bias: Tensor | None) -> Tensor:
        normed = self.attention_norm(hidden)
        batch, length, _ = normed.shape
        query, key, value = (
            layer(normed).reshape(batch, length, self.heads, -1).transpose(1, 2)
            for layer in (self.query, self.key, self.value)
        )
        mask = None if bias is None else bias.to(query.dtype)
        attended = functional.scaled_dot_product_attention(query, key, value, mask)
        return attended.transpose(1, 2).flatten(2)

    def widened(self, hidden: Tensor) -> Tensor:
        return _gelu(self.widen(self.feed_norm(hidden)))


class Encoder(nn.Module):
    def __init__(self, phones: int, shape: Shape) -> None:
        super().__init__()
        self.conv1 = nn.Conv1d(MEL_BANDS, shape.width, 3, padding=1)
        self.downsample = nn.Linear(3 * shape.width, shape.width)
        self.positions = nn.Embedding(1500, shape.width).requires_grad_(False)
        self.layers = nn.ModuleList(Block(shape.width, shape.heads) for _ in range(shape.layers))
        self.layer_norm = nn.LayerNorm(shape.width)
        self.bottleneck = nn.Linear(shape.width, 2 * BOTTLENECK)
        self.states = nn.Linear(BOTTLENECK, phones * STATES + 1)
        self.detail = nn.Linear(shape.width, DETAIL)

    def load_whisper(self, weights: dict[str, Tensor]) -> None:
        own = self.state_dict()
        for name, weight in weights.items():
            if name.startswith("model.encoder."):
                name = name.removeprefix("model.encoder.")
                for theirs, ours in _WHISPER_NAMES.items():
                    name = name.replace(theirs, ours)
                own[name].copy_(weight.mT.flatten(1) if name == "downsample.weight" else weight)

    def forward(self, mel: Tensor, valid: Tensor | None = None) -> tuple[Tensor, Tensor, Tensor]:
        """From (batch, frames, MEL_BANDS), with an even number of frames of 10 ms.

        Gives the bottleneck and the states' log posteriors every 10 ms, silence last, and the
        detail that the rater listens to every 20 ms.
        """
        hidden = self.embedded(mel)
        bias = None if valid is None else ~valid[:, None, None, ::2] * BLOCKED
        for layer in self.layers:
            hidden = layer(hidden, bias)
        hidden = self.layer_norm(hidden)
        bottleneck = self.bottleneck(hidden).reshape(hidden.shape[0], -1, BOTTLENECK)
        log_posteriors = self.states(bottleneck).float().log_softmax(-1)
        return bottleneck, log_posteriors, self.detail(hidden)

    def embedded(self, mel: Tensor) -> Tensor:
        hidden = _gelu(self.conv1(mel.transpose(1, 2))).transpose(1, 2)
        # The second convolution is written as a matrix product, which runs well in eight bits.
        pairs = hidden.reshape(mel.shape[0], -1, 2 * hidden.shape[-1])
        before = functional.pad(hidden[:, 1:-1:2], (0, 0, 1, 0))
        hidden = _gelu(self.downsample(torch.cat([before, pairs], -1)))
        return hidden + self.positions(torch.arange(hidden.shape[1], device=mel.device))
