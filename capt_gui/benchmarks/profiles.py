"""Whether profiles find planted habits, in their contexts, and leave native readers alone."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from uuid import UUID

from capt_gui.benchmarks.bench import Bench, Corpus
from capt_gui.benchmarks.planting import PlantedLearner, Rule, planted_learners
from capt_gui.benchmarks.report import Report, Row, rows_by
from capt_gui.coaching.neighbours import fits
from capt_gui.coaching.observations import Observation, observe
from capt_gui.coaching.patterns import Pattern, find_patterns
from capt_gui.decoder.assessment import Assessment
from capt_gui.metrics.rates import Rate
from capt_gui.phonetics.contexts import EDGE, NOTHING
from capt_gui.phonetics.inventory import Inventory

_OFTEN = 5
_TOP = 5
_DRAWS = 3
"""Each learner is given this many sets of rules, one after another."""
_CHECK_UP_SOUNDS = 300
_START = datetime(2000, 1, 1, tzinfo=UTC)


@dataclass(frozen=True)
class Habit:
    """A planted rule that was applied often, and what the profile made of it."""

    rule: Rule
    pattern: Pattern | None = None
    in_top: bool = False
    same_places: bool = False
    """Whether its context holds the same of the learner's chances as the rule's does."""
    too_narrow: bool = False
    """Whether its context leaves out over a fifth of the planted errors. Not for insertions."""


def measure(bench: Bench) -> Report:
    report: Report = {}
    if habits := _planted_habits(bench):
        report["planted habits"] = {"all": habit_figures(habits)} | rows_by(
            habits, lambda habit: _kind(habit.rule), habit_figures
        )
        report["planted habits by rule"] = rows_by(habits, lambda h: _name(h.rule), habit_figures)
    readers = _own_histories(bench, Corpus.LIBRISPEECH)
    groups = {
        "native readers": readers,
        "native readers, a check-up's length": [
            observations[end - _CHECK_UP_SOUNDS : end]
            for observations in readers
            for end in range(_CHECK_UP_SOUNDS, len(observations) + 1, _CHECK_UP_SOUNDS)
        ],
        "learners": _own_histories(bench, Corpus.SPEECHOCEAN),
    }
    report["patterns with nothing planted"] = {
        name: pattern_counts(histories, bench.product.language.inventory)
        for name, histories in groups.items()
        if histories
    }
    return report


def history(assessments: Sequence[Assessment]) -> list[Observation]:
    return [
        observation
        for index, assessment in enumerate(assessments)
        for observation in observe(assessment, UUID(int=index), _START + timedelta(minutes=index))
    ]


def judge_habits(
    learner: PlantedLearner, assessments: Sequence[Assessment], inventory: Inventory
) -> Iterator[Habit]:
    """Errors planted in a refused recording still count as seen."""
    patterns = find_patterns(history(assessments), inventory)
    words = [word for clip in learner.clips for word in clip.words]
    forms = [(EDGE, *(phone.expected for phone in word), EDGE) for word in words]
    for rule in learner.rules:
        if sum(phone.rule == rule for word in words for phone in word) < _OFTEN:
            continue
        found = [p for p in patterns if (p.expected, p.heard) == (rule.expected, rule.heard)]
        if not found:
            yield Habit(rule)
            continue
        held = _places(found[0], forms, inventory)
        planted = [p.rule == rule for word in words for p in word if p.expected == rule.expected]
        left_out = sum(error and not inside for error, inside in zip(planted, held, strict=False))
        yield Habit(
            rule,
            found[0],
            in_top=found[0] in patterns[:_TOP],
            same_places=held == _places(rule, forms, inventory),
            too_narrow=left_out > sum(planted) / 5,
        )


def habit_figures(habits: Sequence[Habit]) -> Row:
    reported = [(habit, _context(habit.pattern)) for habit in habits if habit.pattern]
    bound = [(habit, context) for habit, context in reported if any(_context(habit.rule))]
    free = [(habit, context) for habit, context in reported if not any(_context(habit.rule))]
    return {
        "in top five": Rate.of(habit.in_top for habit in habits),
        "bound: same context": Rate.of(context == _context(h.rule) for h, context in bound),
        "bound: same places": Rate.of(habit.same_places for habit, _ in bound),
        "free: given a context": Rate.of(any(context) for _, context in free),
        "free: too narrow": Rate.of(habit.too_narrow for habit, _ in free),
    }


def pattern_counts(histories: Sequence[Sequence[Observation]], inventory: Inventory) -> Row:
    counts = [len(find_patterns(observations, inventory)) for observations in histories]
    return {
        "patterns each": sum(counts) / len(counts) if counts else None,
        "most": max(counts, default=None),
        "with any": Rate.of(count > 0 for count in counts),
    }


def _planted_habits(bench: Bench) -> list[Habit]:
    product = bench.product

    def judge(draws: tuple[PlantedLearner, ...]) -> Iterator[Habit]:
        takes = [product.listen(clip.utterance.samples()) for clip in draws[0].clips]
        for learner in draws:
            assessments = [
                product.assess(take, clip.text, phones=clip.phones)
                for take, clip in zip(takes, learner.clips, strict=True)
            ]
            yield from judge_habits(learner, assessments, product.language.inventory)

    draws = [planted_learners(bench, draw=draw) for draw in range(_DRAWS)]
    return bench.flat_map("Planted habits", judge, list(zip(*draws, strict=True)))


def _own_histories(bench: Bench, corpus: Corpus) -> list[list[Observation]]:
    """Each speaker's, from the true text."""
    clips = bench.clips(corpus)
    assessments = bench.map(
        "Profiles", lambda clip: bench.product.assess(clip.samples(), clip.text), clips
    )
    speakers = defaultdict(list)
    for clip, assessment in zip(clips, assessments, strict=True):
        speakers[clip.speaker].append(assessment)
    return list(map(history, speakers.values()))


def _places(
    error: Rule | Pattern, forms: Sequence[tuple[str, ...]], inventory: Inventory
) -> list[bool]:
    """For each chance of the error, whether its context holds."""
    width = int(error.expected is not None)
    return [
        fits(error.left, form[place - 1], inventory)
        and fits(error.right, form[place + width], inventory)
        for form in forms
        for place in range(1, len(form) - width)
        if error.expected in (None, form[place])
    ]


def _context(error: Rule | Pattern) -> tuple[str | None, str | None]:
    return error.left, error.right


def _kind(rule: Rule) -> str:
    if rule.expected is None:
        return "insertions"
    return "substitutions" if rule.heard else "deletions"


def _name(rule: Rule) -> str:
    change = f"{rule.expected or NOTHING} → {rule.heard or NOTHING}"
    return f"{change} / {rule.left or ''}_{rule.right or ''}" if any(_context(rule)) else change
