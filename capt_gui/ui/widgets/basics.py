"""Labels and buttons with the project's defaults."""

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QColor,
    QFont,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QComboBox, QLabel, QPushButton, QStyledItemDelegate, QWidget

from capt_gui.ui.theme import colours, scaled_font


class DropDown(QComboBox):
    """Draws its own arrow, which a style sheet can only take from an image file."""

    def __init__(self) -> None:
        super().__init__()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        # The default delegate ignores the style sheet.
        self.setItemDelegate(QStyledItemDelegate(self))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(colours().muted), 1.5))
            painter.translate(self.width() - 18, self.height() / 2)
            painter.drawPolyline([QPointF(-4, -2), QPointF(0, 2), QPointF(4, -2)])


def plain_label(
    text: str = "", *, scale: float = 1.0, bold: bool = False, muted: bool = False
) -> QLabel:
    """A wrapping label that never reads a prompt or a file's name as HTML."""
    label = QLabel()
    label.setTextFormat(Qt.TextFormat.PlainText)
    label.setText(text)
    label.setWordWrap(True)
    # One very long word must not widen the window.
    label.setMinimumWidth(1)
    label.setFont(scaled_font(scale, QFont.Weight.DemiBold if bold else QFont.Weight.Normal))
    if muted:
        label.setProperty("role", "muted")
    return label


def button(text: str = "") -> QPushButton:
    """A button that a click leaves unfocused, so that Space still records afterwards."""
    made = QPushButton(text)
    made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    made.setCursor(Qt.CursorShape.PointingHandCursor)
    return made


def restyle(widget: QWidget, name: str, value: str | bool) -> None:
    """Set a property that the style sheet selects on."""
    widget.setProperty(name, value)
    widget.style().unpolish(widget)
    widget.style().polish(widget)


def announce(widget: QWidget, text: str) -> None:
    """Have a screen reader say `text`."""
    if QAccessible.isActive():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))
