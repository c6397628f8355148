from itertools import count

import numpy as np
import pytest

torch = pytest.importorskip("torch")

from capt_gui.decoder.front_end import Encoder  # noqa: E402
from capt_gui.decoder.onnx_session import open_session  # noqa: E402
from capt_gui.decoder.spectra import HOP, log_mel, mel_power  # noqa: E402
from capt_gui.training.encoder import fitting  # noqa: E402
from capt_gui.training.encoder.augmentation import clean_mel  # noqa: E402
from capt_gui.training.encoder.network import Shape  # noqa: E402
from tests.decoder.toy import ERRORS, PHONES  # noqa: E402
from tests.training import made_up  # noqa: E402


def tiny(layers=1):
    torch.manual_seed(0)
    return fitting.Listener(PHONES, Shape(width=16, heads=2, layers=layers)).eval()


def noise(frames):
    return np.random.default_rng(0).normal(0, 0.1, frames * HOP).astype(np.float32)


@pytest.fixture(scope="module")
def export():
    pytest.importorskip("onnx")
    return pytest.importorskip("capt_gui.training.encoder.export")


def test_training_and_decoding_compute_the_same_mel():
    sound = made_up.chords(["miss", "theme"], np.random.default_rng(0))[: 100 * HOP]
    trained_on = clean_mel(torch.from_numpy(sound)[None])[0]
    np.testing.assert_allclose(trained_on, log_mel(mel_power(sound)), atol=1e-3)


def test_the_exported_encoder_matches_torch_at_other_lengths(export):
    model = tiny()
    exported = Encoder(export.export_encoder(model), threads=1)
    for frames in (14, 250, 1200):
        found = exported.features(noise(frames))
        with torch.no_grad():
            wanted = model.encoder(clean_mel(torch.from_numpy(noise(frames))[None]))
        for ours, theirs in zip(vars(found).values(), wanted, strict=True):
            np.testing.assert_allclose(ours, theirs[0], atol=0.03)


def test_a_long_take_in_pieces_is_heard_as_it_would_be_whole(export):
    model = tiny(layers=0)  # attention would see past any margin
    model.encoder.positions.weight.data.zero_()
    rng = np.random.default_rng(0)
    sound = np.tile(made_up.chords(list(made_up.WORDS), rng), 16)[: 2501 * HOP]
    found = Encoder(export.export_encoder(model), threads=1).features(sound)
    with torch.no_grad():
        frames, _, detail = model.encoder(clean_mel(torch.from_numpy(sound)[None]))
    assert (len(found.frames), len(found.detail)) == (2501, 1251)
    np.testing.assert_allclose(found.frames[:2480], frames[0, :2480], atol=0.05)
    np.testing.assert_allclose(found.detail[:1240], detail[0, :1240], atol=0.05)


def test_the_exported_rater_matches_torch_at_other_lengths(export):
    model = tiny()
    session = open_session(export.export_rater(model), threads=1)
    for phones in (1, 12):
        with torch.no_grad():
            _, posteriors, detail = model.encoder(torch.randn(1, 6 * phones + 4, 80))
            place = torch.arange(phones)[None]
            inputs = {"detail": detail, "log_posteriors": posteriors, "phones": place + 3}
            inputs |= {"words": place // 3, "edges": 6 * place[..., None] + 2 * torch.arange(4)}
            found = session.run(None, {name: value.numpy() for name, value in inputs.items()})[0]
            np.testing.assert_allclose(found, model.rater(**inputs), atol=1e-3)


def test_an_interrupted_fit_resumes_to_the_same_weights(tmp_path, monkeypatch):
    monkeypatch.setattr(fitting, "DEVICE", torch.device("cpu"))
    monkeypatch.setattr(fitting, "_CHECKPOINT_EVERY_SECONDS", -1)
    bank, loss, steps = made_up.mixed_bank(), fitting._loss, count()
    schedule = fitting.Schedule(hours=1.9 * 8 * 0.3 / 3600, seed=3, batch_seconds=0.3)

    def fitted(checkpoint):
        model = tiny()
        fitting.fit(model, bank, ERRORS, schedule, tmp_path / checkpoint)
        return model.state_dict()

    def interrupted_once(*arguments):
        if (tmp_path / "broken.pt").exists() and next(steps) == 0:
            raise InterruptedError
        return loss(*arguments)

    unbroken = fitted("unbroken.pt")
    monkeypatch.setattr(fitting, "_loss", interrupted_once)
    with pytest.raises(InterruptedError):
        fitted("broken.pt")
    torch.testing.assert_close(fitted("broken.pt"), unbroken, rtol=0, atol=0)
    for name in ("encoder.states.weight", "rater.match.weight"):
        assert not torch.equal(unbroken[name], tiny().state_dict()[name])
