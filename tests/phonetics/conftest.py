import pytest

from capt_gui.paths import RESOURCES
from capt_gui.phonetics.allowances import accepts
from capt_gui.phonetics.language import Language


@pytest.fixture(scope="session")
def english():
    return Language.load(RESOURCES / "english")


@pytest.fixture(scope="session")
def passes(english):
    """Whether saying these phones for the word at `index` counts as correct."""

    def check(text, said, index=0, **options):
        word = english.read_prompt(text, **options).words[index]
        return any(accepts(form, said.split()) for form in word.pronunciations)

    return check
