"""The list of things to say, and the target accent."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QListWidget, QTabWidget, QVBoxLayout

from capt_gui.coaching.exercises import Exercise
from capt_gui.phonetics.prompt import Accent
from capt_gui.ui.widgets.basics import DropDown, plain_label


class ExerciseList(QListWidget):
    chosen = Signal(object)

    def __init__(self, name: str, exercises: Sequence[Exercise]) -> None:
        super().__init__()
        self.exercises = exercises
        self.setAccessibleName(name)
        self.setWordWrap(True)
        self.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.addItems([f"{e.text}  ·  {e.contrast}" if e.contrast else e.text for e in exercises])
        # Not the current row, which Qt also sets when the list merely gains focus.
        self.itemSelectionChanged.connect(self._announce_choice)

    def _announce_choice(self) -> None:
        for index in self.selectedIndexes():
            self.chosen.emit(self.exercises[index.row()])


class Sidebar(QFrame):
    chosen = Signal(object)

    def __init__(self, exercises: Sequence[Exercise]) -> None:
        super().__init__()
        self.setProperty("role", "sidebar")
        self.sentences = ExerciseList(
            self.tr("Sentences"), [e for e in exercises if not e.contrast]
        )
        self.pairs = ExerciseList(self.tr("Word pairs"), [e for e in exercises if e.contrast])
        self.tabs = QTabWidget()
        self.tabs.tabBar().setAccessibleName(self.tr("Kind of prompt"))
        for each in (self.sentences, self.pairs):
            self.tabs.addTab(each, each.accessibleName())
            each.chosen.connect(self.chosen)
        self.sentences.chosen.connect(self.pairs.clearSelection)
        self.pairs.chosen.connect(self.sentences.clearSelection)

        self.accent_box = DropDown()
        self.accent_box.setAccessibleName(self.tr("Target accent"))
        self.accent_box.addItem(self.tr("American or British"), Accent.EITHER.value)
        self.accent_box.addItem(self.tr("American"), Accent.AMERICAN.value)
        self.accent_box.addItem(self.tr("British"), Accent.BRITISH.value)

        layout = QVBoxLayout(self)
        layout.setContentsMargins(16, 20, 12, 20)
        layout.setSpacing(8)
        title = plain_label(self.tr("Practice"), scale=1.5, bold=True)
        title.setIndent(10)
        layout.addWidget(title)
        layout.addWidget(self.tabs, 1)
        layout.addSpacing(4)
        layout.addWidget(plain_label(self.tr("Target accent"), muted=True))
        layout.addWidget(self.accent_box)
        self.setFixedWidth(290)

    @property
    def accent(self) -> Accent:
        return Accent(self.accent_box.currentData())

    def choose_next(self) -> None:
        shown = (self.sentences, self.pairs)[self.tabs.currentIndex()]
        rows = [index.row() for index in shown.selectedIndexes()]
        shown.setCurrentRow((rows[0] + 1) % shown.count() if rows else 0)

    def clear_choice(self) -> None:
        self.sentences.clearSelection()
        self.pairs.clearSelection()
