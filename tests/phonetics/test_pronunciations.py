import pytest
from hypothesis import given
from hypothesis import strategies as st

from capt_gui.errors import CaptError
from capt_gui.phonetics.allowances import accepts
from capt_gui.phonetics.prompt import Accent


def written(word):
    return [" ".join(sound.phone for sound in form) for form in word.pronunciations]


@pytest.mark.parametrize(
    ("word", "american", "british"),
    [
        ("park", "P AA R K", "P AA K"),
        ("teacher", "T IY CH ER", "T IY CH AH"),
        ("hair", "HH EH R", "HH EH AH"),
        ("bath", "B AE TH", "B AA TH"),
        ("dance", "D AE N S", "D AA N S"),
        ("tune", "T UW N", "T Y UW N"),
        ("secretary", "S EH K R AH T EH R IY", "S EH K R AH T AH R IY"),
        ("hurry", "HH ER IY", "HH AH R IY"),
        ("tomato", "T AH M EY T OW", "T AH M AA T OW"),
        ("Z", "Z IY", "Z EH D"),
    ],
)
def test_accents(passes, word, american, british):
    assert passes(word, american) and passes(word, british)
    assert passes(word, american, accent=Accent.AMERICAN)
    assert passes(word, british, accent=Accent.BRITISH)
    assert not passes(word, british, accent=Accent.AMERICAN)
    assert not passes(word, american, accent=Accent.BRITISH)


def test_british_r_is_said_only_before_a_vowel(passes):
    assert passes("far away", "F AA R", accent=Accent.BRITISH)
    assert not passes("far from", "F AA R", accent=Accent.BRITISH)
    assert not passes("very", "V EH IY", accent=Accent.BRITISH)


@pytest.mark.parametrize(
    ("text", "index", "said"),
    [
        ("water", 0, "W AO D ER"),
        ("get up", 0, "G EH D"),
        ("next day", 0, "N EH K S"),
        ("bus stop", 0, "B AH"),
        ("tell him", 1, "IH M"),
        ("wanted", 0, "W AA N T AH D"),
        ("caught", 0, "K AA T"),
        ("ten boys", 0, "T EH M"),
        ("button", 0, "B AH T N"),
        ("did you", 0, "D IH JH"),
        ("fish and chips", 1, "AH N"),
        ("I can go", 1, "K AH N"),
        ("the end", 0, "DH IY"),
    ],
)
def test_native_speech_passes(passes, text, index, said):
    assert passes(text, said, index)


@pytest.mark.parametrize(
    ("text", "index", "said"),
    [
        ("is", 0, "IH S"),
        ("sit", 0, "S IY T"),
        ("last", 0, "L AE S"),
        ("don't", 0, "D OW N"),
        ("bad", 0, "B AE"),
        ("bet", 0, "B EH D"),
        ("bends", 0, "B EH N Z"),
        ("thaw", 0, "S AO"),
        ("sin", 0, "S IH NG"),
        ("going", 0, "G OW IH N"),
        ("when", 0, "W IH N"),
        ("port", 0, "P AA T"),
        ("him", 0, "IH M"),
        ("can", 0, "K AH N"),
        ("yes I can", 2, "K AH N"),
        ("next. Day", 0, "N EH K S"),
        ("the word had", 2, "HH AH D"),
    ],
)
def test_learner_errors_do_not_pass(passes, text, index, said):
    assert not passes(text, said, index)


def test_allowances_in_lone_syllables_are_only_the_known_mergers(english):
    seen = set()
    for word, form in list(english.lexicon.entries())[::5]:
        if word.isalpha() and sum(token[-1].isdigit() for token in form) == 1:
            sounds = english.read_prompt(word).words[0].pronunciations[0]
            if sum(sound.stress is not None for sound in sounds) > 1:
                continue
            for sound, following in zip(sounds, [*sounds[1:], None], strict=True):
                assert not sound.optional or (sound.phone == "K" and following), word
                if not following or following.phone not in ("R", "NG"):
                    seen |= {(sound.phone, other) for other in sound.also}
    assert seen <= {("AA", "AO"), ("AO", "AA"), ("N", "NG"), ("N", "M")}


@pytest.mark.parametrize(
    "phones",
    [
        "TH IH1 NG K | AH0 G EH1 N",
        "th ih ng k|ah g eh n",
        "θɪŋk | əˈɡɛn",
        "/θɪŋk əˈgen/",
        "θ ɪ ŋ k | ə g ɛ n",
    ],
)
def test_given_phones(english, phones):
    words = english.read_prompt("think again", phones=phones).words
    assert [written(word) for word in words] == [["TH IH NG K"], ["AH G EH N"]]


def test_given_phones_allow_only_allophones(passes):
    assert passes("water", "W AO D ER", phones="W AO1 T ER0")
    assert not passes("caught", "K AA T", phones="K AO1 T")
    assert not passes("park", "P AA K", phones="P AA0 R K")
    assert not passes("sit", "S AH T", phones="S IH0 T")


@given(st.data())
def test_given_phones_come_back_unchanged_from_symbols_and_ipa(english, data):
    inventory = english.inventory
    form = data.draw(st.lists(st.sampled_from(inventory.symbols), min_size=1, max_size=8))
    for phones in (
        " ".join(form),
        " ".join(form).lower(),
        f"/{'.'.join(map(inventory.ipa, form))}/",
    ):
        assert written(english.read_prompt("x", phones=phones).words[0]) == [" ".join(form)]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"phones": "T UW | T UW"}, "1 word but the phones have 2 words"),
        ({"phones": "T XX"}, '"XX" is not a phone'),
        ({"phones": "t uu"}, '"uu" is not a phone'),
        ({"phones": "tʁu"}, '"ʁ" is not a phone'),
        ({"contrast": "too"}, "sound the same"),
        ({"contrast": "a b"}, "one word"),
    ],
)
def test_bad_options_name_the_cause(english, options, cause):
    with pytest.raises(CaptError, match=cause):
        english.read_prompt("two", **options)


def test_a_drill_pins_one_reading_of_each_word(english):
    prompt = english.read_prompt("I want to live", contrast="leave")
    assert (written(prompt.words[-1]), written(prompt.contrast)) == (["L IH V"], ["L IY V"])


def test_a_drill_allows_nothing_on_its_contrast(passes):
    assert not passes("caught", "K AA T", contrast="cot")
    assert not passes("cart", "K AA T", contrast="cot")


def test_a_drill_takes_either_accent_away_from_its_contrast(passes):
    for word, rival, *forms in [
        ("path", "pass", "P AE TH", "P AA TH"),
        ("fork", "pork", "F AO R K", "F AO K"),
        ("heart", "hurt", "HH AA R T", "HH AA T"),
    ]:
        assert all(passes(word, form, contrast=rival) for form in forms)
    assert not passes("path", "P AA TH", contrast="pass", accent=Accent.AMERICAN)


def test_a_drill_takes_a_words_other_readings_away_from_its_contrast(passes):
    for word, rival, *forms in [
        ("route", "room", "R UW T", "R AW T"),
        ("poor", "pool", "P UH R", "P AO R"),
        ("either", "ether", "IY DH ER", "AY DH ER"),
    ]:
        assert all(passes(word, form, contrast=rival) for form in forms)
    assert not passes("live", "L AY V", contrast="leave")


WORDS = "sin sing thing think sink car card cart cot caught court an and hand hands here hair water"


@given(st.permutations(WORDS.split()), st.sampled_from([Accent.AMERICAN, Accent.EITHER]))
def test_neither_word_of_a_drill_passes_for_the_other(english, words, accent):
    prompt = english.read_prompt(words[0], contrast=words[1], accent=accent)
    (ours,), (theirs,) = prompt.words[0].pronunciations, prompt.contrast.pronunciations
    assert not accepts(ours, [sound.phone for sound in theirs])
    assert not accepts(theirs, [sound.phone for sound in ours])


def test_a_drill_on_a_very_long_reading_is_refused(english):
    with pytest.raises(CaptError, match="too long to drill"):
        english.read_prompt("€Imillion½€999999999999999", contrast="6Imillion½€999999999999999")
    assert english.read_prompt("antidisestablishmentarianism", contrast="establishment").words
