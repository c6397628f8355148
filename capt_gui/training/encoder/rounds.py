"""One round of training, from Whisper's weights."""

from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file

from capt_gui.training.bank import Bank
from capt_gui.training.encoder.fitting import Listener, fit
from capt_gui.training.encoder.loop import Schedule
from capt_gui.training.encoder.network import Shape
from capt_gui.training.encoder.slimming import slim
from capt_gui.training.known_errors import KnownErrors

_LONG_RUN_HOURS = 50


def train_round(
    bank: Bank, errors: KnownErrors, hours: float, seed: int, checkpoint: Path
) -> Listener:
    """Each round starts afresh, so that the last round's wrong labels are forgotten."""
    torch.manual_seed(seed)
    model = _pretrained(bank.phones)
    # A short run needs many small steps; a long one gains from large ones.
    seconds, rate = (240, 3e-4) if hours >= _LONG_RUN_HOURS else (30, 2e-4)
    fit(model, bank, errors, Schedule(hours, seed, seconds, rate), checkpoint)
    return model


def train_last_round(
    bank: Bank, errors: KnownErrors, hours: float, seed: int, folder: Path
) -> Listener:
    """The one that ships, and so must be fast."""
    model = train_round(bank, errors, hours, seed, folder / "encoder.pt")
    slim(model, bank, errors, Schedule(hours / 25, seed, 48, 4e-5), folder / "slim-encoder.pt")
    return model


def _pretrained(phones: int) -> Listener:
    model = Listener(phones, Shape())
    model.encoder.load_whisper(
        load_file(hf_hub_download("openai/whisper-base", "model.safetensors"))
    )
    return model
