"""Both passes and the verdicts, on frames whose phones are known."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from capt_gui.decoder import network
from capt_gui.decoder.assessment import ExtraSpeech, Status, Verdict
from capt_gui.decoder.assessment_json import assessment_to_json
from capt_gui.decoder.branches import BranchTable
from capt_gui.decoder.decode import Decoder
from capt_gui.decoder.evidence import EvidenceGatherer
from capt_gui.decoder.svm_scores import frame_terms
from capt_gui.decoder.which_sound import branch_scores
from capt_gui.modelset.error_patterns import ErrorPattern
from capt_gui.modelset.svms import PhoneSvms, Svm
from capt_gui.modelset.tuning import Recipe
from capt_gui.phonetics.contrast import differences
from capt_gui.phonetics.prompt import Sound
from tests.decoder import toy
from tests.decoder.invariants import check_result
from tests.decoder.toy import LANGUAGE, PHONES, SYMBOLS

THREE_WORDS = "B IH G | F R AA G | JH AH M P"


def assess(said, prompt, **listener):
    prompt = toy.prompt(prompt) if isinstance(prompt, str) else prompt
    speech = toy.speech(said)
    result = Decoder(toy.models(), toy.tuning(**listener)).assess(speech, prompt)
    check_result(assessment_to_json(result), len(speech.frames) / 100)
    return result


def noticed(result):
    phones = (phone for word in result.words for phone in word.phones)
    return [(p.expected, p.heard) for p in phones if p.verdict != Verdict.CORRECT]


def sounds(phones):
    return tuple(map(Sound, phones.split()))


def test_a_right_word_passes_with_its_times():
    result = assess("TH IH N", "TH IH N")
    assert noticed(result) == []
    times = [(phone.start, phone.end) for phone in result.words[0].phones]
    assert times == [(0.09, 0.18), (0.18, 0.27), (0.27, 0.36)]


@pytest.mark.parametrize(
    ("said", "asked", "errors"),
    [
        ("S IH N", "TH IH N", [("TH", "S")]),
        ("M IH N", "TH IH N", [("TH", "M")]),
        ("B IY S", "B IH TH", [("IH", "IY"), ("TH", "S")]),
        ("F AA G", "F R AA G", [("R", None)]),
        ("B EH", "B EH L", [("L", None)]),
        ("B IH G AH", "B IH G", [(None, "AH")]),
        ("B L IH G", "B IH G", [(None, "L")]),
    ],
)
def test_an_error_is_named_and_stays_on_its_own_phone(said, asked, errors):
    assert noticed(assess(said, asked)) == errors


@pytest.mark.parametrize("added", ["AH", "IY", "OY"])
def test_a_sound_added_between_words_belongs_to_the_first(added):
    first, second = assess(f"B IH G {added} F R AA G", "B IH G | F R AA G").words
    assert (first.phones[-1].expected, first.phones[-1].heard) == (None, added)
    assert second.verdict == Verdict.CORRECT


def test_a_long_substitute_is_not_split_into_an_added_and_a_dropped_sound(monkeypatch):
    monkeypatch.setattr(toy, "FRAMES_A_PHONE", 24)
    assert noticed(assess("W ER D S EY", "W ER D | P EY")) == [("P", "S")]


def test_a_consonant_added_before_a_vowel_opens_that_word():
    first, second = assess("M AY HH AA R M", "M AY | AA R M").words
    assert first.verdict == Verdict.CORRECT
    assert (second.phones[0].expected, second.phones[0].heard) == (None, "HH")


@pytest.mark.parametrize("said", ["R IY D", "R EH D"])
def test_either_reading_of_a_word_passes(said):
    result = assess(said, LANGUAGE.read_prompt("read"))
    assert noticed(result) == []
    assert [phone.expected for phone in result.words[0].phones] == said.split()


@pytest.mark.parametrize("said", ["B EH D", "B EH T", "B EH"])
def test_what_a_sound_allows_is_correct(said):
    prompt = toy.prompt("B EH T")
    form = (*sounds("B EH"), Sound("T", also=frozenset({"D"}), optional=True))
    prompt = replace(prompt, words=(replace(prompt.words[0], pronunciations=(form,)),))
    assert noticed(assess(said, prompt)) == []


@pytest.mark.parametrize("skipped", range(3))
def test_a_skipped_word_spoils_no_other(skipped):
    said = " ".join(w for i, w in enumerate(THREE_WORDS.split("|")) if i != skipped)
    result = assess(said, THREE_WORDS)
    wanted = [Verdict.SKIPPED if i == skipped else Verdict.CORRECT for i in range(3)]
    assert [word.verdict for word in result.words] == wanted
    assert result.score < assess(THREE_WORDS.replace("|", ""), THREE_WORDS).score


@pytest.mark.parametrize(
    ("said", "extra"),
    [
        ("B IH G F R AA G _ F R AA G JH AH M P", (0.36, 0.72)),
        ("B IH G F R AA G _ B IH G F R AA G JH AH M P", (0.09, 0.72)),
        ("B IH G _ SH UW Z OY _ F R AA G JH AH M P", (0.45, 0.81)),
    ],
    ids=["repeated word", "restart", "another word"],
)
def test_extra_speech_is_set_aside(said, extra):
    result = assess(said, THREE_WORDS)
    assert (noticed(result), result.extra_speech) == ([], (ExtraSpeech(*extra),))


def test_silence_or_another_text_gets_no_score():
    assert assess("_", "B IH G").status == Status.DIFFERENT_TEXT
    assert assess("B IH G", "B IH G", other_text=True).status == Status.DIFFERENT_TEXT


@pytest.mark.parametrize(
    ("word", "rival", "right", "said", "error"),
    [
        ("thin", "sin", "TH IH N", "S IH N", ("TH", "S")),
        ("beat", "bee", "B IY T", "B IY", ("T", None)),
        ("bee", "beat", "B IY", "B IY T", (None, "T")),
    ],
)
def test_a_drills_rival_is_wrong_even_if_listeners_let_it_pass(word, rival, right, said, error):
    drill = LANGUAGE.read_prompt(word, contrast=rival)
    result = assess(said, drill)
    assert (result.words[0].verdict, noticed(result)) == (Verdict.WRONG, [error])
    assert assess(right, drill).words[0].verdict == Verdict.CORRECT


def test_a_drill_lets_a_slight_doubt_about_another_sound_pass():
    tuning = toy.tuning()
    wary = tuning.thresholds.model_copy(update={"other_sound": 0})
    decoder = Decoder(toy.models(), tuning.model_copy(update={"thresholds": wary}))
    plain, drill = (LANGUAGE.read_prompt("ship", contrast=rival) for rival in (None, "sheep"))
    assert noticed(decoder.assess(toy.speech("SH IH P"), plain))
    assert noticed(decoder.assess(toy.speech("SH IH P"), drill)) == []
    assert noticed(decoder.assess(toy.speech("S IH P"), drill)) == [("SH", "S")]


def test_a_guessed_word_is_never_wrong():
    known = toy.prompt("TH IH N")
    guessed = replace(known, words=(replace(known.words[0], guessed=True),))
    assert assess("S IH N", known, listener_minds=True).words[0].verdict == Verdict.WRONG
    assert assess("S IH N", guessed, listener_minds=True).words[0].verdict == Verdict.UNSURE


@pytest.mark.parametrize("seed", range(12))
def test_any_speech_gives_one_entry_for_each_expected_phone(seed):
    rng = np.random.default_rng(seed)
    said = [
        rng.choice(
            [phone, "", "_", f"{phone} {rng.choice(SYMBOLS[:-1])}"], p=[0.6, 0.15, 0.1, 0.15]
        )
        for phone in THREE_WORDS.replace("|", "").split()
    ]
    result = assess(" ".join(said), THREE_WORDS, listener_minds=seed % 2)
    listed = (" ".join(p.expected for p in word.phones if p.expected) for word in result.words)
    assert " | ".join(listed) == THREE_WORDS


@pytest.mark.parametrize("skipped", [0, 8, 30], ids="{} words skipped".format)
def test_the_beam_changes_nothing_in_a_long_passage(skipped, monkeypatch):
    rng = np.random.default_rng(0)
    words = [" ".join(rng.choice(SYMBOLS[:-1], 4, replace=False)) for _ in range(70)]
    said, asked = " ".join(words[:10] + words[10 + skipped :]), " | ".join(words)
    pruned = assess(said, asked)
    monkeypatch.setattr(network, "_BEAM", np.inf)
    wanted = ["correct"] * 10 + ["skipped"] * skipped + ["correct"] * (60 - skipped)
    assert [word.verdict for word in assess(said, asked).words] == wanted
    assert [word.verdict for word in pruned.words] == wanted


def test_a_patterns_prior_and_model_apply_only_in_its_context():
    pattern, s = ErrorPattern("Z", "S", "", "#", 0.4, unit=PHONES + 1), SYMBOLS.index("S")
    word = BranchTable(LANGUAGE, [pattern], adapted=True, priors=True).of(sounds("Z UW Z"))
    first, _, last = word.sounds
    assert (last.log_priors[s], last.units[s]) == (pytest.approx(np.log(0.4)), PHONES + 1)
    assert (s in last.listed, s in first.listed, first.units[s]) == (True, False, s)
    assert word.pattern_phones == {PHONES + 1: s}
    plain = BranchTable(LANGUAGE, [pattern], adapted=False, priors=False).of(sounds("Z UW Z"))
    assert (plain.sounds[2].log_priors[s], plain.sounds[2].units[s]) == (first.log_priors[s], s)


FORMS = st.lists(st.sampled_from("PTKS"), min_size=1, max_size=6)


@given(FORMS, FORMS)
def test_differences_turn_one_pronunciation_into_the_other(ours, theirs):
    before, kept = [""] * (len(ours) + 1), [*ours, ""]
    for place, inserted, phone in differences(tuple(map(Sound, ours)), tuple(map(Sound, theirs))):
        if inserted:
            before[place] += phone
        else:
            kept[place] = phone or ""
    assert "".join(map(str.__add__, before, kept)) == "".join(theirs)


@pytest.mark.parametrize(
    ("scheme", "first", "second"),
    [
        ("a", [0.3, 0.5, 0.2, 0.2], [1, 1, 1, 1]),
        ("b", [0.4, 0.6, 0.4, 0.4], [1, 1, 1, 1]),
        ("c", [0.4, 0.6, 0.4, 0.4], [0.9, 1, 0.1, 0.1]),
    ],
    ids=["equation 2", "equation 3", "equation 5"],
)
def test_the_schemes_follow_wang_and_lee(scheme, first, second):
    machines = [
        Svm(np.zeros((0, 2)), 1.0, np.zeros((0, len(chances))), np.log(chances))
        for chances in ([0.5, 0.3, 0.2], [0.6, 0.4], [0.9, 0.1])
    ]
    terms = frame_terms(PhoneSvms(np.array([1, 0, 2, 2]), *machines), np.zeros((1, 2)), scheme)
    np.testing.assert_allclose(np.exp(terms[:, 0]), [first, second], rtol=1e-5)


def test_each_phones_own_weights_add_its_svms_to_the_generative_score():
    gatherer = EvidenceGatherer(toy.models(), Recipe(scheme="c"))
    evidence = gatherer.gather(toy.speech("TH IH N"), toy.prompt("TH IH N"))
    plain, vowel = toy.tuning().weights, SYMBOLS.index("IH")
    svms = [(2, 3) if phone == vowel else (0, 0) for phone in range(PHONES)]
    added = branch_scores(evidence, plain.model_copy(update={"svms": svms}))
    added -= branch_scores(evidence, plain)
    terms = frame_terms(toy.models().acoustics.svms[vowel], np.zeros((1, 4), "f4"), "c")[:, 0]
    np.testing.assert_allclose(added, np.outer([0, 1, 0], [2, 3] @ terms), atol=1e-5)


def test_a_short_word_with_no_frames_is_skipped():
    prompt = toy.prompt("B IH G | AH N | JH AH M P")
    result = assess("B IH G _ JH AH M P", prompt, listener_minds=True)
    assert [word.verdict == Verdict.SKIPPED for word in result.words] == [False, True, False]
