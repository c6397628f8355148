"""The cards above the prompt: what to do now, or what to change."""

from dataclasses import dataclass

from PySide6.QtWidgets import QFrame, QHBoxLayout, QVBoxLayout, QWidget

from capt_gui.coaching.corrections import MOST_CORRECTIONS, Correction
from capt_gui.decoder.assessment import Status, Verdict
from capt_gui.ui.learner.session import Activity, Attempt, PracticeSession
from capt_gui.ui.widgets.basics import announce, plain_label, restyle
from capt_gui.ui.widgets.marks import Marker


@dataclass(frozen=True)
class Advice:
    headline: str
    detail: str = ""
    tone: str = "calm"
    """`calm`, `note` or `wrong`, as the style sheet names them."""


class _Card(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self.headline, self.detail = plain_label(scale=1.2, bold=True), plain_label()
        layout = QVBoxLayout(self)
        layout.setContentsMargins(20, 14, 20, 14)
        layout.setSpacing(4)
        layout.addWidget(self.headline)
        layout.addWidget(self.detail)
        layout.addStretch()

    def show_advice(self, advice: Advice) -> None:
        self.headline.setText(advice.headline)
        self.detail.setText(advice.detail)
        restyle(self, "tone", advice.tone)


class AdvicePanel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.shown: list[Advice] = []
        self._marker = Marker(self)
        self._cards = [_Card() for _ in range(MOST_CORRECTIONS)]
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setSpacing(12)
        for card in self._cards:
            layout.addWidget(card, 1)

    def show_session(self, session: PracticeSession, *, hold_to_talk: bool) -> None:
        advice = self._advice(session, hold_to_talk)
        if advice == self.shown:
            return
        self.shown = advice
        for index, card in enumerate(self._cards):
            card.setVisible(index < len(advice))
        for card, each in zip(self._cards, advice, strict=False):
            card.show_advice(each)
        # A screen reader's voice would end up in the take.
        if session.activity is Activity.IDLE:
            announce(self, " ".join(f"{each.headline} {each.detail}" for each in advice))

    def _advice(self, session: PracticeSession, hold_to_talk: bool) -> list[Advice]:
        if session.attempt is not None:
            advice = self._on_attempt(session.attempt, session)
            if session.problem:
                return [advice[0], Advice(self.tr("Can't play that"), session.problem, "note")]
            return advice
        if session.problem:
            return [Advice(self.tr("That didn't work"), session.problem, "note")]
        return [self._instruction(session, hold_to_talk)]

    def _instruction(self, session: PracticeSession, hold_to_talk: bool) -> Advice:
        if session.activity is Activity.OPENING_MICROPHONE:
            return Advice(self.tr("One moment…"), self.tr("The microphone is starting."))
        if session.activity is Activity.ASSESSING:
            waiting = self.tr("The speech model is still loading.")
            usual = self.tr("Going through it sound by sound.")
            return Advice(self.tr("Checking…"), waiting if session.loading else usual)
        if session.activity is Activity.RECORDING:
            held = self.tr("Let go when you have finished.")
            free = self.tr("Speak now. Recording stops when you finish.")
            return Advice(self.tr("Listening…"), held if hold_to_talk else free)
        headline = self.tr("Read this aloud")
        if session.exercise.contrast:
            headline = self.tr("Say “{0}”, not “{1}”").format(
                session.exercise.text, session.exercise.contrast
            )
        held = self.tr("Hold down Space or the button while you speak.")
        free = self.tr("Press Space or click Record, then speak.")
        return Advice(headline, held if hold_to_talk else free)

    def _on_attempt(self, attempt: Attempt, session: PracticeSession) -> list[Advice]:
        assessment = attempt.assessment
        if attempt.take.lost_samples:
            detail = self.tr("The computer was busy, so the marks may be wrong. Please try again.")
            return [Advice(self.tr("Part of the recording was lost"), detail, "note")]
        if assessment.status is not Status.OK:
            return [Advice(self.tr("Let's try that again"), assessment.message or "", "note")]
        advice = [self._on_correction(each, session) for each in attempt.corrections]
        if attempt.take.clipped:
            detail = self.tr("It was distorted. Move back a little from the microphone.")
            advice.insert(1, Advice(self.tr("The recording was too loud"), detail, "note"))
        if any(word.verdict is Verdict.SKIPPED for word in assessment.words):
            detail = self.tr("They are marked “skipped”. Try reading every word.")
            advice.append(Advice(self.tr("Some words were not heard"), detail))
        if not advice:
            praise = self.tr("Nothing to correct. Try another one.")
            advice.append(Advice(self.tr("✓ Well said"), praise))
        return advice[:MOST_CORRECTIONS]

    def _on_correction(self, correction: Correction, session: PracticeSession) -> Advice:
        phone = correction.phone
        headline = self._marker.describe(correction.word, phone, session.ipa)
        if phone.verdict is Verdict.UNSURE:
            return Advice(headline, self.tr("It may well have been right."))
        parts = [phone.hint or ""]
        if phone.verdict is Verdict.ACCENTED:
            parts.insert(0, self.tr("People will understand you."))
        if correction.count > 1:
            parts.append(self.tr("This happened {0} times.").format(correction.count))
        tone = "wrong" if phone.verdict is Verdict.WRONG else "note"
        return Advice(headline, " ".join(filter(None, parts)), tone)
