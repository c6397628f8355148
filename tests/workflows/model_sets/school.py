"""Small installed sets, and assessors that hear a word's first sound as a test tells them to."""

from dataclasses import dataclass, field

import numpy as np

from capt_gui.classroom.records import Task
from capt_gui.decoder.assessment import Assessment, PhoneResult, Status, Verdict, WordResult
from capt_gui.modelset.folder import read_model_set
from capt_gui.modelset.library import installed_folder
from capt_gui.modelset.places import user_sets_directory
from tests.decoder.toy import LANGUAGE
from tests.modelset import sets

SAMPLES = np.full(1600, 0.1, np.float32)
ADAPTED = [{"name": "Sample data", "licence": "private", "use": "adaptation"}]


def install(name, **stated):
    sets.as_folder(sets.small(name=name, **stated), user_sets_directory() / name)


def adaptation(missed_after, worse=False):
    def tally(missed):
        return {
            "errors": 50,
            "missed": missed,
            "misnamed": 0,
            "good": 90,
            "accused": 1,
            "doubted": 0,
        }

    counts = ("learners", "labels_by_people", "other_labels", "held_out_learners", "minutes")
    return dict.fromkeys((*counts, "held_out_labels_by_people"), 5) | {
        "before": tally(20),
        "after": tally(missed_after),
        "worse": worse,
    }


def think(text, heard="TH"):
    verdict = Verdict.CORRECT if heard == "TH" else Verdict.WRONG
    rest = (PhoneResult(p, p, Verdict.CORRECT, 0.01, 99, 0, 0.1) for p in ("IH", "NG", "K"))
    phones = (PhoneResult("TH", heard, verdict, 0.5, 50, 0, 0.1), *rest)
    return Assessment(text, Status.OK, None, 70.0, (WordResult(text, 0, 0.1, 70, verdict, phones),))


@dataclass
class Ear:
    """`hears` gives for a text the sound heard for TH, a whole assessment, or an error to raise."""

    identity: str
    hears: dict = field(default_factory=dict)
    asked: list = field(default_factory=list)
    language = LANGUAGE

    def assess(self, samples, text, **options):
        self.asked.append((text, options))
        heard = self.hears.get(text, "TH")
        if isinstance(heard, Exception):
            raise heard
        return heard if isinstance(heard, Assessment) else think(text, heard)

    def warm_up(self):
        pass


class Ears(dict):
    def __missing__(self, name):
        self[name] = Ear(read_model_set(installed_folder(name)).identity)
        return self[name]

    def __call__(self, name, threads=0):
        return self[name]


def attempt(store, learner, text="think", said=None, model_set="old 1 abc"):
    saved = store.attempts.save(learner.id, SAMPLES, Task(text), think(text), model_set)
    return store.overrulings.set(saved.id, 0, 0, [said]) if said else saved
