"""A small model of how listeners rate each phone, word and sentence of a prompt."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from capt_gui.modelset.hmms import STATES
from capt_gui.training.encoder.network import BLOCKED, DETAIL, Block

PADDING = -1
"""The word number of a place that holds no phone."""

_WIDTH = 96
_POSTERIOR_FLOOR = -12.0


class Rater(nn.Module):
    def __init__(self, phones: int) -> None:
        super().__init__()
        self.expected = nn.Embedding(phones, _WIDTH)
        self.gate = nn.Embedding(phones, _WIDTH)
        self.sound = nn.Sequential(nn.Dropout(0.2), nn.Linear(STATES * DETAIL, _WIDTH))
        self.match = nn.Linear(2 * (phones + 1) + STATES + 7, _WIDTH)
        self.neighbours = nn.Conv1d(_WIDTH, _WIDTH, 3, padding=1)
        self.in_word = nn.ModuleList(Block(_WIDTH, 4) for _ in range(2))
        self.in_sentence = Block(_WIDTH, 4)
        self.local_head = nn.Sequential(nn.LayerNorm(_WIDTH), nn.Linear(_WIDTH, 3))
        self.global_head = nn.Sequential(nn.LayerNorm(_WIDTH), nn.Linear(_WIDTH, 3))

    def forward(
        self, detail: Tensor, log_posteriors: Tensor, phones: Tensor, words: Tensor, edges: Tensor
    ) -> Tensor:
        """(batch, phones, 6) logits, in the order of `decoder.rater.Ratings`.

        `phones` and `words` are (batch, phones); `edges` is (batch, phones, STATES + 1) frames.
        """
        present = (words != PADDING)[..., None]
        frame = torch.arange(log_posteriors.shape[1], device=edges.device)
        inside = (frame >= edges[..., :-1, None]) & (frame < edges[..., 1:, None])
        by_state = inside / inside.sum(-1, keepdim=True).clamp(min=1)
        by_phone = inside.sum(2) / inside.sum((2, 3)).clamp(min=1)[..., None]

        batch, count = phones.shape
        by_pair = by_state.reshape(batch, count * STATES, -1, 2).sum(-1)
        sound = self.sound((by_pair @ detail.float()).reshape(batch, count, -1))
        match = self._match(log_posteriors, phones, by_phone, by_state)
        timing = _timing(words, edges)
        hidden = self.match(torch.cat([match, timing], -1)) + sound * (1 + self.gate(phones)) / 2
        hidden = (hidden + self.expected(phones) / 2) * present
        hidden = hidden + functional.gelu(self.neighbours(hidden.transpose(1, 2))).transpose(1, 2)

        # What a verdict may rest on comes first, before the rest of the sentence is in view.
        same_word = words[:, :, None] == words[:, None]
        for block in self.in_word:
            hidden = block(hidden, ~same_word[:, None] * BLOCKED)
        local = self.local_head(hidden)
        hidden = self.in_sentence(hidden, ~present.transpose(1, 2)[:, None] * BLOCKED)
        phone, word, sentence = self.global_head(hidden).float().split(1, dim=-1)
        word = (same_word / same_word.sum(-1, keepdim=True)) @ word
        sentence = (sentence * present).sum(1, keepdim=True) / present.sum(1, keepdim=True).clamp(1)
        return torch.cat([local, phone, word, sentence + 0 * word], -1).float()

    def _match(
        self, log_posteriors: Tensor, phones: Tensor, by_phone: Tensor, by_state: Tensor
    ) -> Tensor:
        """What the encoder heard in each segment, and how much of it was the expected phone."""
        chances = log_posteriors.detach().exp()
        speech = chances[..., :-1].reshape(chances.shape[0], chances.shape[1], -1, STATES).sum(-1)
        chances = torch.cat([speech, chances[..., -1:]], -1)
        logs = (chances + 1e-9).log().clamp(min=_POSTERIOR_FLOOR) / 4
        mean_chances, mean_logs = by_phone @ chances, by_phone @ logs
        own = phones[..., None]
        own_logs = logs.transpose(1, 2).gather(1, own.expand(-1, -1, logs.shape[1]))
        own_by_state = (by_state * own_logs[:, :, None]).sum(-1)
        own_means = [means.gather(-1, own) for means in (mean_chances, mean_logs)]
        return torch.cat([mean_chances, (mean_logs + 2) / 4, own_by_state, *own_means], -1)


def _timing(words: Tensor, edges: Tensor) -> Tensor:
    starts, ends = edges[..., 0], edges[..., -1]
    in_gap = ((starts[:, 1:] - ends[:, :-1]).clamp(min=0) / 10).log1p()
    new_word = (words[:, 1:] != words[:, :-1]).float()
    columns = [((ends - starts).clamp(min=1) / 10).log()]
    for between, outside in ((in_gap, 0.0), (new_word, 1.0)):
        columns += [functional.pad(between, side, value=outside) for side in ((1, 0), (0, 1))]
    return torch.stack(columns, -1)
