"""Letters to phones, by the widest known window of letters around each one."""

from pathlib import Path

from capt_gui.phonetics.forms import PRIMARY, SECONDARY, STRESS_DIGITS, Form, symbol_of

# Letters seen to the left and right. Each window holds the one before it.
_WINDOWS = ((0, 0), (0, 0), (0, 1), (1, 1), (1, 2), (2, 2), (2, 3), (3, 3), (3, 4), (4, 4))
WINDOW_COUNT = len(_WINDOWS)
_MARGIN = "#" * 4


def window_around(word: str, index: int, size: int, state: int) -> str:
    """The bare letter, or the state and a stretch whose length tells where in it the letter is."""
    if size == 0:
        return word[index]
    left, right = _WINDOWS[size]
    centre = index + len(_MARGIN)
    return f"{state}{(_MARGIN + word + _MARGIN)[centre - left : centre + right + 1]}"


def next_state(state: int, phones: str) -> int:
    """What a letter must know of those after it, from state 0 at the word's end.

    Words are read backwards, because stress is counted from the end. The letter just read gave
    nothing (0), a vowel (1) or a consonant (2), so that two letters don't each leave a sound to
    the other; plus 3 once the main stress is placed.
    """
    last = 0 if not phones else 1 if phones[-1] in STRESS_DIGITS else 2
    return last + (3 if state >= 3 or PRIMARY in phones else 0)


class LetterRules:
    def __init__(self, phones_by_window: dict[str, str]) -> None:
        self.phones_by_window = phones_by_window

    @classmethod
    def load(cls, path: Path) -> "LetterRules":
        rules: dict[str, str] = {}
        for line in path.read_text(encoding="utf-8").splitlines()[1:]:
            phones, _, stretches = line.partition("\t")
            rules |= dict.fromkeys(stretches.split(), phones)
        return cls(rules)

    def save(self, path: Path) -> None:
        grouped: dict[str, list[str]] = {}
        for window, phones in sorted(self.phones_by_window.items()):
            grouped.setdefault(phones, []).append(window)
        lines = [f"{phones}\t{' '.join(found)}\n" for phones, found in sorted(grouped.items())]
        path.write_text("".join(["phones\twindows\n", *lines]), encoding="utf-8", newline="\n")

    def pronounce(self, word: str) -> Form:
        tokens: list[str] = []
        state = 0
        for index in reversed(range(len(word))):
            phones = ""
            for size in range(WINDOW_COUNT):
                phones = self.phones_by_window.get(window_around(word, index, size, state), phones)
            state = next_state(state, phones)
            for token in reversed(phones.split()):
                if [token] != tokens[-1:]:
                    tokens.append(token)
        return _with_one_main_stress(tokens[::-1])


def _with_one_main_stress(tokens: list[str]) -> Form:
    vowels = [i for i, token in enumerate(tokens) if token[-1] in STRESS_DIGITS]
    stressed = [i for i in vowels if tokens[i].endswith(PRIMARY)] or vowels[:1]
    for index in stressed:
        tokens[index] = symbol_of(tokens[index]) + (PRIMARY if index == stressed[-1] else SECONDARY)
    return tuple(tokens)
