"""What the classroom keeps."""

from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from uuid import UUID

from capt_gui.decoder.assessment import Assessment
from capt_gui.phonetics.prompt import Accent


@dataclass(frozen=True)
class Learner:
    id: UUID
    """Stays the same through a change of name and on other machines."""
    name: str


@dataclass(frozen=True)
class Task:
    """What a learner was asked to say: all that is needed to read the prompt again."""

    text: str
    phones: str | None = None
    contrast: str | None = None
    accent: Accent = Accent.EITHER


@dataclass(frozen=True)
class Attempt:
    id: UUID
    learner_id: UUID
    made_at: datetime
    task: Task
    assessment: Assessment
    model_set: str
    """The identity of the set that made the assessment."""
    recording: Path
