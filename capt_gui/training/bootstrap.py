"""From recordings and their text to a first bank, by MFCC HMM/GMMs trained from a flat start."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from capt_gui.decoder.forced_alignment import Alignment, force_align
from capt_gui.decoder.spectra import HOP, WINDOW, Frames, mfcc39
from capt_gui.errors import CaptError
from capt_gui.modelset.hmms import STATES, Hmms
from capt_gui.phonetics.forms import without_stress
from capt_gui.phonetics.language import Language
from capt_gui.training.bank import CLIP, SEGMENT, Bank, spans_to_frames, to_bank_frames
from capt_gui.training.corpora.records import Utterance, Voice
from capt_gui.training.mixtures import Example, fit_states
from capt_gui.training.progress import track

Transcript = list[list[list[int]]]
"""For each word, its pronunciations as phone indices."""

_MIXTURES_BY_ROUND = (1, 1, 1, 2, 2, 4, 4, 8, 8)
_CLIPS_A_ROUND = 2000
_FRAMES_A_UNIT = 12_000


def build_bank(utterances: Sequence[Utterance], language: Language, seed: int) -> Bank:
    rng = np.random.default_rng(seed)
    silence = len(language.inventory)
    audio, features = [np.zeros((1, HOP), np.int16)], []
    for utterance in track(utterances, "Reading recordings"):
        samples = utterance.samples()
        if len(samples) < WINDOW:
            raise CaptError(f"{utterance.audio} is too short to hold a word.")
        audio.append(to_bank_frames(samples))
        features.append(mfcc39(samples))
    spread = np.concatenate(features[::10]).std(axis=0)
    for frames in features:
        frames /= spread
    transcripts = [transcribe(utterance, language) for utterance in utterances]

    def align(clip: int, hmms: Hmms | None) -> Alignment | None:
        if hmms is None:
            return _spread_evenly(transcripts[clip], features[clip])
        return force_align(transcripts[clip], hmms.score(features[clip]), hmms.transitions, silence)

    hmms = None
    for mixtures in track(_MIXTURES_BY_ROUND, "Training the first aligner"):
        clips = rng.permutation(len(utterances))[:_CLIPS_A_ROUND]
        aligned = [(features[clip], found) for clip in clips if (found := align(clip, hmms))]
        if not aligned:
            raise CaptError("No recording has enough speech for its text. Check that they match.")
        hmms = fit_states(_examples(aligned, silence, rng), mixtures, 0.01, seed)

    ends = np.cumsum([len(frames) for frames in audio])
    segments = [
        _segments(clip, ends[clip], utterances[clip], found, language)
        for clip in track(range(len(utterances)), "Aligning")
        if (found := align(clip, hmms))
    ]
    speakers = np.unique([u.speaker for u in utterances], return_inverse=True)[1]
    rows = [
        (ends[i], ends[i + 1], speakers[i], u.voice, u.split, _or_nan(u.accuracy))
        for i, u in enumerate(utterances)
    ]
    return Bank(np.concatenate(audio), np.array(rows, CLIP), np.concatenate(segments), silence)


def transcribe(utterance: Utterance, language: Language) -> Transcript:
    index = language.inventory.symbols.index
    if utterance.phones:
        return [[list(map(index, without_stress(word.phones)))] for word in utterance.words]
    words = language.read_prompt(utterance.text, accent=language.dictionary_accent).words
    return [[[index(s.phone) for s in form] for form in word.pronunciations] for word in words]


def _spread_evenly(transcript: Transcript, frames: Frames) -> Alignment | None:
    phones = np.array([phone for word in transcript for phone in word[0]])
    loudness = frames[:, 0]
    loud = np.flatnonzero(loudness >= np.percentile(loudness, [5, 95]).mean())
    if len(loud) <= len(phones) * STATES:
        return None
    cuts = loud[np.linspace(0, len(loud) - 1, len(phones) * STATES + 1).astype(int)]
    edges = np.lib.stride_tricks.sliding_window_view(cuts, STATES + 1)[::STATES]
    return Alignment(np.zeros_like(phones), phones, edges)


def _examples(
    aligned: Sequence[tuple[Frames, Alignment]], silence: int, rng: np.random.Generator
) -> list[Example]:
    labels = []
    for frames, (_, phones, edges) in aligned:
        # Silence has no order, so its three states learn from alternate frames.
        states = silence * STATES + np.arange(len(frames)) // 10 % STATES
        for k in range(STATES):
            starts, ends = edges[:, k], edges[:, k + 1]
            states[spans_to_frames(starts, ends)] = np.repeat(phones * STATES + k, ends - starts)
        labels.append(states)
    joined = np.concatenate([frames for frames, _ in aligned])
    units, states = np.divmod(np.concatenate(labels), STATES)
    examples = []
    for unit in range(silence + 1):
        rows = np.flatnonzero(units == unit)
        runs = np.array_split(rows, len(rows) // 100 + 1)
        rows = np.concatenate([runs[i] for i in rng.permutation(len(runs))])[:_FRAMES_A_UNIT]
        examples.append((joined[rows], states[rows]))
    return examples


def _segments(
    clip: int, offset: int, utterance: Utterance, alignment: Alignment, language: Language
) -> NDArray[np.void]:
    segments = np.zeros(len(alignment.phones), SEGMENT)
    segments["clip"], segments["word"] = clip, alignment.words
    segments["expected"] = segments["said"] = segments["maybe"] = alignment.phones
    segments["edges"] = alignment.edges + offset
    segments["rating"], segments["word_accuracy"] = 2, 10
    if utterance.voice == Voice.LEARNER:
        words = utterance.words
        segments["rating"] = [rating for word in words for rating in word.ratings]
        segments["word_accuracy"] = [_or_nan(word.accuracy) for word in words for _ in word.phones]
        segments["off_dictionary"] = [
            not any(phone in form for form in language.dictionary_forms(word.text))
            for word in words
            for phone in without_stress(word.phones)
        ]
    elif utterance.voice == Voice.NATIVE and not utterance.phones:
        unknown = np.array([not language.dictionary_forms(word.text) for word in utterance.words])
        segments["off_dictionary"] = unknown[alignment.words]
        segments["rating"][segments["off_dictionary"]] = np.nan
    return segments


def _or_nan(value: float | None) -> float:
    return np.nan if value is None else value
