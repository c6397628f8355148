"""A spectrogram with the boundaries of the phones."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtWidgets import QScrollBar, QVBoxLayout, QWidget

from capt_gui.audio import SAMPLE_RATE, Samples
from capt_gui.audio.pictures import spectrogram
from capt_gui.ui.theme import colours, scaled_font

_VISIBLE_SECONDS = 3.0
_MARGIN_SECONDS = 0.15
_TOP_KHZ = SAMPLE_RATE / 2000


@dataclass(frozen=True)
class Segment:
    word: int
    sound: int
    label: str
    start: float
    end: float


class Spectrogram(QWidget):
    """Computes only the few seconds in view, so a long recording costs no more than a short one."""

    activated = Signal(int, object)

    def __init__(self) -> None:
        super().__init__()
        self.segments: Sequence[Segment] = ()
        self._samples: Samples = np.zeros(0, dtype=np.float32)
        self._span = _VISIBLE_SECONDS
        self._plot = pg.PlotWidget(enableMenu=False)
        self._plot.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._plot.setMouseEnabled(False, False)
        self._plot.hideButtons()
        # Built even when menus are off, and with no parent it would outlive the window.
        self._plot.getPlotItem().ctrlMenu.setParent(self, Qt.WindowType.Popup)
        self._plot.showAxis("top")
        self._plot.getAxis("top").setStyle(
            tickFont=scaled_font(1.1), tickLength=0, hideOverlappingLabels=False
        )
        self._plot.getAxis("top").setHeight(26)
        self._plot.getAxis("left").setTicks([[(k, f"{k} kHz") for k in (2, 4, 6)]])
        self._image, self._boundaries = pg.ImageItem(), pg.PlotCurveItem()
        self._highlight = pg.LinearRegionItem(movable=False, pen=pg.mkPen(None))
        for item in (self._image, self._highlight, self._boundaries):
            self._plot.addItem(item)
        self._plot.scene().sigMouseClicked.connect(self._clicked)
        self._scroll = QScrollBar(Qt.Orientation.Horizontal)
        self._scroll.setAccessibleName(self.tr("Position in the recording"))
        self._scroll.valueChanged.connect(self._draw)
        layout = QVBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self._plot)
        layout.addWidget(self._scroll)
        self.setMinimumHeight(130)
        self.setAccessibleName(self.tr("Spectrogram with the boundaries of the sounds"))

    def show_recording(self, samples: Samples, segments: Sequence[Segment]) -> None:
        self._samples, self.segments = samples, segments
        duration = len(samples) / SAMPLE_RATE
        start = max(0.0, segments[0].start - _MARGIN_SECONDS) if segments else 0.0
        end = min(duration, segments[-1].end + _MARGIN_SECONDS) if segments else duration
        self._span = min(_VISIBLE_SECONDS, end - start)
        self._scroll.setRange(round(start * 100), round((end - self._span) * 100))
        self._scroll.setPageStep(round(self._span * 100))
        self._scroll.setSingleStep(25)
        self._scroll.setValue(self._scroll.minimum())
        self._scroll.setVisible(self._scroll.maximum() > self._scroll.minimum())
        self._highlight.hide()
        self._draw()

    def highlight(self, start: float, end: float) -> None:
        self._highlight.setRegion((start, end))
        self._highlight.show()
        left = self._scroll.value() / 100
        if start < left or end > left + self._span:
            self._scroll.setValue(round((start + end - self._span) * 50))

    def changeEvent(self, event: QEvent) -> None:
        if event.type() is QEvent.Type.PaletteChange and len(self._samples):
            self._draw()

    def _draw(self) -> None:
        theme = colours()
        start = self._scroll.value() / 100
        end = start + self._span
        self._plot.setBackground(theme.card)
        for side, ink in (("top", theme.text), ("left", theme.muted), ("bottom", theme.muted)):
            self._plot.getAxis(side).setPen(theme.line)
            self._plot.getAxis(side).setTextPen(ink)
        shades = pg.ColorMap([0, 1], [theme.card, theme.text]).getLookupTable(nPts=256)
        self._image.setImage(spectrogram(self._samples, start, end), levels=(0, 1), lut=shades)
        self._image.setRect(QRectF(start, 0, self._span, _TOP_KHZ))
        self._highlight.setBrush(pg.mkBrush(f"{theme.accent}40"))

        shown = [each for each in self.segments if each.end > start and each.start < end]
        times = sorted({time for each in shown for time in (each.start, each.end)})
        self._boundaries.setData(
            np.repeat(times, 2),
            np.tile([0, _TOP_KHZ], len(times)),
            connect="pairs",
            pen=pg.mkPen(theme.accent),
        )
        self._plot.getAxis("top").setTicks([[((s.start + s.end) / 2, s.label) for s in shown]])
        halves = np.arange(np.ceil(start * 2), end * 2) / 2
        self._plot.getAxis("bottom").setTicks([[(time, f"{time:g} s") for time in halves]])
        self._plot.setRange(xRange=(start, end), yRange=(0, _TOP_KHZ), padding=0)

    def _clicked(self, event: Any) -> None:
        time = self._plot.getViewBox().mapSceneToView(event.scenePos()).x()
        for segment in self.segments:
            if segment.start <= time < segment.end:
                self.activated.emit(segment.word, segment.sound)
