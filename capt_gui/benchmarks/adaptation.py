"""Adapting to planted patterns that the set does not list, from ten labels a phone."""

import tempfile
import time
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from capt_gui.audio.files import read_audio
from capt_gui.benchmarks.bench import Bench, shuffled
from capt_gui.benchmarks.planting import PlantedClip, planted_learners, rule_pool
from capt_gui.benchmarks.report import Report, Row, Share
from capt_gui.decoder.assessment import Assessment, Verdict
from capt_gui.decoder.take import listen, open_front_end
from capt_gui.discovery.records import Recording
from capt_gui.jobs import no_progress
from capt_gui.metrics.rates import Rate
from capt_gui.modelset.folder import read_model_set
from capt_gui.modelset.library import locate_set
from capt_gui.modelset.manifest import Tally
from capt_gui.training.adaptation.labels import LabelledRecording, LabelledSound
from capt_gui.training.adaptation.pipeline import adapt_models
from capt_gui.training.adaptation.tally import tally
from capt_gui.workflows.adaptation.sources import discovered_recordings
from capt_gui.workflows.assessor import Assessor
from capt_gui.workflows.discovery.build import build_discovery

_LABELS_A_PHONE = 10
_SCHOOL_SHARE = 0.6
_FEWEST_ERRORS = 50
"""A small --limit must not end the whole run with a refusal to adapt."""


def measure(bench: Bench) -> Report:
    """Some learners are the school. The others are measured, against the planted truth."""
    base = read_model_set(locate_set(bench.model_sets[0]))
    front_end = open_front_end(base.models.front_end, threads=1)
    before = Assessor(base, front_end)
    listed = {(pattern.expected, pattern.heard) for pattern in base.models.acoustics.patterns}
    pool = rule_pool(bench.split, "unlisted-rules.tsv")
    pool = [rule for rule in pool if (rule.expected, rule.heard) not in listed]
    learners = list(shuffled(planted_learners(bench, pool), bench.random("adaptation")))
    size = round(_SCHOOL_SHARE * len(learners))
    school, others = (
        [clip for learner in group for clip in learner.clips]
        for group in (learners[:size], learners[size:])
    )
    if not others or sum(map(_errors, school)) < _FEWEST_ERRORS:
        return {"too little speech to adapt to": {"all": {"clips": len(school)}}}
    recordings = labelled_by_discovery(school, before, bench.jobs)

    started = time.process_time()
    adapted = adapt_models(
        base.models,
        base.tuning,
        recordings,
        lambda recording: listen(read_audio(recording.audio), front_end, base.models),
        no_progress,
    )
    seconds, stated = time.process_time() - started, adapted.adaptation
    after = Assessor(replace(base, models=adapted.models, tunings={"": adapted.tuning}), front_end)
    return {
        "held-out learners, against the planted truth": compare(bench, before, after, others),
        "what adapting reported, against spread labels": {
            "base set": _row(stated.before, stated.before),
            "adapted": _row(stated.after, stated.before),
        },
        "adapting": {
            "all": {
                "learners": stated.learners,
                "held out": len(learners) - size,
                "minutes of speech": stated.minutes,
                "labels": stated.labels_by_people,
                "CPU seconds": seconds,
            }
        },
    }


def labelled_by_discovery(
    clips: Sequence[PlantedClip], assessor: Assessor, jobs: int
) -> list[LabelledRecording]:
    """The planted truth answers as the teacher."""
    recordings = [
        Recording(str(i), c.utterance.audio, c.text, c.phones, learner=c.utterance.speaker)
        for i, c in enumerate(clips)
    ]
    with tempfile.TemporaryDirectory() as folder:
        built = build_discovery(Path(folder), recordings, assessor, jobs=jobs)
        assert built is not None
        built.discovery.select(_LABELS_A_PHONE)
        spots = [template.spot for template in built.discovery.templates()]
        built.discovery.set_labels(
            {s: clips[int(s.key)].words[s.word][s.place].said for s in spots}
        )
        return discovered_recordings(built.discovery)


def compare(
    bench: Bench, before: Assessor, after: Assessor, clips: Sequence[PlantedClip]
) -> dict[str, Row]:
    def assess(clip: PlantedClip) -> list[Assessment]:
        take = before.listen(clip.utterance.samples())
        return [each.assess(take, clip.text, phones=clip.phones) for each in (before, after)]

    truth = [_truth(clip) for clip in clips]
    results = [
        list(zip(assessments, truth, strict=True))
        for assessments in zip(*bench.map("Held-out learners", assess, clips), strict=True)
    ]
    return {
        name: _row(tally(own), tally(results[0])) | {"errors called wrong": _called_wrong(own)}
        for name, own in zip(("base set", "adapted"), results, strict=True)
    }


def _errors(clip: PlantedClip) -> int:
    return sum(label.is_error for label in _truth(clip))


def _truth(clip: PlantedClip) -> list[LabelledSound]:
    return [
        LabelledSound(index, place, phone.expected, phone.said, by_person=True)
        for index, word in enumerate(clip.words)
        for place, phone in enumerate(word)
    ]


def _called_wrong(results: Sequence[tuple[Assessment, Sequence[LabelledSound]]]) -> Rate:
    return Rate.of(
        any(p.verdict == Verdict.WRONG for p in result.words[x.word].by_expected[x.place])
        for result, labels in results
        for x in labels
        if x.is_error and result.words
    )


def _row(own: Tally, base: Tally) -> Row:
    return {
        "missed or misnamed": Rate(own.lost, own.errors),
        "cut": Share(1 - own.lost / base.lost) if base.lost else None,
        "good phones accused": Rate(own.accused, own.good),
        "good phones doubted": Rate(own.doubted, own.good),
    }
