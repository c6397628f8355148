import wave

import av
import numpy as np
import pytest

from capt_gui.audio import SAMPLE_RATE, files
from capt_gui.audio.files import AudioFileError, read_audio, resample, write_flac


def tone(rate, seconds=1.0, hertz=440):
    return (0.5 * np.sin(2 * np.pi * hertz * np.arange(int(rate * seconds)) / rate)).astype("f4")


def encode(path, channels, rate, codec):
    layout = {1: "mono", 2: "stereo", 6: "5.1", 8: "7.1"}[len(channels)]
    frame = av.AudioFrame.from_ndarray(np.stack(channels).T.reshape(1, -1), "flt", layout)
    frame.sample_rate = rate
    with av.open(str(path), "w") as container:
        stream = container.add_stream(codec, rate=rate, layout=layout)
        stream.options = {"strict": "experimental"}  # FFmpeg's own Vorbis encoder
        container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
    return path


def assert_is_the_tone(samples):
    assert samples.dtype == np.float32
    assert len(samples) / SAMPLE_RATE == pytest.approx(1.0, abs=0.06)
    peak = np.abs(np.fft.rfft(samples)).argmax() * SAMPLE_RATE / len(samples)
    assert peak == pytest.approx(440, abs=2)
    assert samples[2000:-2000].std() == pytest.approx(0.5 / np.sqrt(2), rel=0.1)


@pytest.mark.parametrize(
    ("suffix", "codec", "rate", "channels"),
    [
        ("wav", "pcm_u8", 8000, 1),
        ("wav", "pcm_s16le", 11025, 2),
        ("wav", "pcm_s24le", 96000, 6),
        ("wav", "pcm_f32le", 192000, 2),
        ("flac", "flac", 22050, 2),
        ("mp3", "libmp3lame", 44100, 2),
        ("mp3", "libmp3lame", 32000, 1),
        ("m4a", "aac", 44100, 2),
        ("m4a", "alac", 48000, 1),
        ("ogg", "vorbis", 44100, 2),
        ("ogg", "libopus", 48000, 2),
        ("opus", "libopus", 16000, 1),
        ("webm", "libopus", 48000, 1),
    ],
)
def test_reads_every_common_format_under_a_non_ascii_name(tmp_path, suffix, codec, rate, channels):
    (folder := tmp_path / "Ученик 100%").mkdir()
    path = encode(folder / f"录音 é.{suffix}", [tone(rate)] * channels, rate, codec)
    assert_is_the_tone(read_audio(path))


def test_the_content_counts_and_not_the_ending(tmp_path):
    path = encode(tmp_path / "a.webm", [tone(48000)], 48000, "libopus")
    assert_is_the_tone(read_audio(path.rename(tmp_path / "a.wav")))


def test_a_tag_in_an_old_encoding_does_not_stop_the_reading(tmp_path):
    path = encode(tmp_path / "a.wav", [tone(SAMPLE_RATE)], SAMPLE_RATE, "pcm_s16le")
    content = path.read_bytes()
    assert b"Lavf" in content
    path.write_bytes(content.replace(b"Lavf", "录音".encode("gbk")))
    assert_is_the_tone(read_audio(path))


@pytest.mark.parametrize("gain", [0.005, 8])
def test_quiet_or_clipped_sound_between_long_silences_is_read_unchanged(tmp_path, gain):
    samples = np.pad((tone(SAMPLE_RATE) * gain).clip(-1, 1), 20 * SAMPLE_RATE)
    path = encode(tmp_path / "a.flac", [samples] * 2, SAMPLE_RATE, "flac")
    np.testing.assert_allclose(read_audio(path), samples, rtol=0, atol=1e-4)


@pytest.mark.parametrize(
    ("suffix", "codec"),
    [("wav", "pcm_s16le"), ("flac", "flac"), ("mp3", "libmp3lame"), ("webm", "libopus")],
)
def test_a_recording_that_was_cut_off_gives_what_it_holds_or_says_so(tmp_path, suffix, codec):
    path = encode(tmp_path / f"a.{suffix}", [tone(48000, seconds=4)], 48000, codec)
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 3 // 4])
    if suffix == "flac":
        with pytest.raises(AudioFileError, match="damaged"):
            read_audio(path)
    else:
        assert_is_the_tone(read_audio(path)[SAMPLE_RATE : 2 * SAMPLE_RATE])


@pytest.mark.parametrize("gains", [(1, 0), (0, 1), (1, -1), (0, 0, 0, 1, 0, 0, 0, 0)])
def test_dead_or_inverted_channels_keep_the_level(tmp_path, gains):
    channels = [tone(44100) * gain for gain in gains]
    assert_is_the_tone(read_audio(encode(tmp_path / "a.wav", channels, 44100, "pcm_s16le")))


@pytest.mark.parametrize("with_sound", [True, False])
def test_video(tmp_path, with_sound):
    path = tmp_path / "film.mp4"
    with av.open(str(path), "w") as container:
        video = container.add_stream("mpeg4", rate=1, width=32, height=32)
        if with_sound:
            audio = container.add_stream("aac", rate=44100, layout="mono")
            frame = av.AudioFrame.from_ndarray(tone(44100)[None], "flt", "mono")
            frame.sample_rate = 44100
            container.mux(audio.encode(frame) + audio.encode(None))
        container.mux(video.encode(av.VideoFrame(32, 32, "yuv420p")) + video.encode(None))
    if with_sound:
        assert_is_the_tone(read_audio(path))
    else:
        with pytest.raises(AudioFileError, match="no sound track"):
            read_audio(path)


def test_flac_round_trip_clips_at_full_scale(tmp_path):
    samples = tone(SAMPLE_RATE) * 3
    write_flac(tmp_path / "é.flac", samples)
    restored = read_audio(tmp_path / "é.flac")
    np.testing.assert_allclose(restored, samples.clip(-1, 1), rtol=0, atol=1 / 32000)


def test_writing_to_a_missing_folder_names_the_cause(tmp_path):
    with pytest.raises(AudioFileError, match="no such file or directory"):
        write_flac(tmp_path / "gone" / "a.flac", tone(SAMPLE_RATE))


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "no such file"), (b"", "empty"), (b"words " * 99, "damaged")]
)
def test_unreadable_files_name_the_file_and_the_cause(tmp_path, content, cause):
    path = tmp_path / "take.wav"
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(AudioFileError, match=f"take.wav: .*{cause}"):
        read_audio(path)


def test_folder_is_refused(tmp_path):
    with pytest.raises(AudioFileError, match="is a folder"):
        read_audio(tmp_path)


def test_playlist_is_not_followed(tmp_path):
    write_flac(tmp_path / "other.flac", tone(SAMPLE_RATE))
    (tmp_path / "list.wav").write_text("ffconcat version 1.0\nfile other.flac\n")
    with pytest.raises(AudioFileError, match="not in a supported format"):
        read_audio(tmp_path / "list.wav")


def test_non_finite_samples_are_refused(tmp_path):
    samples = tone(44100)
    samples[500] = np.nan
    with pytest.raises(AudioFileError, match="not finite"):
        read_audio(encode(tmp_path / "a.wav", [samples], 44100, "pcm_f32le"))


@pytest.mark.parametrize(("seconds", "cause"), [(0, "no sound"), (31 * 60, "than 30 minutes")])
def test_length_limits_come_from_the_header(tmp_path, monkeypatch, seconds, cause):
    monkeypatch.setattr(files, "_within_limit", lambda frames: frames)
    with wave.open(str(tmp_path / "a.wav"), "wb") as file:
        file.setparams((1, 1, 1000, 0, "NONE", ""))
        file.writeframes(bytes(1000 * seconds))
    with pytest.raises(AudioFileError, match=cause):
        read_audio(tmp_path / "a.wav")


@pytest.mark.parametrize("rate", [8000, 44100, 48000])
def test_resampling_keeps_length_and_phase(rate):
    np.testing.assert_allclose(
        resample(tone(rate), rate)[99:-99], tone(SAMPLE_RATE)[99:-99], rtol=0, atol=2e-3
    )
    assert len(resample(tone(rate)[:12], rate)) == round(12 * SAMPLE_RATE / rate)


def test_resampling_removes_what_would_alias():
    assert resample(tone(48000, hertz=12000), 48000)[99:-99].std() < 1e-3
