"""Where each word and sound of a marked prompt goes."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import QRectF
from PySide6.QtGui import QFont, QFontMetricsF

from capt_gui.ui.theme import scaled_font
from capt_gui.ui.widgets.marks import MarkedWord

_MARGIN = 6.0
_SOUND_GAP = 2.0
_LONGEST_CENTRED = 20


@dataclass(frozen=True)
class PromptFonts:
    word: QFont
    sound: QFont
    caption: QFont

    @classmethod
    def at(cls, scale: float) -> "PromptFonts":
        return cls(
            scaled_font(1.45 * scale),
            scaled_font(max(1.1, scale)),
            scaled_font(max(0.85, 0.6 * scale)),
        )


@dataclass(frozen=True)
class WordBox:
    whole: QRectF
    text: QRectF
    sounds: tuple[QRectF, ...]
    captions: QRectF


def fit(
    words: Sequence[MarkedWord], width: float, height: float
) -> tuple[PromptFonts, list[WordBox]]:
    """The largest type that shows the whole prompt, or else the smallest, to be scrolled."""
    short = len(words) <= _LONGEST_CENTRED
    for scale in (2.6, 1.7, 1.35, 1.0)[len(words) > 1 :] if short else (1.0,):
        fonts = PromptFonts.at(scale)
        boxes = _lay_out(words, fonts, width, centred=short)
        spare = height - (boxes[-1].whole.bottom() if boxes else 0) - _MARGIN
        if spare >= 0 and all(box.whole.width() <= width for box in boxes):
            break
    if short and spare > 0:
        for box in boxes:
            _move(box, 0, spare / 2)
    return fonts, boxes


def _move(box: WordBox, right: float, down: float) -> None:
    for rectangle in (box.whole, box.text, box.captions, *box.sounds):
        rectangle.translate(right, down)


def _lay_out(
    words: Sequence[MarkedWord], fonts: PromptFonts, width: float, *, centred: bool
) -> list[WordBox]:
    metrics = [QFontMetricsF(font) for font in (fonts.word, fonts.sound, fonts.caption)]
    word_height, sound_height, caption_height = (each.height() for each in metrics)
    word_width, sound_width, caption_width = (cache(each.horizontalAdvance) for each in metrics)
    gap, chip_height = word_height * 0.55, sound_height * 1.15
    height = word_height + chip_height + caption_height + 6

    rows: list[list[WordBox]] = [[]]
    x, y = _MARGIN, _MARGIN
    for word in words:
        widths = [
            max(sound_width(sound.ipa) + sound_height * 0.3, caption_width(sound.caption) + 4)
            for sound in word.sounds
        ]
        sounds_width = sum(widths) + _SOUND_GAP * (len(widths) - 1)
        tag_width = caption_width(word.caption)
        box_width = max(word_width(word.text) + 8, sounds_width, tag_width)
        if rows[-1] and x + box_width > width - _MARGIN:
            rows.append([])
            x, y = _MARGIN, y + height + gap * 0.6
        sounds, left = [], x + (box_width - sounds_width) / 2
        for each in widths:
            sounds.append(QRectF(left, y + word_height + 4, each, chip_height))
            left += each + _SOUND_GAP
        rows[-1].append(
            WordBox(
                QRectF(x, y, box_width, height),
                QRectF(x, y, box_width, word_height),
                tuple(sounds),
                QRectF(x, y + height - caption_height, box_width, caption_height),
            )
        )
        x += box_width + gap
    if centred and words:
        for row in rows:
            shift = max(0.0, width - _MARGIN - row[-1].whole.right()) / 2
            for box in row:
                _move(box, shift, 0)
    return [box for row in rows for box in row]
