import pytest
from hypothesis import given
from hypothesis import strategies as st

from capt_gui.errors import CaptError
from capt_gui.phonetics.prompt import Accent


def usual_phones(english, text):
    words = english.read_prompt(text, accent=Accent.AMERICAN).words
    return [sound.phone for word in words for sound in word.pronunciations[0]]


@pytest.mark.parametrize(
    ("typed", "spoken"),
    [
        ("21", "twenty one"),
        ("1,205", "one thousand two hundred five"),
        ("3.14", "three point one four"),
        ("-5", "minus five"),
        ("22nd", "twenty second"),
        ("1984", "nineteen eighty four"),
        ("1990s", "nineteen nineties"),
        ("3:05pm", "three oh five p.m."),
        ("7:00", "seven o'clock"),
        ("$5.50", "five dollars and fifty cents"),
        ("£1", "one pound"),
        ("$3 million", "three million dollars"),
        ("50%", "fifty percent"),
        ("10-20", "ten to twenty"),
        ("3/4", "three quarters"),
        ("May 5", "May fifth"),
        ("2020-03-04", "March fourth twenty twenty"),
        ("5km", "five kilometers"),
        ("1 kg", "one kilogram"),
        ("20°C", "twenty degrees Celsius"),
        ("Dr. Lee", "doctor Lee"),
        ("St. John", "saint John"),
        ("Main St.", "main street"),
        ("No. 5", "number five"),
        ("No, 5", "no, five"),
        ("Henry VIII", "Henry eight"),
        ("5-year-old", "five year old"),
        ("“Don’t”", "don't"),
        ("naïve café", "naive cafe"),
        ("cafe\u0301", "cafe"),
        ("XKCD", "ex kay see dee"),
        ("salt & pepper", "salt and pepper"),
        ("colourful", "colorful"),
    ],
)
def test_text_is_read_as_a_person_would(english, typed, spoken):
    assert usual_phones(english, typed) == usual_phones(english, spoken)


def test_other_readings_are_accepted(passes):
    assert passes("105", "W AH N HH AH N D R AH D AH N D F AY V")
    assert passes("the US army", "Y UW EH S", 1)
    assert not passes("tell us", "Y UW EH S", 1)
    assert passes("read", "R IY D") and passes("read", "R EH D")


def test_words_are_shown_as_typed(english):
    text = "“Well—it’s Dr. Müller’s well-known café,” (he said)… $5.50, 50%!"
    prompt = english.read_prompt(text)
    assert prompt.text == text
    shown = "Well it’s Dr Müller’s well-known café he said $5.50 50%"
    assert [word.text for word in prompt.words] == shown.split()
    assert [word.text for word in prompt.words if word.function_word] == ["it’s", "he"]


@pytest.mark.parametrize(
    ("word", "phones", "guessed"),
    [
        ("giraffe's", "JH ER AE F S", False),
        ("ostrich's", "AO S T R IH CH IH Z", False),
        ("unfriendable", "AH N F R EH N D AH B AH L", True),
        ("snowfish", "S N OW F IH SH", True),
        ("sud", "S AH D", True),
        ("blorf", "B L AO R F", True),
    ],
)
def test_words_beyond_the_dictionary(english, word, phones, guessed):
    assert english.dictionary_forms(word) == []
    assert usual_phones(english, word) == phones.split()
    assert english.read_prompt(word).words[0].guessed is guessed


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "empty"),
        (" \n", "empty"),
        ("?! …", "no words"),
        ("say 你好", "你好.*English"),
        ("привет", "English"),
        ("word " * 2001, "2,001 words.*2,000"),
        ("a" * 61, "too long"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_bad_prompts_name_the_cause(english, text, cause):
    with pytest.raises(CaptError, match=cause):
        english.read_prompt(text)


def test_the_longest_prompt_is_read(english):
    assert len(english.read_prompt("the quick brown fox " * 500).words) == 2000


PIECES = [*"abeIXAsmp0123456789 .,:-/'’$£%°&#é½", "th", "Dr", "May ", "00", "19", "million"]


@given(
    st.text(max_size=20) | st.lists(st.sampled_from(PIECES), max_size=12).map("".join),
    st.sampled_from(Accent),
)
def test_any_text_gives_a_sound_prompt_or_a_clear_error(english, text, accent):
    try:
        prompt = english.read_prompt(text, accent=accent)
    except CaptError:
        return
    for word in prompt.words:
        assert word.text in text
        assert 1 <= len(word.pronunciations) <= 8
        for pronunciation in word.pronunciations:
            assert not all(sound.optional for sound in pronunciation)
            for sound in pronunciation:
                assert {sound.phone, *sound.also} <= set(english.inventory.symbols)
