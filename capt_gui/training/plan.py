"""What a training run is asked to do."""

from pathlib import Path
from typing import Literal

from capt_gui.modelset.manifest import Corpus
from capt_gui.modelset.tuning import Record

WHISPER = Corpus(name="openai/whisper-base", licence="Apache-2.0", use="starting weights")
_CONFUSION_CORPUS = "English Consistent Confusion Corpus (Marxer et al. 2016)"
_PIPER_VOICES = "Piper voices john, ljspeech, kristin, norman and cori"


class OwnPlan(Record):
    """As `Plan`, for a plain manifest."""

    inputs: str
    """A digest of its rows and of the language's files."""
    hours: float
    seed: int


class Plan(Record):
    """All that decides the checkpoints, so a run resumes only under an equal plan."""

    speechocean: Path
    librispeech: list[Path]
    rhyme_test: Path | None
    speech_commands: Path | None
    confusion_corpus: Path | None = None
    an4: Path | None = None
    synthetic_phrases: int
    labelling_hours: list[float]
    """One encoder is trained for each, only to realign and relabel the speech for the next."""
    hours: float
    seed: int

    def corpora(self, front_end: Literal["encoder", "mfcc39"]) -> list[Corpus]:
        both = "training and tuning"
        listed = [
            (True, "speechocean762, training half (Zhang et al. 2021)", "CC BY 4.0", both),
            (True, "LibriSpeech (Panayotov et al. 2015)", "CC BY 4.0", both),
            (self.speech_commands, "Speech Commands (Warden 2018)", "CC BY 4.0", both),
            (self.confusion_corpus, _CONFUSION_CORPUS, "CC BY 4.0", both),
            (self.an4, "AN4 (Carnegie Mellon University)", "BSD-style", "training"),
            (self.rhyme_test, "Modified Rhyme Test, F1 and M3 (NIST)", "public domain", "tuning"),
            (self.synthetic_phrases, _PIPER_VOICES, "public domain", both),
            (True, "Error rates counted in L2-ARCTIC (Zhao et al. 2018)", "figures only", "priors"),
        ]
        found = [Corpus(name=n, licence=terms, use=use) for used, n, terms, use in listed if used]
        return [*found, WHISPER] if front_end == "encoder" else found
