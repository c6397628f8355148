"""The Modified Rhyme Test: each clip against its own word and its five rhymes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from capt_gui.audio import Samples
from capt_gui.benchmarks.bench import Bench, Corpus, Product
from capt_gui.benchmarks.report import Report, Row, Table, rows_by, transposed
from capt_gui.benchmarks.swaps import (
    RightWord,
    Swap,
    diagnosis_figures,
    judge_swap,
    swap_figures,
    word_figures,
)
from capt_gui.metrics.rates import Rate
from capt_gui.training.corpora.records import Utterance
from capt_gui.training.corpora.rhyme_test import rhymes_of

_NOT_IN_DICTIONARY = ("sud", "cud")
_MOST_MISSED = 15
_NO_PHONE = "∅"


@dataclass(frozen=True)
class RhymeTrial:
    speaker: str
    right_word: RightWord
    swaps: tuple[Swap, ...]


def measure(bench: Bench) -> Report:
    (trials,) = run_rhyme_test(bench, [bench.product])
    swaps = [swap for trial in trials for swap in trial.swaps]
    single = [swap for swap in swaps if swap.difference.size == 1]
    by_talker = rows_by(trials, lambda trial: trial.speaker, rhyme_figures)
    return {
        "Rhyme Test": transposed({"all": rhyme_figures(trials)} | by_talker),
        "by kind of error": rows_by(swaps, lambda swap: swap.difference.kind, _detail),
        "by expected phone": rows_by(single, lambda s: _written(s.difference.expected), _detail),
        "most missed": _most_missed(swaps),
    }


def rhyme_clips(bench: Bench) -> list[Utterance]:
    return bench.clips(Corpus.RHYME_TEST, lambda u: u.words[-1].text not in _NOT_IN_DICTIONARY)


def rivals_of(clip: Utterance) -> list[str]:
    return [word for word in rhymes_of(clip) if word not in _NOT_IN_DICTIONARY]


def prompt_ending_in(clip: Utterance, word: str) -> str:
    return " ".join([*(carrier.text for carrier in clip.words[:-1]), word])


def run_rhyme_test(
    bench: Bench,
    products: Sequence[Product],
    label: str = "Rhyme Test",
    sound_of: Callable[[Utterance], Samples] = Utterance.samples,
) -> list[list[RhymeTrial]]:
    """Each product's trials. The products share a front end."""

    def run(clip: Utterance) -> list[RhymeTrial]:
        take = products[0].listen(sound_of(clip))
        return [try_rhymes(product, take, clip) for product in products]

    trials = bench.map(label, run, rhyme_clips(bench))
    return [[by_product[index] for by_product in trials] for index in range(len(products))]


def try_rhymes(product: Product, take: Any, clip: Utterance) -> RhymeTrial:
    own = product.assess(take, clip.text)
    said = clip.words[-1].text
    swaps = tuple(
        judge_swap(
            product.language, rival, said, product.assess(take, prompt_ending_in(clip, rival)), own
        )
        for rival in rivals_of(clip)
    )
    return RhymeTrial(clip.speaker, RightWord.of(own), swaps)


def rhyme_figures(trials: Sequence[RhymeTrial]) -> Row:
    swaps = [swap for trial in trials for swap in trial.swaps]
    return word_figures([trial.right_word for trial in trials], swaps) | _detail(swaps)


def _detail(swaps: Sequence[Swap]) -> Row:
    locality = sum((swap.neighbours_changed for swap in swaps), Rate())
    return swap_figures(swaps) | diagnosis_figures(swaps) | {"neighbours changed": locality}


def _most_missed(swaps: Sequence[Swap]) -> Table:
    def pair(swap: Swap) -> str:
        place = "at the start" if swap.difference.start == 0 else "later"
        return f"{_written(swap.difference.expected)} → {_written(swap.difference.said)} {place}"

    table = rows_by(swaps, pair, swap_figures)
    missed = [pair(swap) for swap in swaps if not swap.caught]
    worst = sorted(set(missed), key=lambda name: (-missed.count(name), name))
    return {name: table[name] for name in worst[:_MOST_MISSED]}


def _written(phones: Sequence[str]) -> str:
    return " ".join(phones) or _NO_PHONE
