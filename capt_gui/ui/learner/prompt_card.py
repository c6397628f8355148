"""The card that holds the prompt, its marks and the spectrogram."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QHBoxLayout, QVBoxLayout

from capt_gui.decoder.assessment import Status, Verdict
from capt_gui.ui.learner.session import Attempt, PracticeSession
from capt_gui.ui.widgets.basics import button, plain_label
from capt_gui.ui.widgets.marked_prompt import MarkedPrompt
from capt_gui.ui.widgets.marks import MarkedWord, Marker

if TYPE_CHECKING:
    from capt_gui.ui.widgets.spectrogram import Spectrogram


class PromptCard(QFrame):
    def __init__(self, session: PracticeSession) -> None:
        super().__init__()
        self._session = session
        self._marker = Marker(self)
        self._shown: tuple[object, ...] = ()
        self.setProperty("role", "card")
        self.score = plain_label(bold=True)
        self.legend = plain_label(muted=True)
        self.legend.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.prompt = MarkedPrompt()
        self.detail = plain_label(muted=True)
        self.spectrogram: Spectrogram | None = None
        self.play_button = button(self.tr("Play my recording"))
        self.spectrogram_button = button(self.tr("Spectrogram"))
        self.spectrogram_button.setCheckable(True)
        self.swap_button = button()
        self.next_button = button(self.tr("Next"))

        header = QHBoxLayout()
        header.addWidget(self.score, 1)
        header.addWidget(self.legend, 3)
        footer = QHBoxLayout()
        footer.addWidget(self.play_button)
        footer.addWidget(self.spectrogram_button)
        footer.addStretch()
        footer.addWidget(self.swap_button)
        footer.addWidget(self.next_button)
        self._layout = QVBoxLayout(self)
        self._layout.setContentsMargins(20, 14, 20, 14)
        self._layout.setSpacing(8)
        self._layout.addLayout(header)
        self._layout.addWidget(self.prompt, 2)
        self._layout.addWidget(self.detail)
        self._layout.addLayout(footer)

        self.prompt.selected.connect(self._show_selection)
        self.prompt.activated.connect(session.play_part)
        self.play_button.clicked.connect(session.play_take)
        self.spectrogram_button.toggled.connect(self._show_spectrogram)

    def refresh(self) -> None:
        session = self._session
        showing = (session.exercise, session.prompt, session.attempt)
        if self._shown and all(new is old for new, old in zip(showing, self._shown, strict=True)):
            return
        self._shown = showing
        attempt = self._scored_attempt()
        if attempt is not None:
            words = self._marker.result(attempt.assessment, session.ipa)
        elif session.prompt is not None:
            words = self._marker.preview(session.prompt, session.ipa)
        else:
            words = [MarkedWord(word) for word in session.exercise.text.split()]
        self.prompt.show_words(words)
        self.legend.setText(self._marker.legend(words))
        score = attempt.assessment.score if attempt else None
        self.score.setText("" if score is None else self.tr("Score {0}").format(round(score)))
        self.detail.setText(self._invitation(attempt) if attempt else "")
        self.play_button.setVisible(session.attempt is not None)
        self.spectrogram_button.setVisible(attempt is not None)
        self.swap_button.setVisible(session.exercise.contrast is not None)
        self.swap_button.setText(self.tr("Say “{0}” instead").format(session.exercise.contrast))
        self._show_spectrogram()

    def _scored_attempt(self) -> Attempt | None:
        attempt = self._session.attempt
        return attempt if attempt and attempt.assessment.status is Status.OK else None

    def _invitation(self, attempt: Attempt) -> str:
        invitation = self.tr("Click a word or a sound to hear how you said it.")
        if attempt.assessment.extra_speech:
            return f"{invitation} {self.tr('Extra words were left out of the score.')}"
        return invitation

    def _show_selection(self, word: int, sound: int | None) -> None:
        self.detail.setText(self.prompt.description(word, sound))
        if self.spectrogram is not None and (times := self._session.times_of(word, sound)):
            self.spectrogram.highlight(*times)

    def _show_spectrogram(self) -> None:
        attempt = self._scored_attempt()
        if attempt is None or not self.spectrogram_button.isChecked():
            if self.spectrogram is not None:
                self.spectrogram.hide()
            return
        # Imported on first use: pyqtgraph is slow to load, and the window can open without it.
        from capt_gui.ui.widgets.spectrogram import Segment, Spectrogram

        if self.spectrogram is None:
            self.spectrogram = Spectrogram()
            self.spectrogram.activated.connect(self.prompt.select)
            self.spectrogram.activated.connect(self._session.play_part)
            self._layout.insertWidget(2, self.spectrogram, 3)
        segments = [
            Segment(w, p, self.prompt.words[w].sounds[p].ipa, phone.start, phone.end)
            for w, word in enumerate(attempt.assessment.words)
            for p, phone in enumerate(word.phones)
            if word.verdict is not Verdict.SKIPPED and phone.end > phone.start
        ]
        self.spectrogram.show_recording(attempt.take.samples, segments)
        self.spectrogram.show()
        if self.prompt.place:
            self._show_selection(*self.prompt.place)
