"""The state of the practice window: which prompt, and what is happening to it."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, Signal

from capt_gui.audio.capture import Recording, Take
from capt_gui.audio.devices import AudioBackend
from capt_gui.audio.files import read_audio
from capt_gui.audio.playback import excerpt
from capt_gui.coaching.corrections import Correction, choose_corrections
from capt_gui.coaching.exercises import Exercise
from capt_gui.decoder.assessment import Assessment, Status, Verdict
from capt_gui.phonetics.prompt import Accent, Prompt
from capt_gui.ui.learner.sound import SoundDesk
from capt_gui.ui.worker import Worker

if TYPE_CHECKING:
    from capt_gui.workflows.assessor import Assessor

Result = TypeVar("Result")


def open_default_assessor() -> "Assessor":
    # Imported here, on the worker, because the decoder's libraries take seconds to load.
    from capt_gui.workflows.assessor import Assessor

    return Assessor.open()


class Activity(Enum):
    IDLE = auto()
    OPENING_MICROPHONE = auto()
    RECORDING = auto()
    ASSESSING = auto()


@dataclass(frozen=True)
class Attempt:
    take: Take
    assessment: Assessment
    corrections: tuple[Correction, ...]


class PracticeSession(QObject):
    changed = Signal()

    def __init__(self, open_assessor: Callable[[], "Assessor"], backend: AudioBackend) -> None:
        super().__init__()
        self.exercise = Exercise("")
        self.accent = Accent.EITHER
        self.activity = Activity.IDLE
        self.loading = True
        self.prompt: Prompt | None = None
        self.prompt_refused = False
        self.attempt: Attempt | None = None
        self.problem: str | None = None

        self._open_assessor = open_assessor
        self._assessor: Assessor | None = None
        self._prompt_turn = self._attempt_turn = 0
        self._worker = Worker("capt-assessor", self)
        self.sound = SoundDesk(backend, self)
        self.sound.started.connect(partial(self._become, Activity.RECORDING))
        self.sound.recorded.connect(self._assess_recording)
        self.sound.recording_failed.connect(self._fail)
        self.sound.playback_failed.connect(self._report)

    def load(self) -> None:
        """Load and warm up the model. Anything asked for meanwhile waits its turn."""

        def loaded(problem: str | None = None) -> None:
            self.loading = False
            self._report(problem or self.problem)

        self._worker.submit(lambda: self._opened().warm_up(), lambda _: loaded(), loaded)

    def ipa(self, phone: str, stress: int | None = None) -> str:
        """Only for the phones of `prompt` and `attempt`, which exist once the model is open."""
        return self._opened().language.inventory.ipa(phone, stress)

    def choose(self, exercise: Exercise, accent: Accent) -> None:
        self.exercise, self.accent = exercise, accent
        self.prompt = self.attempt = self.problem = None
        self.prompt_refused = False
        self._prompt_turn += 1
        turn = self._prompt_turn
        self.cancel()

        def read() -> Prompt | None:
            return self._read_prompt(exercise, accent) if turn == self._prompt_turn else None

        def accept(prompt: Prompt | None) -> None:
            if turn == self._prompt_turn:
                self.prompt = prompt
                self.changed.emit()

        def refuse(problem: str) -> None:
            if turn == self._prompt_turn:
                self.prompt_refused, self.problem = True, problem
                self.cancel()

        self._worker.submit(read, accept, refuse)

    def record(self, *, stop_by_itself: bool) -> None:
        if self.activity is not Activity.IDLE or self.prompt_refused:
            return
        self.attempt = self.problem = None
        self._become(Activity.OPENING_MICROPHONE)
        self.sound.record(self._spoken_word_count(), stop_by_itself=stop_by_itself)

    def stop(self) -> None:
        if self.activity is Activity.RECORDING:
            self.sound.stop()
        elif self.activity is Activity.OPENING_MICROPHONE:
            self.cancel()

    def cancel(self) -> None:
        """Drop the take being recorded or assessed, and stop playing."""
        self._attempt_turn += 1
        self.sound.cancel()
        self.sound.stop_playing()
        self._become(Activity.IDLE)

    def open_file(self, path: Path) -> None:
        if not self.prompt_refused:
            self.cancel()
            self._assess(lambda: Take(read_audio(path)))

    def play_take(self) -> None:
        if self.attempt is not None:
            self.sound.play(self.attempt.take.samples)

    def play_part(self, word: int, sound: int | None) -> None:
        if self.attempt is not None and (times := self.times_of(word, sound)):
            self.sound.play(excerpt(self.attempt.take.samples, *times))

    def times_of(self, word: int, sound: int | None) -> tuple[float, float] | None:
        """When a word or one of its sounds was said, if it was."""
        if self.attempt is None or self.attempt.assessment.status is not Status.OK:
            return None
        said = self.attempt.assessment.words[word]
        if said.verdict is Verdict.SKIPPED:
            return None
        part = said if sound is None else said.phones[sound]
        return part.start, part.end

    def close(self) -> None:
        self.sound.close()
        self._worker.close()

    def _opened(self) -> "Assessor":
        if self._assessor is None:
            self._assessor = self._open_assessor()
        return self._assessor

    def _read_prompt(self, exercise: Exercise, accent: Accent) -> Prompt:
        language = self._opened().language
        return language.read_prompt(exercise.text, contrast=exercise.contrast, accent=accent)

    def _spoken_word_count(self) -> int:
        # "1984" is typed as one word and said as several.
        typed = self.exercise.text.split()
        return sum(max(1, sum(letter.isdigit() for letter in word)) for word in typed)

    def _assess_recording(self, recording: Recording) -> None:
        self._assess(recording.finish)

    def _assess(self, get_take: Callable[[], Take]) -> None:
        exercise, accent, turn = self.exercise, self.accent, self._attempt_turn

        def assess() -> Attempt:
            take = get_take()
            assessment = self._opened().assess(
                take.samples, exercise.text, contrast=exercise.contrast, accent=accent
            )
            corrections = choose_corrections(assessment, self._read_prompt(exercise, accent))
            return Attempt(take, assessment, corrections)

        def unless_cancelled(handle: Callable[[Result], None]) -> Callable[[Result], None]:
            return lambda outcome: handle(outcome) if turn == self._attempt_turn else None

        self.attempt = self.problem = None
        self._become(Activity.ASSESSING)
        self._worker.submit(assess, unless_cancelled(self._show), unless_cancelled(self._fail))

    def _show(self, attempt: Attempt) -> None:
        self.attempt = attempt
        self._become(Activity.IDLE)

    def _fail(self, problem: str) -> None:
        self.problem = problem
        self._become(Activity.IDLE)

    def _report(self, problem: str | None) -> None:
        self.problem = problem
        self.changed.emit()

    def _become(self, activity: Activity) -> None:
        self.activity = activity
        self.changed.emit()
