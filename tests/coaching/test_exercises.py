import pytest

from capt_gui.coaching.exercises import built_in_exercises
from capt_gui.paths import RESOURCES
from capt_gui.phonetics.language import Language
from capt_gui.phonetics.prompt import Accent


@pytest.fixture(scope="module")
def english():
    return Language.load(RESOURCES / "english")


@pytest.mark.parametrize("accent", Accent)
def test_every_word_is_known_and_every_pair_differs_in_one_sound(english, accent):
    for listed in built_in_exercises():
        for exercise in {listed, listed.swapped()}:
            prompt = english.read_prompt(exercise.text, contrast=exercise.contrast, accent=accent)
            assert not any(word.guessed for word in prompt.words), exercise
            if exercise.contrast:
                pair = prompt.words[-1].pronunciations[0], prompt.contrast.pronunciations[0]
                assert sum(a.phone != b.phone for a, b in zip(*pair, strict=True)) == 1, exercise
