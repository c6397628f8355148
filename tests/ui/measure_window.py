"""Time the window, and watch it over a long practice: `python -m tests.ui.measure_window`.

Linux only. CPU time is the whole process's, which is what an idle machine would show on the clock.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ATTEMPTS = 10_000
TAKES = 400
VIEWS = ("lessons", "read", "patterns", "progress", "settings", "people", "today")


def wait(condition):
    from PySide6.QtCore import QEvent
    from PySide6.QtWidgets import QApplication

    while not condition():
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        time.sleep(0.005)


def drain(*workers):
    for worker in workers:
        done = []
        worker.submit(lambda: None, done.append)
        wait(done.__len__)


def fill():
    from capt_gui.benchmarks.sample_school import fill_school
    from capt_gui.classroom.store import Store
    from capt_gui.ui.preferences import Preferences

    with Store() as store:
        Preferences(learner=str(fill_school(store, 1, ATTEMPTS).learners[0].id)).write()


def launch():
    """`capt` itself, until Today is filled in and painted."""
    from capt_gui.cli.main import main
    from capt_gui.ui.learner.today import TodayPage

    def show_and_report(page, day, show=TodayPage._show):
        show(page, day)
        page.window().grab()
        print(f"launch to Today: {time.process_time():.2f} CPU s", flush=True)
        os._exit(0)

    TodayPage._show = show_and_report
    main([])


def open_window():
    from capt_gui.classroom.store import Store
    from capt_gui.ui.context import AppContext
    from capt_gui.ui.garbage import collect_on_this_thread
    from capt_gui.ui.startup import start_application
    from capt_gui.ui.theme import prepare_style
    from capt_gui.ui.window import MainWindow
    from tests.fake_audio import FakeBackend

    application = start_application()
    collect_on_this_thread(application)
    prepare_style(application)
    backend = FakeBackend()
    window = MainWindow(AppContext(Store(), backend))
    window.resize(1366, 700)
    window.show()
    wait(lambda: not window.page.loading)
    drain(window.context.reader, window.context.decoder, window.context.decoder)
    return window, backend


def views():
    """Each time after the learner's attempts have changed, so that nothing is cached."""
    window, _ = open_window()
    context = window.context
    for visit in ("first visit", "later visit"):
        for name in VIEWS:
            window.show_page("pin")
            context.store.digests.outdate(context.learner.id)
            context.changed()
            start = time.process_time()
            window.show_page(name)
            drain(context.reader, context.decoder, context.reader)
            window.grab()
            print(f"{name}, {visit}: {(time.process_time() - start) * 1000:.0f} CPU ms")
    context.close()


def practice():
    """Lessons with the real decoder, on the shipped voices saying either word of each pair."""
    import random

    from capt_gui.audio.files import resample
    from capt_gui.coaching.lessons import all_lessons
    from capt_gui.coaching.voices import clip, voices_for
    from capt_gui.ui.learner.run import Run
    from capt_gui.ui.learner.session import Activity
    from capt_gui.workflows.practice.runs import lesson_steps
    from tests.fake_audio import RATE, room

    if not voices_for(all_lessons()[0].sentences[0]):
        sys.exit("This needs the clips in resources/voices.")
    window, backend = open_window()
    context, rng, takes = window.context, random.Random(0), 0
    before = context.store.attempts.count()
    while takes < TAKES:
        steps = lesson_steps(context.store, context.learner, rng.choice(all_lessons()), rng)
        window.show_page("run", Run("Practice", steps, "today"))
        page, session = window.page, window.page.speaking.session
        for step in steps:
            said = rng.choice([step.task.text, step.task.contrast or step.task.text])
            if step.voice:
                page.listening.choices[0].click()
            elif voices := voices_for(said):
                page.speaking.bar.press()
                wait(lambda s=session: s.activity is Activity.RECORDING)
                backend.hear(room(0.4), resample(clip(said, voices[0]), 16_000, RATE), room(2.2))
                wait(lambda s=session: s.activity is Activity.IDLE)
                page.speaking.card.player.play_both()
                window.grab()
                takes += 1
                if takes % 50 == 0:
                    print(f"after {takes} takes: {resources()}", flush=True)
            page.speaking.next_wanted.emit()
        for name in VIEWS:
            window.show_page(name)
            drain(context.writer, context.reader)
    print(f"saved: {context.store.attempts.count() - before} of {takes}")
    context.close()


def resources():
    own = Path("/proc/self")
    megabytes = int((own / "statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6
    threads, files = (len(list((own / name).iterdir())) for name in ("task", "fd"))
    return f"{megabytes:.0f} MB, {threads} threads, {files} open files"


if __name__ == "__main__":
    if sys.argv[1:]:
        globals()[sys.argv[1]]()
    else:
        with tempfile.TemporaryDirectory() as home:
            settings = os.environ | {"CAPT_HOME": home, "QT_QPA_PLATFORM": "offscreen"}
            for part in ("fill", "launch", "views", "practice"):
                subprocess.run(
                    [sys.executable, "-m", __spec__.name, part], env=settings, check=True
                )
