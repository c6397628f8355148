import csv
from uuid import uuid4

import pypdfium2
import pytest
from praatio.textgrid import openTextgrid

from capt_gui.classroom.records import Purpose
from capt_gui.phonetics.prompt import Accent
from capt_gui.workflows.reports.exports import write_gradebook, write_textgrids
from capt_gui.workflows.reports.learner import learner_report
from capt_gui.workflows.reports.school_class import class_report
from tests.classroom.takes import assessed, save
from tests.workflows.school import small_school


@pytest.fixture
def school(store):
    return small_school(store)


def text_of(path):
    pages = pypdfium2.PdfDocument(path.read_bytes())
    return " ".join(" ".join(page.get_textpage().get_text_range() for page in pages).split())


def test_a_learners_report_compares_check_ups_of_one_set(store, school, tmp_path):
    path = tmp_path / "report.pdf"
    for sounds in ("TH/S IH NG K", "TH IH NG K"):
        run = Purpose(check_up_id=uuid4())
        later = [save(store, school.zoe.id, sounds, purpose=run) for _ in range(6)]
    assert not learner_report(store, school.zoe.id, path)
    text = text_of(path)
    for part in ("Zoë", "/θ/ 6 of 6 0 of 6", "6 of 24 0 of 24", "B+", "Stress, intonation"):
        assert part in text
    assert "Omar" not in text
    for attempt in later:
        store.attempts.rescore(attempt.id, assessed(), "another set")
    learner_report(store, school.zoe.id, path)
    assert "Different model sets" in text_of(path)
    assert "of 24" not in text_of(path)


def test_names_stay_text_and_none_is_lost(store, school, tmp_path):
    markup, scripts = "#read(x) *<b>$", "美김さلप्\U00030000"
    for name in (markup, "Nguyễn\0\u202e", "Omar", *scripts):
        store.classes.join(school.group.id, store.learners.add(name).id)
    for _ in range(6):
        save(store, school.zoe.id)
    missing = class_report(store, school.group.id, tmp_path / "report.pdf")
    text = text_of(tmp_path / "report.pdf")
    assert markup in text and "Nguyễn" in text and f"Omar ({str(school.omar.id)[:8]})" in text
    for character in scripts:
        assert (f"[U+{ord(character):04X}]" if character in missing else character) in text
    assert "sounds like /s/ 1 of 12 Zoë" in text
    assert ("no font" in text) == bool(missing)


def test_reports_with_nothing_to_say(store, tmp_path):
    class_report(store, store.classes.add("Empty").id, tmp_path / "class.pdf")
    learner_report(store, store.learners.add("New").id, tmp_path / "learner.pdf")
    assert "No learner has a pattern" in text_of(tmp_path / "class.pdf")
    assert "No check-up yet" in text_of(tmp_path / "learner.pdf")


def test_a_gradebook(store, school, tmp_path):
    store.learners.update(school.omar.id, name="=1+1")
    store.learners.add("In no class")
    write_gradebook(store, school.group.id, tmp_path / "marks.csv")
    omar, zoe = csv.DictReader((tmp_path / "marks.csv").read_text("utf-8-sig").splitlines())
    assert not omar["name"].startswith("=")
    assert (zoe["Week 1: said of 3"], zoe["Week 1: mark"], zoe["recordings"]) == ("1", "B+", "2")


def test_a_textgrid(store, tmp_path):
    short = save(store, sounds="TH/S", text='a "b"/c')
    store.overrulings.set(short.id, 0, 0, ["TH", "AH"])
    dropped = save(store, sounds="K/-")
    paths = write_textgrids(store, [short.id, dropped.id], tmp_path)
    first, second = (openTextgrid(str(path), includeEmptyIntervals=False) for path in paths)
    assert [tuple(each) for each in first.getTier("words").entries] == [(0, 0.1, 'a "b"/c')]
    assert [first.getTier(n).entries[0].label for n in ("expected", "heard")] == ["TH +", "TH AH"]
    assert [point.label for point in second.getTier("dropped").entries] == ["K (wrong)"]
    assert paths[0].with_suffix(".flac").read_bytes() == short.recording.read_bytes()


def test_a_reports_hints_are_in_the_learners_accent(store, tmp_path):
    learner = store.learners.add("Ana", accent=Accent.BRITISH)
    for _ in range(6):
        save(store, learner.id, "G OW/-", "go")
    learner_report(store, learner.id, tmp_path / "report.pdf")
    text = text_of(tmp_path / "report.pdf")
    assert text.count("/əʊ/") >= 2 and "oʊ" not in text
