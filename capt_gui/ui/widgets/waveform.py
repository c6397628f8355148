"""A strip of bars: the sound as it comes in, or a whole take."""

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from capt_gui.audio import Samples
from capt_gui.audio.pictures import outline
from capt_gui.ui.theme import colours

_BAR_PITCH = 4
_METER_WIDTH = 8
_METER_RANGE_DB = 60.0
_OUTLINE_BARS = 2000


class Waveform(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.heights: NDArray[np.floating] = np.empty(0)
        self._live = False
        self.setMinimumSize(80, 44)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setAccessibleName(self.tr("Sound level and waveform"))

    def show_levels(self, decibels: NDArray[np.float64]) -> None:
        """Scroll the latest levels in from the right, beside a meter."""
        self.heights = np.clip(1 + decibels[-_OUTLINE_BARS:] / _METER_RANGE_DB, 0, 1)
        self._live = True
        self.update()

    def show_take(self, samples: Samples | None) -> None:
        self.heights = np.empty(0) if samples is None else outline(samples, _OUTLINE_BARS)
        self._live = False
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        theme, middle = colours(), self.height() / 2
        count = (self.width() - (2 * _METER_WIDTH if self._live else 0)) // _BAR_PITCH
        if self._live:
            recent = self.heights[-count:] ** 2
            bars = np.pad(recent, (count - len(recent), 0))
        else:
            bars = outline(self.heights.astype(np.float32), count)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            ink = QColor(theme.accent if len(self.heights) else theme.line)
            painter.setPen(QPen(ink, 2, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
            for index, height in enumerate(bars if len(bars) else np.zeros(count)):
                x, reach = index * _BAR_PITCH + 2, max(0.1, float(height) * (middle - 2))
                painter.drawLine(QPointF(x, middle - reach), QPointF(x, middle + reach))
            if self._live:
                self._paint_meter(painter)

    def _paint_meter(self, painter: QPainter) -> None:
        level = float(self.heights[-5:].max(initial=0))
        track = QRectF(self.width() - _METER_WIDTH, 0, _METER_WIDTH, self.height())
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colours().line))
        painter.drawRoundedRect(track, 4, 4)
        painter.setBrush(QColor(colours().good))
        painter.drawRoundedRect(track.adjusted(0, (1 - level) * track.height(), 0, 0), 4, 4)
