"""The prompt, word by word, with each sound's mark beneath."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea, QFrame

from capt_gui.ui.theme import colours
from capt_gui.ui.widgets.basics import announce
from capt_gui.ui.widgets.marks import Mark, MarkedSound, MarkedWord
from capt_gui.ui.widgets.prompt_layout import PromptFonts, WordBox, fit

Place = tuple[int, int | None]
"""A word's index, and the index of one of its sounds or None for the whole word."""

_CENTRE = Qt.AlignmentFlag.AlignCenter


class MarkedPrompt(QAbstractScrollArea):
    """Painted as one widget, since a passage has thousands of sounds."""

    selected = Signal(int, object)
    activated = Signal(int, object)

    def __init__(self) -> None:
        super().__init__()
        self.words: Sequence[MarkedWord] = ()
        self.place: Place | None = None
        self._fonts = PromptFonts.at(1)
        self._boxes: list[WordBox] = []
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # The bar's room is always kept, or its coming and going would rewrap the words.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumHeight(90)
        self.setAccessibleName(self.tr("Prompt. Arrow keys move through it and Enter plays."))
        self.viewport().setMouseTracking(True)
        self.verticalScrollBar().setSingleStep(24)

    def show_words(self, words: Sequence[MarkedWord]) -> None:
        self.words, self.place = words, None
        self.setAccessibleDescription(" ".join(word.text for word in words))
        self._arrange()
        self.verticalScrollBar().setValue(0)

    def select(self, word: int, sound: int | None) -> None:
        self.place = (word, sound)
        bar, box = self.verticalScrollBar(), self._boxes[word].whole
        lowest = round(box.bottom()) + 6 - self.viewport().height()
        bar.setValue(min(max(bar.value(), lowest), round(box.top()) - 6))
        self.viewport().update()
        announce(self, self.description(word, sound))
        self.selected.emit(word, sound)

    def description(self, word: int, sound: int | None) -> str:
        marked = self.words[word]
        if sound is None:
            return marked.description or marked.text
        return marked.sounds[sound].description or f"/{marked.sounds[sound].ipa}/"

    def rectangle(self, word: int, sound: int | None) -> QRectF:
        """Where a word or a sound is in the viewport."""
        box = self._boxes[word]
        area = box.text if sound is None else box.sounds[sound]
        return area.translated(0, -self.verticalScrollBar().value())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        shape = Qt.CursorShape
        over = self._place_at(event.position())
        self.viewport().setCursor(shape.PointingHandCursor if over else shape.ArrowCursor)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = self._place_at(event.position())
        if place and event.button() is Qt.MouseButton.LeftButton:
            self.select(*place)
            self.activated.emit(*place)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.place:
            self.activated.emit(*self.place)
        elif self.words and (place := self._place_after(key)):
            self.select(*place)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(event.rect(), QColor(colours().card))
            if self.hasFocus() and self.place is None:
                painter.setPen(QColor(colours().accent))
                painter.drawRoundedRect(self.viewport().rect().adjusted(1, 1, -1, -1), 8, 8)
            if self.place:
                painter.setPen(QPen(QColor(colours().accent), 2))
                painter.drawRoundedRect(self.rectangle(*self.place).adjusted(-1, -1, 1, 1), 7, 7)
            offset = self.verticalScrollBar().value()
            painter.translate(0, -offset)
            visible = QRectF(event.rect()).translated(0, offset)
            for word, box in zip(self.words, self._boxes, strict=True):
                if box.whole.intersects(visible):
                    self._paint_word(painter, word, box)

    def _arrange(self) -> None:
        viewport = self.viewport()
        self._fonts, self._boxes = fit(self.words, viewport.width(), viewport.height())
        bottom = round(self._boxes[-1].whole.bottom()) + 4 if self._boxes else 0
        bar = self.verticalScrollBar()
        bar.setRange(0, max(0, bottom - viewport.height()))
        bar.setPageStep(viewport.height())
        bar.setStyleSheet("" if bar.maximum() else "QScrollBar::handle { background: none; }")
        viewport.update()

    def _place_at(self, position: QPointF) -> Place | None:
        point = position + QPointF(0, self.verticalScrollBar().value())
        for index, box in enumerate(self._boxes):
            if box.whole.contains(point):
                for sound, area in enumerate(box.sounds):
                    if point.y() >= area.top() and area.left() - 1 <= point.x() <= area.right() + 1:
                        return index, sound
                return index, None
        return None

    def _place_after(self, key: int) -> Place | None:
        """Left and Right move along words or sounds; Down and Up go between the two."""
        if key not in (Qt.Key.Key_Left, Qt.Key.Key_Right, Qt.Key.Key_Up, Qt.Key.Key_Down):
            return None
        if self.place is None:
            return 0, None
        word, sound = self.place
        if key == Qt.Key.Key_Up:
            return word, None
        if key == Qt.Key.Key_Down:
            return word, (sound or 0) if self.words[word].sounds else None
        places: list[Place] = [
            (index, each)
            for index, marked in enumerate(self.words)
            for each in ([None] if sound is None else range(len(marked.sounds)))
        ]
        moved = places.index(self.place) + (1 if key == Qt.Key.Key_Right else -1)
        return places[min(max(moved, 0), len(places) - 1)]

    def _paint_word(self, painter: QPainter, word: MarkedWord, box: WordBox) -> None:
        theme = colours()
        painter.setFont(self._fonts.word)
        painter.setPen(QColor(theme.muted if word.skipped else theme.text))
        painter.drawText(box.text, _CENTRE, word.text)
        for sound, area in zip(word.sounds, box.sounds, strict=True):
            self._paint_sound(painter, sound, area)
            if not word.caption:
                painter.setFont(self._fonts.caption)
                under = QRectF(area.left(), box.captions.top(), area.width(), box.captions.height())
                painter.drawText(under, _CENTRE, sound.caption)
        painter.setFont(self._fonts.caption)
        painter.setPen(QColor(theme.muted))
        painter.drawText(box.captions, _CENTRE, word.caption)

    def _paint_sound(self, painter: QPainter, sound: MarkedSound, area: QRectF) -> None:
        theme = colours()
        ink, fill = {
            Mark.PLAIN: (theme.muted, None),
            Mark.CORRECT: (theme.good, None),
            Mark.UNSURE: (theme.muted, None),
            Mark.ACCENTED: (theme.note, theme.note_tint),
            Mark.WRONG: (theme.wrong, theme.wrong_tint),
        }[sound.mark]
        dashed = QPen(QColor(ink), 1, Qt.PenStyle.DashLine)
        painter.setPen(dashed if sound.mark is Mark.UNSURE else QPen(Qt.PenStyle.NoPen))
        painter.setBrush(QColor(fill or "transparent"))
        painter.drawRoundedRect(area.adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        painter.setPen(QColor(ink))
        painter.setFont(self._fonts.sound)
        painter.drawText(area, _CENTRE, sound.ipa)
