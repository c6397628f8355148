from itertools import product

from capt_gui.phonetics.letter_rule_learning import learn
from capt_gui.phonetics.letter_rules import LetterRules


def test_a_rule_of_context_is_learnt_and_survives_saving(tmp_path):
    """In this made-up language c is S before i and K elsewhere, and a last e is silent."""
    sounds = {"a": "AA1", "i": "IY1", "t": "T", "m": "M", "p": "P", "n": "N"}
    entries = {}
    for first, vowel, last in product("ctmp", "ai", "tmpn"):
        onset = sounds.get(first, "S" if vowel == "i" else "K")
        for ending in ("", "e"):
            entries[first + vowel + last + ending] = (onset, sounds[vowel], sounds[last])
    held_out = {word: entries.pop(word) for word in ("cin", "cine", "cam", "came")}
    learn(entries).save(tmp_path / "rules.tsv")
    rules = LetterRules.load(tmp_path / "rules.tsv")
    assert {word: rules.pronounce(word) for word in held_out} == held_out
