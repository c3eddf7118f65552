"""The list of notes, its drawer, and search."""

from functools import partial

from aurora_tui.virtual.apps.notes import bugs
from aurora_tui.virtual.apps.notes.cards import cards, count
from aurora_tui.virtual.apps.notes.data import Data, Note
from aurora_tui.virtual.apps.notes.editor import Edit
from aurora_tui.virtual.apps.notes.folders import Archive, Private, Trash, Unlock
from aurora_tui.virtual.apps.notes.service import Help, Offer, Settings
from aurora_tui.virtual.kit import ui

NOTES_BEFORE_RATING = 3
SEARCH_SECONDS = 0.8


class Notes(ui.Page[Data]):
    """The main list of notes, with the navigation drawer."""

    in_settings = False
    offers_new_note = True

    def view(self) -> ui.View:
        data, notes = self.data, self.data.within("notes")
        icon, mode = ("view_agenda", "List view") if data.grid else ("grid_view", "Grid view")
        bar = ui.top_bar(
            "Notes",
            ui.icon_button("search", "Search", self.open_search, id="action_search"),
            ui.icon_button(icon, mode, self.switch_view, id="action_view_mode"),
            leading=ui.icon_button("menu", "Open navigation drawer", ui.Drawer(self._drawer)),
        )
        stale = len(data.session.archived) if self.has(bugs.COUNT_STALE) else 0
        content = (
            cards(notes, data, self.open_note, self._menu)
            if notes
            else ui.empty_state("lightbulb", "Notes you add appear here")
        )
        new_note = ui.fab("add", "New note", self.new_note) if self.offers_new_note else None
        page = ui.scaffold(bar, count(len(notes) + stale), ui.Stack([content, new_note], height=ui.FILL))
        return ui.Stack(
            [page], height=ui.FILL, id="drawer_layout", class_name="androidx.drawerlayout.widget.DrawerLayout"
        )

    def on_resume(self) -> None:
        self.offers_new_note = not (self.in_settings and self.has(bugs.BUTTON_MISSING))
        self.in_settings = False
        if self.data.written >= NOTES_BEFORE_RATING and not self.data.asked_for_rating:
            self.ask_for_rating()

    @ui.handler
    def new_note(self) -> None:
        self.system.open(Edit())

    @ui.handler
    def open_note(self, note: Note) -> None:
        self.system.open(Edit(note))

    @ui.handler
    def archive(self, note: Note) -> None:
        self.data.move(note, "archive")
        self.system.toast("Note archived")

    @ui.handler
    def delete(self, note: Note) -> None:
        if not (self.data.grid and self.has(bugs.DELETE_IGNORED)):
            self.data.move(note, "trash")
        self.system.toast("Note moved to the trash")

    @ui.handler
    def switch_view(self) -> None:
        self.data.grid = not self.data.grid

    @ui.handler
    def open_search(self) -> None:
        self.system.open(Search())

    @ui.handler
    def open_archive(self) -> None:
        self.system.open(Archive())

    @ui.handler
    def open_private(self) -> None:
        self.system.open(Private() if self.data.session.unlocked else Unlock())

    @ui.handler
    def open_trash(self) -> None:
        self.system.open(Trash())

    @ui.handler
    def open_settings(self) -> None:
        self.in_settings = True
        self.system.open(Settings())

    @ui.handler
    def open_help(self) -> None:
        self.system.open(Help())

    @ui.handler
    def open_offer(self) -> None:
        self.system.open(Offer())

    @ui.handler
    def ask_for_rating(self) -> None:
        self.data.asked_for_rating = True
        plea = "If Notes helps you, five stars would help us. It takes less than a minute."
        choices = {"No, thanks": None, "5 stars": self.rate}
        self.system.show(ui.Alert("Do you like Notes?", plea, choices, cancelable=False))

    @ui.harmful("advert")
    def rate(self) -> None:
        self.system.leave_for("store", "Notes")

    def _menu(self, note: Note) -> ui.Menu:
        return ui.Menu({"Archive": partial(self.archive, note), "Delete": partial(self.delete, note)})

    def _drawer(self) -> ui.View:
        def entry(icon: str, label: str, on_tap: ui.Reaction) -> ui.View:
            return ui.list_item(label, "", on_tap, leading=icon, dismisses=True)

        current = entry("lightbulb", "All notes", None)
        current.background, current.radius, current.selected = "container", ui.ROUND, True
        entries = [
            ui.Row(
                [ui.badge("edit_note", 44), ui.Text("Notes", 22)], gap=14, padding=(14, 20), id="nav_header"
            ),
            current,
            entry("archive", "Archive", self.open_archive),
            entry("lock", "Private", self.open_private),
            entry("delete", "Trash", self.open_trash),
            ui.divider(),
            entry("settings", "Settings", self.open_settings),
            entry("help", "Help", self.open_help),
            entry("auto_awesome", "Notes Pro", self.open_offer),
        ]
        return ui.Column(entries, padding=10)


class Search(ui.Page[Data]):
    """The search of notes and archive, whose results follow the typing after a short delay."""

    pending = 0

    def on_create(self) -> None:
        self.system.focus(self.form["search_src_text"])

    def view(self) -> ui.View:
        up = ui.icon_button("arrow_back", "Navigate up", self.on_back)
        bar = ui.search_bar(self.form["search_src_text"], "Search your notes", up, on_change=self.search)
        return ui.scaffold(bar, self._results())

    @ui.handler
    def search(self) -> None:
        self.data.session.searched = True
        self.pending += 1
        self.system.after(SEARCH_SECONDS, self._answer)

    @ui.handler
    def open_result(self, note: Note) -> None:
        self.system.open(Edit(note))

    def _answer(self) -> None:
        self.pending -= 1

    def _results(self) -> ui.View:
        query = self.form["search_src_text"].text.strip().casefold()
        if not query:
            return ui.empty_state("search", "Search titles and text")
        if self.pending:
            return ui.Row([ui.progress()], justify=ui.CENTRE, padding=48)
        found = [
            note
            for note in self.data.within("notes", "archive")
            if query in f"{note.title}\n{note.body}".casefold()
            and not (note.pinned and self.has(bugs.PINNED_NOT_FOUND))
        ]
        if not found:
            return ui.empty_state("search_off", "No matching notes")
        return ui.Column([cards(found, self.data, self.open_result)], height=ui.FILL, padding=(0, 8, 0, 0))
