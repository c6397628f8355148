"""Lessons, assignments, drills and the check-up, each as a run of steps."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import zip_longest

from capt_gui.classroom.records import Assignment, Learner, Purpose, Task
from capt_gui.classroom.store import Store
from capt_gui.coaching.check_up import check_up
from capt_gui.coaching.drills import drill_for
from capt_gui.coaching.exercises import Exercise
from capt_gui.coaching.lesson_order import ordered_lessons
from capt_gui.coaching.lessons import Lesson, all_lessons, built_in_lessons
from capt_gui.coaching.patterns import Pattern
from capt_gui.coaching.voices import Voice, voices_for
from capt_gui.phonetics.language import Language
from capt_gui.phonetics.prompt import Accent
from capt_gui.workflows.model_sets.languages import learner_language

_LISTENING_FIRST = 4
_LISTENING_ALONE = 12
_PAIRS_SAID = 3
_SENTENCES_READ = 2


@dataclass(frozen=True)
class Step:
    task: Task
    purpose: Purpose
    voice: Voice | None = None
    """With a voice, it says the task's text and the learner picks between that and its contrast."""


def lesson_steps(store: Store, learner: Learner, lesson: Lesson, rng: random.Random) -> list[Step]:
    """Listening, then both words of a few pairs, then sentences. Each run moves on to new ones."""
    purpose = Purpose(lesson.id)
    recent = store.attempts.summaries(learner.id, lesson_id=lesson.id, limit=len(lesson.texts) * 3)
    last_said = {attempt.task.text: attempt.made_at.timestamp() for attempt in reversed(recent)}
    pairs = sorted(lesson.pairs, key=lambda pair: last_said.get(pair[0], 0))[:_PAIRS_SAID]
    sentences = sorted(lesson.sentences, key=lambda text: last_said.get(text, 0))[:_SENTENCES_READ]
    words = sorted(lesson.words, key=lambda text: last_said.get(text, 0))[:_PAIRS_SAID]
    said = [
        *(Exercise(*way) for pair in pairs for way in (pair, pair[::-1])),
        *map(Exercise, (*words, *sentences)),
    ]
    return [
        *listening_steps(lesson, learner.accent, rng, _LISTENING_FIRST),
        *(speaking_step(exercise, learner, purpose) for exercise in said),
    ]


def listening_steps(
    lesson: Lesson, accent: Accent, rng: random.Random, count: int = _LISTENING_ALONE
) -> list[Step]:
    """The voices take turns. A pair is left out unless some voice has both of its words."""
    pairs = [(pair, voices) for pair in lesson.pairs if (voices := voices_for(*pair, first=accent))]
    rng.shuffle(pairs)
    steps = []
    for turn in range(count if pairs else 0):
        pair, voices = pairs[turn % len(pairs)]
        played, other = rng.sample(pair, 2)
        task = Task(played, contrast=other, accent=accent)
        steps.append(Step(task, Purpose(lesson.id), voices[turn % len(voices)]))
    return steps


def assignment_steps(store: Store, learner: Learner, assignment: Assignment) -> list[Step]:
    """What is left to say; once it is finished, all of it again."""
    own = store.lessons.find(assignment.lesson_id)
    lesson = find_lesson(store, assignment.lesson_id)
    others = lesson.contrasts if lesson else {}
    attempts = store.attempts.summaries(learner.id, assignment_id=assignment.id)
    done = {attempt.task.text for attempt in attempts if attempt.score is not None}
    left = [text for text in assignment.prompts if text not in done] or assignment.prompts
    phones = {}
    if own and own.pronunciations:
        language, fixed = learner_language(store, learner.id), own.pronunciations
        phones = {text: language.fixed_phones(text, others.get(text), fixed) for text in left}
    purpose = Purpose(assignment.lesson_id, assignment_id=assignment.id)
    return [
        Step(Task(text, phones.get(text), others.get(text), learner.accent), purpose)
        for text in left
    ]


def check_up_steps(store: Store, learner: Learner) -> list[Step]:
    purpose = Purpose(check_up_id=store.progress.next_check_up_id(learner.id))
    exercises = check_up(learner.first_language, learner.accent)
    return [speaking_step(exercise, learner, purpose) for exercise in exercises]


def drill_steps(learner: Learner, pattern: Pattern, language: Language) -> list[Step]:
    """A prompt that belongs to a lesson on this sound counts toward that lesson's progress."""
    change = pattern.expected, pattern.heard
    teaching = [lesson for lesson in built_in_lessons(learner.accent) if lesson.teaches(*change)]
    return [
        speaking_step(exercise, learner, Purpose(_lesson_with(exercise.text, teaching)))
        for exercise in drill_for(*change, pattern.left, pattern.right, language, learner.accent)
    ]


def speaking_step(exercise: Exercise, learner: Learner, purpose: Purpose) -> Step:
    return Step(Task(exercise.text, contrast=exercise.contrast, accent=learner.accent), purpose)


def find_lesson(store: Store, lesson_id: str) -> Lesson | None:
    if own := store.lessons.find(lesson_id):
        return own.lesson
    return next((lesson for lesson in all_lessons() if lesson.id == lesson_id), None)


@cache
def sentences_to_read(first_language: str | None, accent: Accent) -> list[tuple[str, Purpose]]:
    """One from each lesson in turn."""
    by_lesson = [
        [(text, Purpose(lesson.id)) for text in lesson.sentences]
        for lesson in ordered_lessons(first_language, accent)
    ]
    return [each for turn in zip_longest(*by_lesson) for each in turn if each]


def _lesson_with(text: str, lessons: Sequence[Lesson]) -> str | None:
    return next((lesson.id for lesson in lessons if text in lesson.texts), None)
