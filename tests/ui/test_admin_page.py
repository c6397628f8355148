import sys
import threading

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QLabel

from capt_gui.classroom.database import FILE_NAME
from capt_gui.classroom.store import Store
from capt_gui.modelset import library
from capt_gui.modelset.manifest import Adaptation
from capt_gui.ui import store_problem
from capt_gui.ui.widgets import file_dialogs
from capt_gui.workflows.adaptation.edit_patterns import list_patterns
from capt_gui.workflows.discovery.stored_attempts import labelled_class
from capt_gui.workflows.model_sets.choice import set_for_learner, use_set
from tests.modelset import sets
from tests.ui.driving import answer_dialog, choose, click, find_button, until, words_on
from tests.workflows.adaptation import school as adaptable
from tests.workflows.model_sets import school


@pytest.fixture
def ears():
    return school.Ears()


@pytest.fixture
def open_admin(open_window, ears, monkeypatch, tmp_path):
    # A small set stands in for the shipped ones, which are slow to read.
    monkeypatch.setattr(library, "MODELS", tmp_path / "shipped")
    sets.as_folder(sets.small(name="english"), tmp_path / "shipped" / "english")
    return lambda: open_window("admin", open_assessor=ears).page


def says(qtbot, widget, text):
    until(qtbot, lambda: text in words_on(widget))


def drop(page, path):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(str(path))])
    keys = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier
    page.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, *keys))


def fill_dialog(fill):
    def act():
        dialog = QApplication.activeModalWidget()
        try:
            fill(dialog)
            dialog.action_button.click()
        finally:
            if dialog.isVisible():
                dialog.reject()

    QTimer.singleShot(0, act)


def test_a_dropped_set_is_shown_as_text_then_installed_used_and_undone(qtbot, open_admin, tmp_path):
    page = open_admin()
    drop(page, sets.as_zip(sets.small(name="new", licence="<b>Free</b>"), tmp_path / "new.zip"))
    says(qtbot, page, "Install new?")
    says(qtbot, page, "<b>Free</b>, in place of")
    assert {each.textFormat() for each in page.findChildren(QLabel)} == {Qt.TextFormat.PlainText}
    assert "new" not in library.installed_sets()
    click(qtbot, page, "Install")
    until(qtbot, lambda: page.sets.header.title.text() == "new")
    assert library.active_name() == "english"
    answer_dialog("Use this set")
    click(qtbot, page, "Use it…")
    says(qtbot, page, "everyone is now new")
    assert library.active_name() == "new"
    click(qtbot, page, "Undo")
    until(qtbot, lambda: library.active_name() == "english")


def test_a_wrong_file_is_refused_with_its_cause(qtbot, open_admin, tmp_path):
    page = open_admin()
    (tmp_path / "notes.zip").write_text("not a zip")
    drop(page, tmp_path / "notes.zip")
    says(qtbot, page, "Can't import")
    assert page.view is page.sets


def test_a_set_is_exported_and_a_damaged_one_removed(qtbot, open_admin, tmp_path, monkeypatch):
    school.install("broken")
    (library.installed_folder("broken") / "hmms.npz").write_bytes(b"")
    monkeypatch.setattr(file_dialogs, "ask_target", lambda *_: tmp_path / "out.zip")
    page = open_admin()
    assert "Remove…" not in dict(filter(None, page.sets.menu()))
    page.sets.export()
    says(qtbot, page, "Exported")
    assert (tmp_path / "out.zip").exists()
    page.show_set("broken")
    says(qtbot, page, "is damaged")
    assert not find_button(page, "Use…").isEnabled()
    answer_dialog("Remove")
    page.sets.remove()
    until(qtbot, lambda: len(page.sets.list.rows) == 1)


def test_a_class_gets_a_set_is_rescored_and_rolled_back(qtbot, open_admin, store, mei, ears):
    school.install("other", language="Welsh")
    store.classes.join(store.classes.add("Oak").id, mei.id)
    saved, warned = school.attempt(store, mei), []
    page = open_admin()
    page.show_view(page.uses)
    page.uses.table.selectRow(1)
    fill_dialog(lambda dialog: (choose(dialog.set_box, "other"), warned.append(words_on(dialog))))
    click(qtbot, page, "Choose a set…")
    says(qtbot, page, "Oak now uses other")
    assert "This set is for Welsh" in warned[0]
    click(qtbot, page, "Re-score all")
    says(qtbot, page, "re-scored: 1")
    assert store.attempts.get(saved.id).model_set == ears["other"].identity
    click(qtbot, page, "Go back to no set of their own")
    until(qtbot, lambda: set_for_learner(store, mei.id) == "english")


def test_rescoring_goes_on_behind_other_pages_and_stops_with_the_window(
    qtbot, open_admin, store, mei, ears
):
    for _ in range(12):
        school.attempt(store, mei)
    page, ear, turns = open_admin(), ears["english"], threading.Semaphore(0)
    assess = ear.assess
    ear.assess = lambda *task, **options: turns.acquire(timeout=30) and assess(*task, **options)
    click(qtbot, page, "Re-score all")
    page.context.go("settings")
    turns.release(2)
    until(qtbot, lambda: store.attempts.count(model_set=ear.identity) == 2)
    page.context.closing.connect(lambda: turns.release(12))
    page.context.close()
    assert (store.attempts.count(model_set=ear.identity), store.attempts.count()) == (3, 12)


def test_patterns_are_edited_and_saved_as_a_new_set(qtbot, open_admin):
    def add(dialog):
        dialog.sound.choose("TH")
        dialog.heard.choose("S")
        dialog.action_button.click()
        refusals.append(dialog.problem.text())
        choose(dialog.heard, ":")
        choose(dialog.lender, "welsh")
        dialog.lent.choose("SH")
        dialog.right.choose("#")
        dialog.hint.setText("<i>Softly</i>")

    adaptable.install(adaptable.base_set())
    adaptable.install(adaptable.base_set("welsh", seed=2, SH="ɬ"))
    page, refusals, before = open_admin(), [], list_patterns("base")
    page.patterns.open("base")
    says(qtbot, page, "Error patterns of base")
    fill_dialog(lambda dialog: dialog.chance.setText("40"))
    click(qtbot, page, "Edit…")
    fill_dialog(add)
    click(qtbot, page, "Add…")
    assert "has this pattern already" in refusals[0]
    page.patterns.search.setText("g")
    click(qtbot, page, "Remove")
    answer_dialog("Cancel")
    assert not page.may_close()
    fill_dialog(lambda dialog: dialog.name.setText("ours"))
    click(qtbot, page, "Save as a new set…")
    says(qtbot, page, "1 added, 1 changed, 1 removed")
    added, changed, kept = list_patterns("ours").rows
    assert [added[k] for k in ("start_from", "context", "hint")] == [
        "welsh:SH",
        "_ #",
        "<i>Softly</i>",
    ]
    assert (changed["prior"], changed["hindi"], kept) == (0.4, "", before.rows[2])
    assert list_patterns("base") == before


def test_a_spreadsheet_makes_a_new_set(qtbot, open_admin, tmp_path, monkeypatch):
    adaptable.install(adaptable.base_set())
    (tmp_path / "ours.csv").write_text("sound,heard\nV,W\n")
    monkeypatch.setattr(file_dialogs, "ask_file", lambda *_: tmp_path / "ours.csv")
    page = open_admin()
    page.patterns.open("base")
    says(qtbot, page, "Error patterns of base")
    answer_dialog("Save")
    page.patterns.bring_in()
    says(qtbot, page, "Saved base-2: 1 added, 0 changed, 0 removed")


@pytest.mark.parametrize(("missed", "verdict"), [(2, "Better"), (19, "Not clearly"), (30, "Worse")])
def test_only_a_better_adapted_set_is_offered(
    qtbot, open_admin, store, monkeypatch, missed, verdict
):
    def adapt_set(recordings, name, base, progress):
        asked.append((recordings, base))
        return Adaptation(**school.adaptation(missed, worse=missed > 20))

    asked, oak = [], store.classes.add("Oak")
    for each in (store.classes.add("Ash"), oak):
        (labelled := labelled_class(store, each.id)).folder.mkdir(parents=True)
        (labelled.folder / "segments.npz").touch()
    school.install("oaks")
    use_set(store, "oaks", oak)
    monkeypatch.setattr("capt_gui.workflows.adaptation.adapt.adapt_set", adapt_set)
    monkeypatch.setattr(
        "capt_gui.workflows.discovery.labelling.Discovery.open", lambda folder: folder
    )
    monkeypatch.setattr("capt_gui.workflows.adaptation.sources.discovered_recordings", lambda d: d)
    page = open_admin()
    page.context.go("admin", labelled)
    until(qtbot, lambda: not page.loading)
    click(qtbot, page, "Build the set")
    says(qtbot, page, verdict)
    assert asked == [(labelled.folder, "oaks")]
    assert bool(find_button(page, "Use our-school…")) == (verdict == "Better")


def test_a_comparison_says_when_the_labels_are_too_few(qtbot, open_admin, store, mei):
    school.install("other")
    school.attempt(store, mei, said="S")
    page = open_admin()
    page.comparing.open("other")
    click(qtbot, page, "Compare")
    says(qtbot, page, "Too few labels")


def test_a_backup_is_made_restored_and_the_restore_undone(qtbot, open_admin, store, mei):
    page = open_admin()
    page.show_view(page.backups)
    click(qtbot, page, "Back up now")
    until(qtbot, lambda: any(each.reason == "manual" for each in page.backups.table.records))
    school.attempt(store, mei)
    answer_dialog("Restore")
    click(qtbot, page, "Restore…")
    says(qtbot, page, "Restored. Attempts: 0.")
    assert page.context.store.attempts.count() == 0
    click(qtbot, page, "Undo")
    says(qtbot, page, "Restored. Attempts: 1.")


def test_a_store_that_will_not_open_is_restored_from_the_first_dialog(capt_home):
    with Store() as store:
        store.learners.add("Mei")
    (capt_home / FILE_NAME).write_bytes(b"x" * 5000)

    def restore():
        answer_dialog("Restore")
        find_button(QApplication.activeModalWidget(), "Restore a backup…").click()

    QTimer.singleShot(0, restore)
    with store_problem.open_store() as store:
        assert [each.name for each in store.learners.all()] == ["Mei"]


def test_health_puts_faults_first(qtbot, open_admin, store, mei):
    school.attempt(store, mei).recording.unlink()
    page = open_admin()
    page.show_view(page.health)
    says(qtbot, page, "Something needs fixing")
    assert page.health.findings[0].state == "fault"
    says(qtbot, page, "lost their recording")
    says(qtbot, page, "Microphones: ")


def test_health_looks_for_the_libraries_that_would_stall_it_without_loading_them(
    qtbot, open_admin, monkeypatch, tmp_path
):
    page = open_admin()
    (tmp_path / "onnx.py").touch()
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(sys.modules, "onnx", None)  # so that the real one is put back
    monkeypatch.delitem(sys.modules, "onnx")
    monkeypatch.setitem(sys.modules, "hmmlearn", None)
    page.show_view(page.health)
    says(qtbot, page, "hmmlearn")
    assert page.health.findings[0].state == "fault" and "onnx" not in sys.modules
