"""The practice window: its parts, and the keys that drive them."""

from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QObject, QSettings, Qt, QTimer
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QFileDialog, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from capt_gui.coaching.exercises import Exercise, built_in_exercises
from capt_gui.paths import data_directory
from capt_gui.ui.learner.advice import AdvicePanel
from capt_gui.ui.learner.prompt_card import PromptCard
from capt_gui.ui.learner.record_bar import RecordBar
from capt_gui.ui.learner.session import PracticeSession
from capt_gui.ui.learner.sidebar import Sidebar

_TYPING_PAUSE_MS = 400
_AUDIO_PATTERNS = "*.wav *.flac *.mp3 *.m4a *.aac *.ogg *.opus *.webm *.mp4 *.mov *.mkv"


class PracticeWindow(QWidget):
    def __init__(self, session: PracticeSession) -> None:
        super().__init__()
        self.session = session
        self.sidebar = Sidebar(built_in_exercises())
        self.text_field = QLineEdit()
        self.text_field.setPlaceholderText(self.tr("Type or paste your own words"))
        self.text_field.setAccessibleName(self.tr("Your own prompt"))
        self.advice = AdvicePanel()
        self.card = PromptCard(session)
        self.bar = RecordBar(session)
        self._typing_timer = QTimer(self, interval=_TYPING_PAUSE_MS, singleShot=True)
        self._settings = QSettings(
            str(data_directory() / "window.ini"), QSettings.Format.IniFormat, self
        )
        self.setWindowTitle(self.tr("CAPT pronunciation trainer"))
        self.setAcceptDrops(True)
        self._lay_out()
        self._restore_settings()
        self._connect()
        # The model loads once the event loop has put the window on screen.
        QTimer.singleShot(0, self, self._start)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Space records from wherever it has no other use."""
        if not isinstance(event, QKeyEvent) or event.key() != Qt.Key.Key_Space:
            return False
        if not event.isAutoRepeat():
            if event.type() is QEvent.Type.KeyPress:
                self.bar.press()
            elif event.type() is QEvent.Type.KeyRelease:
                self.bar.release()
        return True

    def changeEvent(self, event: QEvent) -> None:
        # The release of a held key goes to whichever window took the focus.
        if event.type() is QEvent.Type.ActivationChange and not self.isActiveWindow():
            self.bar.release()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if _local_file(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        if path := _local_file(event.mimeData()):
            self.open_file(path)

    def open_file(self, path: str) -> None:
        self._finish_typing()
        self.session.open_file(Path(path))

    def _lay_out(self) -> None:
        main = QVBoxLayout()
        main.setContentsMargins(24, 20, 24, 20)
        main.setSpacing(12)
        main.addWidget(self.text_field)
        main.addWidget(self.advice)
        main.addWidget(self.card, 1)
        main.addWidget(self.bar)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(0)
        layout.addWidget(self.sidebar)
        layout.addLayout(main, 1)
        self.resize(1180, 680)

    def _restore_settings(self) -> None:
        box = self.sidebar.accent_box
        box.setCurrentIndex(max(0, box.findData(self._settings.value("accent"))))
        self.bar.hold_box.setChecked(bool(self._settings.value("hold_to_talk", False, type=bool)))

    def _connect(self) -> None:
        sidebar, card, bar = self.sidebar, self.card, self.bar
        self.session.changed.connect(self._refresh)
        sidebar.chosen.connect(self._choose_listed)
        sidebar.accent_box.currentIndexChanged.connect(self._change_accent)
        self.text_field.textEdited.connect(self._restart_typing_timer)
        self.text_field.returnPressed.connect(self._submit_typed)
        self._typing_timer.timeout.connect(self._preview_typed)
        card.next_button.clicked.connect(sidebar.choose_next)
        card.swap_button.clicked.connect(self._swap_pair)
        bar.open_button.clicked.connect(self._ask_for_file)
        bar.hold_box.toggled.connect(self._change_hold)
        bar.about_to_record.connect(self._finish_typing)
        lists = (sidebar.sentences, sidebar.pairs, sidebar.tabs.tabBar())
        for widget in (self, card.prompt, *lists):
            widget.installEventFilter(self)
        for keys, action in (
            ("Ctrl+R", bar.press),
            ("Ctrl+O", self._ask_for_file),
            ("Ctrl+P", self.session.play_take),
            ("Ctrl+G", card.spectrogram_button.toggle),
            ("Ctrl+N", sidebar.choose_next),
            ("Ctrl+L", self.text_field.setFocus),
            ("Esc", self.session.cancel),
        ):
            shortcut = QShortcut(QKeySequence(keys), self)
            shortcut.setAutoRepeat(False)
            shortcut.activated.connect(action)

    def _start(self) -> None:
        self.sidebar.choose_next()
        self.session.load()
        self._focus_record_button()

    def _refresh(self) -> None:
        self.advice.show_session(self.session, hold_to_talk=self.bar.hold_box.isChecked())
        self.card.refresh()
        self.bar.refresh()

    def _choose(self, exercise: Exercise) -> None:
        self.session.choose(exercise, self.sidebar.accent)

    def _choose_listed(self, exercise: Exercise) -> None:
        self._typing_timer.stop()
        self.text_field.clear()
        self._choose(exercise)

    def _swap_pair(self) -> None:
        self._choose(self.session.exercise.swapped())

    def _restart_typing_timer(self) -> None:
        self._typing_timer.start()

    def _preview_typed(self) -> None:
        if self.text_field.text().strip():
            self._choose_typed()

    def _choose_typed(self) -> None:
        self._typing_timer.stop()
        self.sidebar.clear_choice()
        self._choose(Exercise(self.text_field.text().strip()))

    def _submit_typed(self) -> None:
        self._choose_typed()
        if self.session.exercise.text:
            self._focus_record_button()

    def _finish_typing(self) -> None:
        """Take up words typed a moment ago, and free Space for recording."""
        if self._typing_timer.isActive():
            self._preview_typed()
        if self.text_field.hasFocus():
            self._focus_record_button()

    def _focus_record_button(self) -> None:
        self.bar.record_button.setFocus()

    def _change_accent(self) -> None:
        self._settings.setValue("accent", self.sidebar.accent.value)
        self._choose(self.session.exercise)

    def _change_hold(self, hold: bool) -> None:
        self._settings.setValue("hold_to_talk", hold)
        self._refresh()

    def _ask_for_file(self) -> None:
        kinds = self.tr("Recordings ({0});;All files (*)").format(_AUDIO_PATTERNS)
        path, _ = QFileDialog.getOpenFileName(self, self.tr("Open a recording"), "", kinds)
        if path:
            self.open_file(path)


def _local_file(data: QMimeData) -> str | None:
    return next((url.toLocalFile() for url in data.urls() if url.isLocalFile()), None)
