"""Today and progress, from a store."""

from datetime import date, timedelta
from uuid import uuid4

import numpy as np
import pytest

from capt_gui.classroom.records import Purpose, Task, now
from capt_gui.coaching.pattern_examples import Count
from capt_gui.coaching.plan import Reason
from capt_gui.decoder.assessment import Assessment, PhoneResult, Status, Verdict, WordResult
from capt_gui.paths import RESOURCES
from capt_gui.phonetics.language import Language
from capt_gui.workflows.exchange import Kind, receive, send_work
from capt_gui.workflows.practice.runs import check_up_steps
from capt_gui.workflows.practice.today import todays_plan
from capt_gui.workflows.progress import check_up_progress, learner_progress
from tests.classroom.takes import save

LANGUAGE = Language.load(RESOURCES / "english")


@pytest.fixture
def learner(store):
    return store.learners.add("Mei", first_language="mandarin")


@pytest.fixture
def say(store, learner):
    def save(text, first_sound=None, times=1, model_set="one", **purpose):
        first, *rest = LANGUAGE.dictionary_forms(text)[0]
        verdict = Verdict.WRONG if first_sound else Verdict.CORRECT
        sounds = [(first, first_sound or first, verdict), *((p, p, Verdict.CORRECT) for p in rest)]
        phones = tuple(PhoneResult(*sound, 0.5, 50.0, 0.0, 0.1) for sound in sounds)
        word = WordResult(text, 0.0, 0.1, 50.0, verdict, phones)
        assessment = Assessment(text, Status.OK, None, 50.0, (word,))
        samples = np.zeros(1600, np.float32)
        for _ in range(times):
            store.attempts.save(
                learner.id, samples, Task(text), assessment, model_set, Purpose(**purpose)
            )

    return save


def test_today_drills_the_learners_pattern_until_it_is_muted(store, learner, say):
    say("village", "W", times=4, lesson_id="v-w-start")
    say("the", "D", times=2)
    today = todays_plan(store, learner, LANGUAGE)
    drill, words = today.parts[:2]
    assert (drill.reason, drill.pattern.expected, drill.lesson.id) == (
        Reason.PATTERN,
        "V",
        "v-w-start",
    )
    assert [exercise.text for exercise in words.exercises] == ["village"]
    spoken = [step for step in today.steps if step.voice is None]
    assert [step.task.text for step in spoken] == [e.text for p in today.parts for e in p.exercises]
    assert spoken[0].purpose.lesson_id == "v-w-start"
    assert today.done == 4
    store.learners.set_muted(learner.id, ["V"])
    assert {p.reason for p in todays_plan(store, learner, LANGUAGE).parts} == {Reason.NEW_LESSON}


def test_progress_comes_from_takes_and_answers(store, learner, say):
    say("vest", "W", lesson_id="v-w-start")
    say("vest", times=2, lesson_id="v-w-start")
    store.listening.save(learner.id, "v-w-start", "vest", "west", "voice")
    (progress,) = learner_progress(store, learner.id)
    assert [(t.day, t.right, t.total) for t in progress.speaking + progress.listening] == [
        (date.today(), 2, 3),
        (date.today(), 0, 1),
    ]


def test_only_whole_check_ups_under_one_model_set_are_compared(store, learner, say):
    say("vest", times=4, model_set="older", check_up_id=uuid4())
    say("vest", "W", times=4, check_up_id=uuid4())
    assert check_up_progress(store, learner.id) is None
    say("vest", times=4, check_up_id=uuid4())
    say("vest", "W", check_up_id=uuid4())
    sound = check_up_progress(store, learner.id).comparison.sounds["V"]
    assert (sound.first, sound.later) == (Count(4, 4), Count(0, 4))


@pytest.mark.parametrize("days", [(0, -400, -300), (0, 400, 1), (400, 0, 0)])
def test_check_ups_keep_their_order_whatever_the_clock(
    store, learner, computer, monkeypatch, tmp_path, days
):
    start, made = now(), []
    for day in days:
        for module in ("attempts", "progress"):
            clock = f"capt_gui.classroom.{module}.now"
            monkeypatch.setattr(clock, lambda day=day: start + timedelta(day))
        # The first has a random id, as those of earlier releases do.
        run = check_up_steps(store, learner)[0].purpose if made else Purpose(check_up_id=uuid4())
        made.append(save(store, learner.id, purpose=run).purpose.check_up_id)
    school = computer()
    receive(school, send_work(store, learner.id, tmp_path), {Kind.WORK}, as_new=True)
    for each in (store, school):
        assert [run.id for run in each.progress.check_ups(learner.id)] == made
        found = check_up_progress(each, learner.id)
        assert (found.first.id, found.later.id) == (made[0], made[-1])
