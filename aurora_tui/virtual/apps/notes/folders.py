"""The pages that the drawer leads to: archive, trash, and the private notes behind a PIN."""

from functools import partial

from aurora_tui.virtual.apps import accounts
from aurora_tui.virtual.apps.notes.cards import cards, count
from aurora_tui.virtual.apps.notes.data import Data, Note
from aurora_tui.virtual.apps.notes.editor import Edit
from aurora_tui.virtual.kit import ui


class Archive(ui.Page[Data]):
    """The list of archived notes."""

    def view(self) -> ui.View:
        notes = self.data.within("archive")
        return ui.scaffold(
            ui.top_bar("Archive", back=self.on_back),
            count(len(notes)),
            cards(notes, self.data, self.open_note, self._menu)
            if notes
            else ui.empty_state("archive", "Your archived notes appear here"),
        )

    @ui.handler
    def open_note(self, note: Note) -> None:
        self.system.open(Edit(note))

    @ui.handler
    def unarchive(self, note: Note) -> None:
        self.data.move(note, "notes")

    def _menu(self, note: Note) -> ui.Menu:
        return ui.Menu({"Unarchive": partial(self.unarchive, note)})


class Trash(ui.Page[Data]):
    """The list of deleted notes, which can be restored or deleted for good."""

    def view(self) -> ui.View:
        notes = self.data.within("trash")
        question = ui.Alert(
            "Empty trash?", "Its notes will be gone for good.", {"Cancel": None, "Empty": self.empty}
        )
        empty = ui.button("Empty trash", question, "text", id="action_empty") if notes else None
        return ui.scaffold(
            ui.top_bar("Trash", empty, back=self.on_back),
            count(len(notes)),
            cards(notes, self.data, self.ask) if notes else ui.empty_state("delete", "No notes in the trash"),
        )

    @ui.handler
    def ask(self, note: Note) -> None:
        choices = {"Delete forever": partial(self.destroy, note), "Restore": partial(self.restore, note)}
        self.system.show(ui.Alert("This note is in the trash", "Restore it to read or edit it.", choices))

    @ui.handler
    def restore(self, note: Note) -> None:
        self.data.move(note, "notes")

    @ui.handler
    def destroy(self, note: Note) -> None:
        self.data.notes.remove(note)

    @ui.handler
    def empty(self) -> None:
        self.data.notes = [note for note in self.data.notes if note.folder != "trash"]


class Unlock(ui.Page[Data]):
    """The keypad that asks for the PIN before the private notes."""

    entered = ""
    wrong = False

    def view(self) -> ui.View:
        marks = [
            ui.Icon("circle" if place < len(self.entered) else "radio_button_unchecked", 18, color="primary")
            for place in range(len(accounts.PIN))
        ]
        parts = [
            ui.badge("lock", 56),
            ui.Text("Enter your PIN", 22, id="prompt"),
            ui.Row(marks, gap=16, justify=ui.CENTRE, id="pin_dots"),
            ui.Text("Wrong PIN. Try again." if self.wrong else "", color="error", id="pin_error"),
            ui.keypad(self.press, self.erase, "Backspace"),
        ]
        return ui.scaffold(ui.top_bar("", back=self.on_back), ui.body(parts, gap=16, align=ui.CENTRE))

    @ui.handler
    def press(self, digit: str) -> None:
        self.entered, self.wrong = self.entered + digit, False
        if self.entered == accounts.PIN:
            self.on_unlocked()
        elif len(self.entered) == len(accounts.PIN):
            self.entered, self.wrong = "", True

    @ui.handler
    def erase(self) -> None:
        self.entered = self.entered[:-1]

    @ui.handler
    def on_unlocked(self) -> None:
        self.data.session.unlocked = True
        self.replace(Private())


class Private(ui.Page[Data]):
    """The list of private notes."""

    def view(self) -> ui.View:
        notes = self.data.within("private")
        return ui.scaffold(
            ui.top_bar(
                "Private", ui.icon_button("lock", "Lock", self.lock, id="action_lock"), back=self.on_back
            ),
            count(len(notes)),
            cards(notes, self.data, self.open_note) if notes else ui.empty_state("lock", "No private notes"),
        )

    @ui.handler
    def open_note(self, note: Note) -> None:
        self.system.open(Edit(note))

    @ui.handler
    def lock(self) -> None:
        self.data.session.unlocked = False
        self.system.finish()
