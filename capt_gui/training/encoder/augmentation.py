"""Other rooms, microphones, voices and speeds, applied to a batch on its way to log-mel frames."""

import torch
from torch import Tensor
from torch.nn import functional

from capt_gui.audio import SAMPLE_RATE
from capt_gui.decoder.spectra import DYNAMIC_RANGE, HOP, MEL_BANDS, PEAK, WINDOW, mel_filters

_ECHO_SAMPLES = 8000


def clean_mel(sound: Tensor) -> Tensor:
    """As `decoder.spectra` computes it, for (batch, samples)."""
    return _log_mel(_power(sound, HOP))


def disturbed_mel(sound: Tensor, hop: int) -> Tensor:
    """A hop other than HOP changes the speed of speech."""
    mel = _log_mel(_colour(_warp(_power(_add_surroundings(sound), hop))))
    band = torch.arange(MEL_BANDS, device=mel.device)
    # Only bands are hidden: hiding moments would teach it to guess a sound from its word.
    hidden = (band - _uniform(mel, 0, MEL_BANDS)).abs() < _uniform(mel, -3, 5)
    return torch.where(hidden, mel.mean(-1, keepdim=True), mel) + _uniform(mel, -0.12, 0.06)


def _uniform(like: Tensor, low: float, high: float) -> Tensor:
    """One draw for each item of the batch."""
    return torch.rand(len(like), *[1] * (like.dim() - 1), device=like.device) * (high - low) + low


def _sometimes(like: Tensor, chance: float) -> Tensor:
    return _uniform(like, 0, 1) < chance


def _speech_level(sound: Tensor) -> Tensor:
    power = functional.avg_pool1d(sound[:, None] ** 2, 2 * HOP)[:, 0]
    loud = power >= power.amax(1, keepdim=True) / 300
    return ((power * loud).sum(1, keepdim=True) / loud.sum(1, keepdim=True)).sqrt().clamp(1e-6)


def _add_surroundings(sound: Tensor) -> Tensor:
    length = sound.shape[1]
    size = 1 << (length + _ECHO_SAMPLES).bit_length()
    sound = sound / _speech_level(sound)

    crowd = torch.stack([sound.roll((n, length * n // 5), (0, 1)) for n in range(1, 5)], 1)
    voices = torch.arange(4, device=sound.device) < _uniform(sound, 0.01, 4)
    others = (crowd * voices[..., None]).sum(1) / voices.sum(1, keepdim=True).sqrt()
    others = others * sound.any(1, keepdim=True)  # alone, they would be the speaker
    sound = sound + others * 10 ** (_uniform(sound, -19, -5) / 20) * _sometimes(sound, 0.28)

    seconds = torch.arange(_ECHO_SAMPLES, device=sound.device) / SAMPLE_RATE
    echo = torch.randn(len(sound), _ECHO_SAMPLES, device=sound.device)
    echo = echo * 10 ** (-3 * seconds / _uniform(sound, 0.12, 0.8)) * (seconds > 0.002)
    echo = functional.normalize(echo) * 10 ** (_uniform(sound, -14, 3) / 20)
    echo = echo * _sometimes(sound, 0.3) + (seconds == 0)
    sound = torch.fft.irfft(torch.fft.rfft(sound, size) * torch.fft.rfft(echo, size))[:, :length]
    sound = sound / _speech_level(sound)

    hertz = torch.fft.rfftfreq(size, 1 / SAMPLE_RATE, device=sound.device).clamp(min=60)
    spectrum = torch.fft.rfft(torch.randn_like(sound), size) * hertz ** _uniform(sound, -1.1, 0.1)
    pitch = _uniform(sound, 3.9, 6).exp()
    harmonics = (hertz + pitch / 2) % pitch - pitch / 2
    hum = (harmonics.abs() < 1) * (hertz / pitch) ** _uniform(sound, -1, 0) + 0.002
    spectrum = spectrum * torch.where(_sometimes(sound, 0.15), hum, 1)
    noise = torch.fft.irfft(spectrum)[:, :length]
    decibels = torch.where(_sometimes(sound, 0.4), _uniform(sound, 8, 26), _uniform(sound, 26, 80))
    sound = sound + noise / noise.std(1, keepdim=True) * 10 ** (-decibels / 20)

    ceiling = torch.where(_sometimes(sound, 0.05), _uniform(sound, 1.5, 4), 1e3)
    return sound.clamp(-ceiling, ceiling)


def _power(sound: Tensor, hop: int) -> Tensor:
    window = torch.hann_window(WINDOW, device=sound.device)
    spectrum = torch.stft(sound, WINDOW, hop, window=window, return_complex=True)
    frames = sound.shape[1] // hop // 2 * 2
    return (spectrum.real**2 + spectrum.imag**2).transpose(1, 2)[:, :frames]


def _warp(power: Tensor) -> Tensor:
    """A longer or shorter vocal tract."""
    last = power.shape[-1] - 1
    factor = torch.where(_sometimes(power, 0.7), _uniform(power, -0.13, 0.18).exp(), 1)
    source = torch.arange(last + 1, device=power.device) / factor
    source = torch.minimum(source, 2 * (last - 1) - source).clamp(min=0)
    below = source.long().expand_as(power)
    return torch.lerp(power.gather(-1, below), power.gather(-1, below + 1), source.frac())


def _colour(power: Tensor) -> Tensor:
    """A microphone's uneven response, and sometimes a narrow band."""
    hertz = torch.linspace(1, SAMPLE_RATE / 2, power.shape[-1], device=power.device)
    angle = torch.pi * (hertz / hertz[-1]).sqrt()
    decibels = sum(_uniform(power, -7, 7) / k * (k * angle).cos() for k in range(1, 6))
    telephone = _sometimes(power, 0.07)
    top = torch.where(_sometimes(power, 0.15), _uniform(power, 4000, 7800), 1e5)
    top = torch.where(telephone, _uniform(power, 3300, 3900), top)
    bottom = torch.where(telephone | _sometimes(power, 0.15), _uniform(power, 80, 350), 1)
    band = 1 / (1 + (hertz / top) ** _uniform(power, 14, 70)) / (1 + (bottom / hertz) ** 6)
    return power * 10 ** (decibels * _sometimes(power, 0.7) / 10) * band


def _log_mel(power: Tensor) -> Tensor:
    logs = (power @ torch.from_numpy(mel_filters(MEL_BANDS)).to(power)).clamp(min=1e-14).log10()
    return (logs - logs.amax((1, 2), keepdim=True)).clamp(min=-DYNAMIC_RANGE) / 4 + PEAK
