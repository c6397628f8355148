"""Read any audio file, write FLAC, and change sample rates."""

import os
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import BinaryIO

import av
import numpy as np
from numpy.typing import NDArray

from capt_gui.audio import SAMPLE_RATE, Samples
from capt_gui.audio.channels import mix_channels
from capt_gui.errors import CaptError

MAX_MINUTES = 30

# Self-contained formats only: a playlist would make FFmpeg open other files or the network.
_OPEN_OPTIONS = {
    "format_whitelist": (
        "aac,aiff,amr,asf,au,avi,caf,flac,flv,matroska,mov,mp3,mpeg,mpegts,nistsphere,ogg,w64,wav,wv"
    ),
    "protocol_whitelist": "none",
}
_OWN_FORM = ("s16", "mono", SAMPLE_RATE)
_TOO_LONG = f"it is longer than {MAX_MINUTES} minutes; cut it into shorter recordings"


class AudioFileError(CaptError):
    """An audio file can't be read or written."""


class _UnusableAudio(Exception):
    """The cause of an AudioFileError, before the file's name is added."""


def read_audio(path: str | os.PathLike[str], channel: int | None = None) -> Samples:
    """The sound of a local audio or video file, of at most MAX_MINUTES; all channels, or one."""
    file = Path(path)
    try:
        _check_is_local_file(file)
        with file.open("rb") as stream:
            return _decode(stream, channel)
    except _UnusableAudio as error:
        cause = str(error)
    except (av.FFmpegError, ValueError):
        cause = "it is damaged, or not in a supported format (WAV, FLAC, MP3, M4A, OGG, WebM)"
    except OSError as error:
        cause = (error.strerror or str(error)).lower()
    raise AudioFileError(f"Can't read {os.fspath(path)}: {cause}.")


def write_flac(path: str | os.PathLike[str], samples: Samples) -> None:
    """Write 16-bit FLAC, clipping anything beyond full scale."""
    if len(samples) == 0 or not np.isfinite(samples).all():
        raise AudioFileError(f"Can't write {os.fspath(path)}: the recording is empty or damaged.")
    pcm = np.clip(np.round(samples * 32768.0), -32768, 32767).astype(np.int16)
    frame = av.AudioFrame.from_ndarray(pcm[np.newaxis], format="s16", layout="mono")
    frame.sample_rate = SAMPLE_RATE
    try:
        with Path(path).open("wb") as file, av.open(file, "w", format="flac") as container:
            stream = container.add_stream("flac", rate=SAMPLE_RATE, layout="mono")
            container.mux(stream.encode(frame))
            container.mux(stream.encode(None))
    except (OSError, av.FFmpegError) as error:
        cause = (error.strerror or str(error)).lower()
        raise AudioFileError(f"Can't write {os.fspath(path)}: {cause}.") from error


def resample(
    samples: NDArray[np.floating], from_rate: int, to_rate: int = SAMPLE_RATE
) -> NDArray[np.float32]:
    """Mono samples at another rate (Hz), with the same duration and no delay."""
    mono = np.ascontiguousarray(samples, dtype=np.float32)
    if from_rate == to_rate or len(mono) == 0:
        return mono
    # FFmpeg returns nothing for a clip shorter than its filter.
    padded = np.pad(mono, (0, from_rate // 50))
    frame = av.AudioFrame.from_ndarray(padded[np.newaxis], format="fltp", layout="mono")
    frame.sample_rate = from_rate
    resampled = np.concatenate(list(_resampled_blocks([frame], to_rate)), axis=1)[0]
    return resampled[: round(len(mono) * to_rate / from_rate)]


def _check_is_local_file(file: Path) -> None:
    if file.is_dir():
        raise _UnusableAudio("it is a folder")
    if not file.exists():
        is_url = str(file).lower().startswith(("http:", "https:", "ftp:"))
        raise _UnusableAudio("only local files can be opened" if is_url else "no such file")
    if not file.is_file():
        raise _UnusableAudio("it is not a regular file")
    if file.stat().st_size == 0:
        raise _UnusableAudio("the file is empty")


def _decode(file: BinaryIO, channel: int | None) -> Samples:
    with av.open(file, "r", container_options=_OPEN_OPTIONS, metadata_errors="ignore") as container:
        if not container.streams.audio:
            raise _UnusableAudio("it has no sound track")
        if (container.duration or 0) / av.time_base > MAX_MINUTES * 60:
            raise _UnusableAudio(_TOO_LONG)
        frames = _within_limit(container.decode(container.streams.audio[0]))
        # Joined recordings change their format midway, which one resampler can't follow.
        runs = groupby(frames, lambda f: (f.format.name, f.layout.name, f.sample_rate))
        parts = [part for form, run in runs if (part := _mono(run, form, channel)) is not None]
    if not parts:
        raise _UnusableAudio("it holds no sound")
    return np.concatenate(parts)


def _within_limit(frames: Iterable[av.AudioFrame]) -> Iterator[av.AudioFrame]:
    """Enforce the limit on files that state no duration, as a browser's WebM does."""
    seconds = 0.0
    for frame in frames:
        seconds += frame.samples / frame.sample_rate
        if seconds > MAX_MINUTES * 60 + 1:
            raise _UnusableAudio(_TOO_LONG)
        yield frame


def _mono(
    frames: Iterable[av.AudioFrame], form: tuple[str, str, int], channel: int | None
) -> Samples | None:
    if form == _OWN_FORM:  # setting up a resampler takes longer than decoding a short take
        return np.concatenate([frame.to_ndarray()[0] for frame in frames]) / np.float32(32768)
    blocks = list(_resampled_blocks(frames, SAMPLE_RATE))
    if not blocks:
        return None
    channels = np.concatenate(blocks, axis=1)
    if not np.isfinite(channels).all():
        raise _UnusableAudio("it is damaged (some samples are not finite numbers)")
    return mix_channels(channels) if channel is None else channels[channel]


def _resampled_blocks(frames: Iterable[av.AudioFrame], rate: int) -> Iterator[NDArray[np.float32]]:
    """Blocks of shape (channels, samples)."""
    # Interleaved, because PyAV mishandles planar frames of eight or more channels.
    resampler = av.AudioResampler(format="flt", rate=rate)
    for frame in frames:
        frame.pts = None
        yield from map(_channels, resampler.resample(frame))
    yield from map(_channels, resampler.resample(None))


def _channels(frame: av.AudioFrame) -> NDArray[np.float32]:
    return np.asarray(frame.to_ndarray(), dtype=np.float32).reshape(frame.samples, -1).T
