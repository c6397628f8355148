import copy

import pytest

torch = pytest.importorskip("torch")

from capt_gui.training.encoder import fitting, loop, slimming  # noqa: E402
from capt_gui.training.encoder.network import Encoder, Shape  # noqa: E402
from capt_gui.training.encoder.pruning import prune  # noqa: E402
from capt_gui.training.examples import ExampleMaker  # noqa: E402
from tests.decoder.toy import ERRORS, PHONES  # noqa: E402
from tests.training import made_up  # noqa: E402

SHAPE = Shape(width=16, heads=2, layers=2)


def weights_in(encoder):
    return sum(weight.numel() for weight in encoder.layers.parameters())


def twice_as_wide_as_needed(seed):
    torch.manual_seed(seed)
    encoder = Encoder(PHONES, SHAPE).eval().requires_grad_(False)
    for block in encoder.layers:
        block.query.weight *= 5  # or attention would be almost even
        for layer, groups in ((block.key, 2), (block.value, 2), (block.widen, 1)):
            for numbers in layer.parameters():
                halves = numbers.view(groups, 2, -1)
                halves[:, 1] = halves[:, 0]
    return encoder


@pytest.mark.parametrize("seed", range(3))
def test_pruning_drops_what_is_repeated_and_keeps_the_outputs(seed, monkeypatch):
    # Of two copies dropped at once, neither could stand in for the other.
    monkeypatch.setattr("capt_gui.training.encoder.pruning._DROPPED_AT_ONCE", 1)
    whole = twice_as_wide_as_needed(seed)
    half = prune(whole, list(torch.randn(4, 4, 200, 80)), 0.5)
    assert weights_in(half) < 0.55 * weights_in(whole)
    unseen = torch.randn(2, 60, 80)
    torch.testing.assert_close(half(unseen), whole(unseen), atol=0.02, rtol=0)


def test_pruning_drops_neurons_that_never_fire():
    whole = twice_as_wide_as_needed(0)
    for block in whole.layers:
        block.widen.bias[16:] = -100
    half, unseen = prune(whole, list(torch.randn(4, 4, 200, 80)), 0.5), torch.randn(2, 60, 80)
    torch.testing.assert_close(half(unseen), whole(unseen), atol=0.02, rtol=0)


def test_slimming_mends_some_of_what_pruning_lost(tmp_path):
    torch.manual_seed(0)
    bank, whole = made_up.mixed_bank(), fitting.Listener(PHONES, SHAPE).to(loop.DEVICE).eval()
    unseen = loop.Schedule(1, 9, 4).pools(bank, ExampleMaker(bank, ERRORS))[0]

    def loss_after(rate):
        model, schedule = copy.deepcopy(whole), loop.Schedule(0.01, 0, 1, rate)
        slimming.slim(model, bank, ERRORS, schedule, tmp_path / f"{rate}.pt")
        assert weights_in(model.encoder) < 0.8 * weights_in(whole.encoder)
        torch.manual_seed(0)
        return sum(
            slimming._imitation_loss(whole, model.encoder, b.to(loop.DEVICE)) for b in unseen
        )

    assert loss_after(1e-3) < loss_after(0)
