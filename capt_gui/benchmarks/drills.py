"""Minimal-pair drills on lone words."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from capt_gui.benchmarks import lone_words
from capt_gui.benchmarks.bench import Bench, Product
from capt_gui.benchmarks.lone_words import LoneWord
from capt_gui.benchmarks.report import Report, Row, Table, rows_by
from capt_gui.benchmarks.swaps import RightWord, Swap, judge_swap, word_figures

_CUT_FROM_SPEECH: dict[str, Callable[[Bench], list[LoneWord]]] = {
    "Rhyme Test": lone_words.cut_from_rhyme_test,
    "LibriSpeech": lone_words.cut_from_librispeech,
}
_SAID_ALONE: dict[str, Callable[[Bench], list[LoneWord]]] = {
    "Speech Commands": lone_words.from_speech_commands,
    "synthetic voices": lone_words.from_flite,
}


@dataclass(frozen=True)
class _Drill:
    contrast: str
    right_word: RightWord
    swap: Swap


def measure(bench: Bench) -> Report:
    drill = partial(_drill, bench.product)
    drills = {
        name: bench.flat_map(f"Drills, {name}", drill, source(bench))
        for name, source in (_CUT_FROM_SPEECH | _SAID_ALONE).items()
    }
    cut = [each for name in _CUT_FROM_SPEECH for each in drills[name]]
    sources = {"cut from real speech": cut} | drills
    return {name: _table(found) for name, found in sources.items() if found}


def _drill(product: Product, word: LoneWord) -> Iterator[_Drill]:
    take = product.listen(word.samples)
    inventory = product.language.inventory
    for rival in word.rivals:
        own = product.assess(take, word.text, contrast=rival)
        swapped = product.assess(take, rival, contrast=word.text)
        swap = judge_swap(product.language, rival, word.text, swapped, own)
        differing = swap.difference.expected + swap.difference.said
        is_vowel = all(inventory[phone].is_vowel for phone in differing)
        yield _Drill("vowels" if is_vowel else "consonants", RightWord.of(own), swap)


def _table(drills: Sequence[_Drill]) -> Table:
    return {"all": _figures(drills)} | rows_by(drills, lambda drill: drill.contrast, _figures)


def _figures(drills: Sequence[_Drill]) -> Row:
    return word_figures([drill.right_word for drill in drills], [drill.swap for drill in drills])
