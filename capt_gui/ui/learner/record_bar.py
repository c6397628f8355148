"""The record button, the waveform and their options."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QWidget

from capt_gui.ui.learner.session import Activity, PracticeSession
from capt_gui.ui.theme import scaled_font
from capt_gui.ui.widgets.basics import button, restyle
from capt_gui.ui.widgets.waveform import Waveform


class RecordBar(QWidget):
    about_to_record = Signal()

    def __init__(self, session: PracticeSession) -> None:
        super().__init__()
        self._session = session
        self.record_button = button()
        self.record_button.setProperty("role", "record")
        self.record_button.setFont(scaled_font(1.15, QFont.Weight.DemiBold))
        self.record_button.setMinimumWidth(190)
        self.waveform = Waveform()
        self.hold_box = QCheckBox(self.tr("Hold to talk"))
        self.hold_box.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.hold_box.setToolTip(self.tr("For noisy rooms: record only while you hold the key."))
        self.open_button = button(self.tr("Open a recording…"))

        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 4, 0, 0)
        layout.setSpacing(16)
        for widget in (self.record_button, self.waveform, self.hold_box, self.open_button):
            layout.addWidget(widget)

        self.record_button.pressed.connect(self.press)
        self.record_button.released.connect(self.release)
        session.sound.levels.connect(self.waveform.show_levels)

    def press(self) -> None:
        if self._session.activity is Activity.IDLE:
            self.about_to_record.emit()
            self._session.record(stop_by_itself=not self.hold_box.isChecked())
        else:
            self._session.stop()

    def release(self) -> None:
        if self.hold_box.isChecked():
            self._session.stop()

    def refresh(self) -> None:
        session = self._session
        recording = session.activity in (Activity.OPENING_MICROPHONE, Activity.RECORDING)
        if self.hold_box.isChecked():
            name = self.tr("Listening") if recording else self.tr("Hold and speak")
        elif recording:
            name = self.tr("Stop")
        else:
            name = self.tr("Try again") if session.attempt else self.tr("Record")
        self.record_button.setText(f"{'■' if recording else '●'}  {name}")
        self.record_button.setAccessibleName(name)
        restyle(self.record_button, "recording", recording)
        self.record_button.setEnabled(not session.prompt_refused)
        self.open_button.setEnabled(not session.prompt_refused)
        self.hold_box.setEnabled(not recording)
        if session.activity is Activity.IDLE:
            self.waveform.show_take(session.attempt.take.samples if session.attempt else None)
