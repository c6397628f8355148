"""What `capt doctor` finds."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from capt_gui.ui.admin.view import AdminView, spaced_grid
from capt_gui.ui.widgets.basics import announce, button, plain_label, tag
from capt_gui.ui.widgets.layout import Card, ScrollingColumn, clear, column
from capt_gui.ui.widgets.notices import PageHeader
from capt_gui.workflows.doctor.checks import check_installation, check_sound
from capt_gui.workflows.doctor.findings import Area, Finding, State

if TYPE_CHECKING:
    from capt_gui.ui.admin.page import AdminPage

_WORST_FIRST = (State.FAULT, State.WARNING, State.OK)


class HealthView(AdminView):
    def __init__(self, admin: "AdminPage") -> None:
        super().__init__(admin)
        self.findings: list[Finding] = []
        self._started = False
        self._copy = button(self.tr("Copy the report"), self._copy_report)
        self._copy.setEnabled(False)
        self._about = self.tr(
            "Checks sound, libraries, model sets and saved work. Changes nothing."
        )
        again = button(self.tr("Check now"), self.check, role="primary")
        self.header = PageHeader(
            self.tr("Not checked yet"), self._about, self._copy, again, scale=1.3
        )
        self.report = ScrollingColumn()
        self.report.setAccessibleName(self.tr("Findings"))
        self.body.addWidget(self.header)
        self.body.addWidget(self.report, 1)

    def refresh(self) -> None:
        if not (self._started or self.admin.job.running):
            self.check()

    def check(self) -> None:
        def with_sound(found: list[Finding]) -> None:
            self.context.sound.with_devices(check_sound, lambda sound: self._show(sound + found))

        def checked(found: list[Finding]) -> None:
            # A learner on another page may be in the middle of a take.
            (with_sound if self.admin.isVisible() else self._show)(found)

        self._started = True
        job = partial(check_installation, in_window=True)
        self.admin.run(self.tr("Checking this computer"), job, checked)

    def _show(self, findings: list[Finding]) -> None:
        self.findings = sorted(findings, key=lambda finding: _WORST_FIRST.index(finding.state))
        states = {
            State.FAULT: (self.tr("Fault"), "wrong", self.tr("Something needs fixing")),
            State.WARNING: (self.tr("Look"), "note", self.tr("No faults, but have a look")),
            State.OK: (self.tr("Fine"), "good", self.tr("All is well")),
        }
        areas = {
            Area.SOUND: self.tr("Sound"),
            Area.LIBRARIES: self.tr("Libraries"),
            Area.MODEL_SETS: self.tr("Model sets"),
            Area.STORE: self.tr("Saved work"),
        }
        grid, top = spaced_grid(16, 10), Qt.AlignmentFlag.AlignTop
        grid.setColumnStretch(2, 1)
        for line, finding in enumerate(self.findings):
            words = column(plain_label(finding.text, bold=finding.state is not State.OK), spacing=2)
            if finding.fix:
                words.addWidget(plain_label(finding.fix))
            grid.addWidget(tag(*states[finding.state][:2]), line, 0, top)
            grid.addWidget(plain_label(areas[finding.area], muted=True, wrap=False), line, 1, top)
            grid.addLayout(words, line, 2)
        clear(self.report.body)
        self.report.body.addWidget(Card(grid))
        self._copy.setEnabled(True)
        self.header.show_text(states[self.findings[0].state][2], self._about)
        announce(self, self.header.title.text())

    def _copy_report(self) -> None:
        lines = (f"{each.state}: {each.text} {each.fix}".strip() for each in self.findings)
        QApplication.clipboard().setText("\n".join(lines))
        self.banner.show_message(self.tr("✓ Copied. Paste it into a message to ask for help."))
