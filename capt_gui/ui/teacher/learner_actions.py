"""Adding, changing, merging and deleting a learner."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject

from capt_gui.classroom.deletions import Remains
from capt_gui.classroom.exchange.identities import merge_learners, other_ids, unlink_ids
from capt_gui.classroom.names import tidy_name
from capt_gui.phonetics.prompt import Accent
from capt_gui.ui.names import Names
from capt_gui.ui.teacher.dialogs import name_field
from capt_gui.ui.widgets.basics import DropDown, short_date
from capt_gui.ui.widgets.fitting import shortened
from capt_gui.ui.widgets.form import Form
from capt_gui.ui.widgets.layout import labelled
from capt_gui.ui.widgets.menu_button import MenuItem
from capt_gui.ui.widgets.notices import confirm
from capt_gui.ui.widgets.picker import Picker, pick_one
from capt_gui.workflows.desk.classes import RollEntry, save_learner, school_names

if TYPE_CHECKING:
    from capt_gui.ui.teacher.desk import DeskPage


class LearnerActions(QObject):
    def __init__(self, desk: "DeskPage") -> None:
        super().__init__(desk)
        self._desk, self._store, self._names = desk, desk.context.store, Names(self)

    def menu(self, entry: RollEntry) -> list[MenuItem]:
        learner, out = entry.learner, self._desk.outgoing
        attempt_ids = partial(self._store.attempts.ids, learner.id)
        unlink = (self.tr("Forget their other computers…"), partial(self._unlink, entry))
        return [
            (self.tr("Name, language and classes…"), partial(self.edit, entry)),
            None,
            (self.tr("Report (PDF)…"), partial(out.learner_report, learner)),
            (self.tr("Return their marks…"), partial(out.return_marks, [learner.id])),
            (self.tr("Recordings and Praat TextGrids…"), partial(out.textgrids, attempt_ids)),
            (self.tr("Export everything…"), partial(out.export_learner, learner)),
            None,
            *([unlink] if other_ids(self._store, learner.id) else []),
            (self.tr("Merge into another learner…"), partial(self._merge, entry)),
            (self.tr("Delete…"), partial(self._delete, entry)),
        ]

    def edit(self, entry: RollEntry | None = None) -> None:
        """Without an entry, adds someone to the class that is shown."""
        desk, learner = self._desk, entry.learner if entry else None
        name, languages = name_field(learner.name if learner else ""), self._names.first_languages()
        own = learner.first_language if learner else None
        if own not in (value for _, value in languages):
            languages.append((str(own).title(), own))
        language, accent = DropDown("", languages), DropDown("", self._names.accents())
        language.choose(own)
        accent.choose(learner.accent.value if learner else None)
        joined = [each.id for each in entry.classes] if entry else [desk.class_id]
        classes = Picker(self.tr("Classes"), {each.id: each.name for each in desk.classes}, joined)
        form = Form(
            desk,
            self.tr("Change the learner") if learner else self.tr("New learner"),
            self.tr("Save") if learner else self.tr("Add"),
            lambda: tidy_name(name.text(), "learner"),
            labelled(self.tr("Name"), name),
            labelled(self.tr("First language"), language),
            labelled(self.tr("The accent that counts as right"), accent),
            labelled(self.tr("Classes"), classes) if desk.classes else classes,
        )
        classes.setVisible(bool(desk.classes))
        if form.ask():
            save = partial(save_learner, self._store, learner.id if learner else None)
            choices = {"first_language": language.currentData(), "name": name.text()}
            desk.change(
                partial(save, classes.ticked(), accent=Accent(accent.currentData()), **choices)
            )

    def _merge(self, entry: RollEntry) -> None:
        names, name = school_names(self._store), shortened(entry.name)
        del names[entry.learner.id]
        note = self.tr(
            "For one person who is here twice. All the work of {0} goes to the learner that you "
            "choose, whose name is kept. This can't be undone."
        )
        headline = self.tr("Merge {0} into whom?").format(name)
        if kept := pick_one(self._desk, headline, note.format(name), self.tr("Merge"), names):
            self._desk.show_tab("learners")
            news = self.tr("✓ Merged into {0}.").format(shortened(names[kept]))
            self._desk.change(
                partial(merge_learners, self._store, kept, entry.learner.id),
                lambda _: self._desk.banner.show_message(news),
            )

    def _unlink(self, entry: RollEntry) -> None:
        effect = self.tr(
            "The next file from another computer will ask again whose it is. Recordings that "
            "came already stay here; move any that are someone else's."
        )
        if confirm(self._desk, self.tr("Forget their other computers?"), effect, self.tr("Forget")):
            self._desk.change(partial(unlink_ids, self._store, entry.learner.id))

    def _delete(self, entry: RollEntry) -> None:
        question = self.tr("Delete {0} for good?").format(shortened(entry.name))
        effect = self.tr(
            "Their recordings ({0}), results and marks are deleted. This can't be undone.\n\n"
            "Backups made before now keep their name and results, but no sound, until they "
            "expire. Files that you exported or sent are not touched."
        )
        if confirm(self._desk, question, effect.format(entry.takes), self.tr("Delete")):
            self._desk.show_tab("learners")
            delete = partial(self._store.deletions.delete_learner, entry.learner.id)
            self._desk.change(delete, self._deleted)

    def _deleted(self, remains: Remains) -> None:
        news = self.tr("✓ Deleted. No backup holds them.")
        if remains.until:
            day = f"{short_date(remains.until)} {remains.until.year}"
            news = self.tr(
                "✓ Deleted. Backups that still hold their name and results, but no sound: {0}. "
                "The last one goes after {1}, or later if the program is seldom used."
            ).format(len(remains.backups), day)
        if remains.damaged:
            news += " " + self.tr(
                "A damaged store in the data folder may still hold them, until you delete it: {0}"
            ).format(", ".join(path.name for path in remains.damaged))
        self._desk.banner.show_message(news)
