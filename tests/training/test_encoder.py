from itertools import count

import numpy as np
import pytest

torch = pytest.importorskip("torch")

from capt_gui.decoder.front_end import Encoder  # noqa: E402
from capt_gui.decoder.onnx_session import open_session  # noqa: E402
from capt_gui.decoder.spectra import HOP, log_mel, mel_power  # noqa: E402
from capt_gui.training.encoder import fitting, loop, losses  # noqa: E402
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


def phone_loss_of(heard, labels):
    """`heard` has each frame's likeliest state, and `labels` its two allowed ones."""
    scores = 8 * torch.nn.functional.one_hot(torch.tensor([heard]), 3 * PHONES + 1).float()
    weights = torch.ones(PHONES)
    return losses.phone_loss(scores.log_softmax(-1), torch.tensor([labels]), weights).item()


def test_a_misheard_phone_costs_the_same_however_short_it_is():
    labels = [(0, 0)] * 3 + [(3, 3)] * 30
    short_missed = phone_loss_of([6] * 3 + [3] * 30, labels)
    assert short_missed == pytest.approx(phone_loss_of([0] * 3 + [6] * 30, labels), rel=1e-4)
    assert short_missed > 10 * phone_loss_of([0] * 3 + [3] * 30, labels)


def test_a_phone_said_twice_is_two_segments():
    twice = [(state, state) for state in (0, 1, 2, 0, 1, 2)]
    apart = [*twice[:3], (3 * PHONES, 3 * PHONES), *twice[3:]]
    joined = phone_loss_of([0, 0, 0, 6, 6, 6], twice)
    assert joined == pytest.approx(phone_loss_of([0, 0, 0, 9, 6, 6, 6], apart))


def test_the_phone_loss_accepts_either_label_and_passes_over_unknown_frames():
    assert phone_loss_of([6] * 3, [(0, 6)] * 3) == pytest.approx(
        phone_loss_of([0] * 3, [(0, 6)] * 3)
    )
    assert phone_loss_of([6] * 3, [(-1, -1)] * 3) == 0


def test_whispers_second_convolution_is_loaded_as_the_same_function():
    encoder, mel = tiny(layers=0).encoder, torch.randn(2, 10, 80)
    convolution, gelu = torch.nn.Conv1d(16, 16, 3, stride=2, padding=1), torch.nn.GELU("tanh")
    encoder.load_whisper(convolution.state_dict(prefix="model.encoder.conv2."))
    wanted = gelu(convolution(gelu(encoder.conv1(mel.mT)))).mT + encoder.positions.weight[:5]
    torch.testing.assert_close(encoder.embedded(mel), wanted)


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
    monkeypatch.setattr(loop, "DEVICE", torch.device("cpu"))
    monkeypatch.setattr(loop, "_CHECKPOINT_EVERY_SECONDS", -1)
    bank, loss, steps = made_up.mixed_bank(), fitting._loss, count()
    schedule = loop.Schedule(hours=1.9 * 8 * 0.3 / 3600, seed=3, batch_seconds=0.3)

    def fitted(checkpoint):
        model = tiny()
        fitting.fit(model, bank, ERRORS, schedule, tmp_path / checkpoint)
        return model.state_dict()

    def interrupted_once(*arguments, **options):
        if (tmp_path / "broken.pt").exists() and next(steps) == 0:
            raise InterruptedError
        return loss(*arguments, **options)

    unbroken = fitted("unbroken.pt")
    monkeypatch.setattr(fitting, "_loss", interrupted_once)
    with pytest.raises(InterruptedError):
        fitted("broken.pt")
    torch.testing.assert_close(fitted("broken.pt"), unbroken, rtol=0, atol=0)
    for name in ("encoder.states.weight", "rater.match.weight"):
        assert not torch.equal(unbroken[name], tiny().state_dict()[name])
