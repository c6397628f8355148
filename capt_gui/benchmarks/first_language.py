"""What setting their first language does for speechocean762's Mandarin speakers."""

from collections.abc import Sequence

from capt_gui.benchmarks.bench import Bench, Corpus
from capt_gui.benchmarks.learners import RatedClip
from capt_gui.benchmarks.outcomes import ACCUSED, DOUBTED
from capt_gui.benchmarks.report import Report, Row
from capt_gui.metrics.rates import Rate
from capt_gui.training.corpora.records import Utterance
from capt_gui.workflows.assessor import Assessor

_LANGUAGES = (None, "mandarin")
_FULL_MARKS = 2.0


def measure(bench: Bench) -> Report:
    assessor = Assessor.open(bench.model_sets[0], threads=1)

    def rate(clip: Utterance) -> list[RatedClip]:
        take = assessor.listen(clip.samples())
        results = (
            assessor.assess(take, clip.text, phones=clip.phones, first_language=name)
            for name in _LANGUAGES
        )
        return [RatedClip.of(clip, result) for result in results]

    rated = bench.map("First language", rate, bench.clips(Corpus.SPEECHOCEAN))
    rows = {name or "none": _row([own[i] for own in rated]) for i, name in enumerate(_LANGUAGES)}
    return {"Mandarin speakers, by the priors used": rows}


def _row(clips: Sequence[RatedClip]) -> Row:
    phones = [phone for clip in clips for phone in clip.phones]
    good = [phone.result.verdict for phone in phones if phone.rating == _FULL_MARKS]
    return {
        "errors called wrong": Rate.of(p.result.verdict in ACCUSED for p in phones if p.is_error),
        "good phones accused": Rate.of(verdict in ACCUSED for verdict in good),
        "good phones doubted": Rate.of(verdict in DOUBTED for verdict in good),
    }
