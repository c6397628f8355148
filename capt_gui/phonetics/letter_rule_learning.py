"""Learn a language's letter rules from its dictionary, and measure guesses on held-out words.

python -m capt_gui.phonetics.letter_rule_learning resources/english
"""

import math
import sys
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from pathlib import Path

from capt_gui.phonetics.contrast import edits
from capt_gui.phonetics.forms import Form, without_stress
from capt_gui.phonetics.guesser import Guesser
from capt_gui.phonetics.language import Language
from capt_gui.phonetics.letter_rules import WINDOW_COUNT, LetterRules, next_state, window_around

_HELD_OUT_ONE_IN = 50
_ALIGNMENT_SAMPLE = 4_000
_ALIGNMENT_ROUNDS = 4
_UNSEEN_COST = 16.0
# A rule that mends a single word doubles the file and hardly helps with new words.
_LEAST_GAIN = 2

Costs = Mapping[tuple[str, Form], float]


def learn(entries: Mapping[str, Form]) -> LetterRules:
    costs = _letter_costs(entries)
    letters: list[tuple[str, int, int]] = []
    answers: list[str] = []
    for word, form in entries.items():
        state = 0
        for index, aligned in reversed(list(enumerate(_align(word, form, costs)))):
            letters.append((word, index, state))
            answers.append(" ".join(aligned))
            state = next_state(state, answers[-1])
    rules: dict[str, str] = {}
    guesses: list[str | None] = [None] * len(letters)
    for size in range(WINDOW_COUNT):
        places = defaultdict(list)
        for place, (word, index, state) in enumerate(letters):
            places[window_around(word, index, size, state)].append(place)
        for window, group in places.items():
            right_so_far = sum(answers[place] == guesses[place] for place in group)
            if right_so_far == len(group):
                continue
            phones, count = Counter(answers[place] for place in group).most_common(1)[0]
            if size == 0 or count - right_so_far >= _LEAST_GAIN:
                rules[window] = phones
                for place in group:
                    guesses[place] = phones
    return LetterRules(rules)


def _letter_costs(entries: Mapping[str, Form]) -> Costs:
    """How unlikely each letter is to stand for no phone, one or two, by Viterbi training."""
    step = max(len(entries) // _ALIGNMENT_SAMPLE, 1)
    sample = [(word, without_stress(form)) for word, form in list(entries.items())[::step]]
    counts: Counter[tuple[str, Form]] = Counter()
    for word, form in sample:
        if len(word) == len(form):
            counts.update((letter, (phone,)) for letter, phone in zip(word, form, strict=True))
        counts.update((letter, ()) for letter in word[:: len(word) - 1 or 1] + word[1::4])
    for _ in range(_ALIGNMENT_ROUNDS):
        costs = _as_costs(counts)
        counts = Counter(
            pair
            for word, form in sample
            for pair in zip(word, _align(word, form, costs), strict=False)
        )
    return _as_costs(counts)


def _as_costs(counts: Counter[tuple[str, Form]]) -> Costs:
    totals: Counter[str] = Counter()
    for (letter, _), count in counts.items():
        totals[letter] += count
    return {pair: math.log(totals[pair[0]] / count) for pair, count in counts.items()}


def _align(word: str, form: Form, costs: Costs) -> tuple[Form, ...]:
    """Each letter's phones; empty if the word has too few letters for them."""
    plain = without_stress(form)
    best: dict[int, tuple[float, tuple[Form, ...]]] = {0: (0.0, ())}
    for position, letter in enumerate(word, 1):
        earlier, best = best, {}
        least = len(form) - 2 * (len(word) - position)
        for start, (so_far, path) in earlier.items():
            for end in range(max(start, least), min(start + 2, len(form)) + 1):
                # Rounded, so that equal costs tie and a doubled letter always aligns the same way.
                cost = round(so_far + costs.get((letter, plain[start:end]), _UNSEEN_COST), 6)
                if end not in best or cost <= best[end][0]:
                    best[end] = cost, (*path, form[start:end])
    return best[len(form)][1] if len(form) in best else ()


def _report(name: str, guess: Callable[[str], Form], held_out: Mapping[str, list[Form]]) -> None:
    errors = phones = right = 0
    for word, forms in held_out.items():
        guessed = without_stress(guess(word))
        wrong, length = min((len(edits(guessed, without_stress(f))), len(f)) for f in forms)
        errors, phones, right = errors + wrong, phones + length, right + (wrong == 0)
    print(
        f"{name}: phone error {errors / phones:.1%} ({errors} of {phones}), "
        f"words right {right / len(held_out):.1%} ({right} of {len(held_out)})"
    )


def main(folder: Path) -> None:
    language = Language.load(folder)
    known: dict[str, list[Form]] = {}
    held_out: dict[str, list[Form]] = {}
    for word, form in language.lexicon.entries():
        if word.isalpha():
            part = known if zlib.crc32(word.encode()) % _HELD_OUT_ONE_IN else held_out
            part.setdefault(word, []).append(form)
    learn({word: forms[0] for word, forms in known.items()}).save(folder / "letter-rules.tsv")
    guesser = Guesser(folder, language.contexts, lambda word: known.get(word, []))
    _report("Letter rules alone", guesser.letter_rules.pronounce, held_out)
    _report("With stems and compounds", guesser.guess, held_out)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
