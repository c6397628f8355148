"""A run of exercises, one at a time, and then its summary."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QStackedWidget

from capt_gui.ui.context import AppContext
from capt_gui.ui.learner.listening import ListeningView
from capt_gui.ui.learner.speaking import SpeakingView
from capt_gui.ui.learner.summary import Outcome, RunSummary
from capt_gui.ui.page import Page
from capt_gui.ui.saves import Save
from capt_gui.ui.widgets.basics import button, plain_label
from capt_gui.ui.widgets.layout import column, row
from capt_gui.ui.widgets.step_bar import StepBar
from capt_gui.workflows.practice.feedback import Feedback
from capt_gui.workflows.practice.runs import Step, check_up_steps


@dataclass(frozen=True)
class Run:
    title: str
    steps: Sequence[Step]
    back_to: str
    """The page that Done leads to."""

    @property
    def is_check_up(self) -> bool:
        return self.steps[0].purpose.check_up_id is not None


def start_run(page: Page, title: str, make: Callable[[], Sequence[Step]], back_to: str) -> None:
    """Work out the steps off the interface's thread, then open them."""
    learner = page.context.learner

    def go(steps: Sequence[Step]) -> None:
        if not page.isVisible() or page.context.learner != learner:
            return
        if steps:
            page.context.go("run", Run(title, steps, back_to))
        else:
            empty = QCoreApplication.translate("RunPage", "There is nothing to practise here yet.")
            page.banner.show_problem(empty)

    page.context.reader.submit(make, go, page.banner.show_problem)


def start_check_up(page: Page) -> None:
    if learner := page.context.learner:
        title = QCoreApplication.translate("RunPage", "Check-up")
        start_run(page, title, partial(check_up_steps, page.context.store, learner), "today")


class RunPage(Page):
    def __init__(self, context: AppContext) -> None:
        super().__init__(context)
        self.run = Run("", (), "today")
        self.index = 0
        self._takes: list[tuple[int, bool | None, Save | None]] = []
        self.title = plain_label(scale=1.3, bold=True)
        self.count = plain_label(muted=True, wrap=False)
        self.redo_button = button(
            self.tr("Redo the last one"), self._redo, role="quiet", icon="back"
        )
        self.stop_button = button(self.tr("Finish"), self._finish, role="quiet", icon="close")
        self.step_bar = StepBar()
        self.speaking, self.listening = SpeakingView(context), ListeningView(context)
        self.summary = RunSummary()
        self._views = QStackedWidget()
        for view in (self.speaking, self.listening, self.summary):
            self._views.addWidget(view)
        top = row(self.title, self.redo_button, self.count, self.stop_button, grow=self.title)
        self.body.addLayout(column(top, self.step_bar, spacing=6))
        self.body.addWidget(self._views, 1)

        self.speaking.next_wanted.connect(self._advance)
        self.speaking.session.changed.connect(self._name_next_button)
        self.speaking.session.assessed.connect(self._note_take)
        self.speaking.session.discarded.connect(self._forget_take)
        self.listening.next_wanted.connect(self._advance)
        self.listening.answered.connect(self._note_answer)
        self.summary.again_wanted.connect(self._again)
        self.summary.done.connect(self._go_back)
        context.learner_changed.connect(self._drop_run)

    def open(self, subject: object) -> None:
        assert isinstance(subject, Run)
        self.run, self._takes = subject, []
        self.title.setText(subject.title)
        self._show_step(0)

    def leave(self) -> None:
        self.speaking.session.leave()

    def _show_step(self, index: int) -> None:
        self.index, steps = index, self.run.steps
        if index == len(steps):
            self._finish()
            return
        self.banner.hide()
        self.step_bar.show_steps(index, len(steps))
        self.count.setText(self.tr("{0} of {1}").format(index + 1, len(steps)))
        self.redo_button.setVisible(self.run.is_check_up and index > 0)
        self.stop_button.show()
        step = steps[index]
        if step.voice is not None:
            self._show_view(self.listening)
            self.listening.ask(step)
        else:
            self._show_view(self.speaking)
            self.speaking.session.choose(step.task, step.purpose)

    def _show_view(self, view: SpeakingView | ListeningView | RunSummary) -> None:
        self._views.setCurrentWidget(view)
        self.first_focus = view.first_focus
        self.first_focus.setFocus()

    def _advance(self) -> None:
        self._show_step(self.index + 1)

    def _name_next_button(self) -> None:
        tried = any(index == self.index for index, _, _ in self._takes)
        self.speaking.next_button.setText(self.tr("Next") if tried else self.tr("Skip"))

    def _note_take(self, feedback: Feedback, save: Save | None) -> None:
        if not feedback.counts or not self.isVisible():
            return
        self._takes.append((self.index, feedback.right, save))
        self._name_next_button()
        # Corrections along the way would change what a check-up measures.
        if self.run.is_check_up:
            self._advance()

    def _note_answer(self, right: bool) -> None:
        self._takes.append((self.index, right, None))

    def _forget_take(self, discarded: Save) -> None:
        self._takes = [take for take in self._takes if take[2] is not discarded]
        self._name_next_button()

    def _redo(self) -> None:
        for index, _, save in self._takes:
            if index == self.index - 1 and save is not None:
                self.speaking.session.discard(save)
        self._show_step(self.index - 1)

    def _finish(self) -> None:
        if not self._takes:
            self._go_back()
            return
        latest = {index: right for index, right, _ in self._takes}
        outcomes = [
            Outcome(step, latest.get(index), skipped=index not in latest)
            for index, step in enumerate(self.run.steps)
            if index < self.index or index in latest
        ]
        if self.run.is_check_up:
            missed = (each.step.task for each in outcomes if each.right is False)
            self.context.go("findings", [task for task in missed if task.contrast])
            return
        self.speaking.session.cancel()
        self.step_bar.show_steps(self.index, len(self.run.steps))
        self.count.clear()
        for each in (self.banner, self.redo_button, self.stop_button):
            each.hide()
        self._show_view(self.summary)
        self.summary.show_outcomes(outcomes)

    def _again(self, steps: Sequence[Step]) -> None:
        self.open(replace(self.run, steps=steps))

    def _go_back(self) -> None:
        self.context.go(self.run.back_to)

    def _drop_run(self) -> None:
        if self.isVisible():
            self.context.go("today")
