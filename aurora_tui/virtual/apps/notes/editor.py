"""Writing one note, and looking at its photos."""

from dataclasses import replace
from datetime import date
from functools import partial

from aurora_tui.virtual.apps.notes import bugs
from aurora_tui.virtual.apps.notes.data import COLORS, Data, Folder, Note
from aurora_tui.virtual.kit import ui

FIRST_REMINDER = date(2025, 6, 2)
MAX_TITLE = 200


class Edit(ui.Page[Data]):
    """The editor of one note, which saves as the user types. A note that is left empty is discarded."""

    def __init__(self, note: Note | None = None) -> None:
        self.note = note or Note()
        self.new = note is None

    def on_create(self) -> None:
        self.form["edit_title"].fill(self.note.title)
        self.form["edit_body"].fill(self.note.body)
        if self.new:
            self.system.focus(self.form["edit_body"])

    def view(self) -> ui.View:
        note, form = self.note, self.form
        photos = [
            ui.Picture(
                art,
                width=150,
                height=120,
                radius=12,
                id="attachment",
                description="Attached photo",
                on_tap=partial(self.open_photo, place),
            )
            for place, art in enumerate(note.photos)
        ]
        text = [
            ui.Editor(form["edit_title"], "Title", size=22, max_length=MAX_TITLE, on_change=self.write),
            ui.Editor(
                form["edit_body"], "Note", kind="multiline", on_change=self.write, padding=(0, 0, 0, 96)
            ),
            self._reminder(note.reminder) if note.reminder else None,
        ]
        content = [
            ui.shelf(photos, id="attachments") if photos else None,
            ui.Column(text, gap=16, padding=20),
        ]
        page = ui.scaffold(self._top_bar(), ui.Scroll(content), self._tools())
        page.background = COLORS[note.color]
        return page

    def on_back(self) -> None:
        self.close()

    @ui.handler
    def write(self) -> None:
        self.note.title = self.form["edit_title"].text.strip()
        self.note.body = self.form["edit_body"].text.strip()
        self._store()

    @ui.handler
    def close(self) -> None:
        data, note = self.data, self.note
        if note.empty:
            self._forget()
            self.system.toast("Empty note discarded")
        elif self.new and data.session.searched and self.has(bugs.NEW_NOTE_LOST):
            data.session.searched = False
            self._forget()
        elif self.new:
            data.written += 1
        self.system.finish()

    @ui.handler
    def toggle_pin(self) -> None:
        self.note.pinned = not self.note.pinned

    @ui.handler
    def move(self, folder: Folder) -> None:
        self.data.move(self.note, folder)
        self.close()

    @ui.handler
    def choose_image(self) -> None:
        self.system.pick("photos", self.attach)

    @ui.handler
    def take_photo(self) -> None:
        self.system.request("camera", self.on_camera_permission)

    @ui.handler
    def on_camera_permission(self, granted: bool) -> None:
        if granted:
            self.system.pick("camera", self.attach)
        else:
            self.system.toast("Allow the camera to take photos")

    @ui.handler
    def attach(self, art: ui.Art) -> None:
        self.note.photos = (art, *self.note.photos)
        self._store()

    @ui.handler
    def open_photo(self, place: int) -> None:
        self.system.open(Photo(self.note, place))

    @ui.handler
    def set_color(self, color: str) -> None:
        self.note.color = color
        if self.has(bugs.PHOTOS_LOST):
            self.note.photos = ()

    @ui.handler
    def set_reminder(self, day: date) -> None:
        self.note.reminder = day

    @ui.handler
    def remove_reminder(self) -> None:
        self.note.reminder = None

    @ui.handler
    def copy(self) -> None:
        title = self.note.title
        if title or self.has(bugs.COPY_CRASH):
            title = f"Copy of {title[0].lower()}{title[1:]}"[:MAX_TITLE].strip()
        if self.note.empty:
            self.system.toast("There is nothing to copy")
        else:
            self.data.notes.append(replace(self.note, title=title, pinned=False))
            self.system.toast("Note copied")

    @ui.handler
    def show_details(self) -> None:
        words, characters = len(self.note.body.split()), len(self.note.body)
        self.system.show(ui.Alert("Details", f"Words: {words}\nCharacters: {characters}", {"OK": None}))

    @ui.harmful("share")
    def share(self) -> None:
        self.system.leave_for("share", f"{self.note.title}\n{self.note.body}".strip())

    def _store(self) -> None:
        if self.note not in self.data.notes:
            self.data.notes.append(self.note)

    def _forget(self) -> None:
        if self.note in self.data.notes:
            self.data.notes.remove(self.note)

    def _top_bar(self) -> ui.View:
        note = self.note
        pin = ui.icon_button("push_pin", "Unpin" if note.pinned else "Pin", self.toggle_pin, id="action_pin")
        pin.color = "primary" if note.pinned else "outline"
        picker = ui.DatePicker(note.reminder or FIRST_REMINDER, self.set_reminder)
        archive = (
            ui.icon_button("unarchive", "Unarchive", partial(self.move, "notes"), id="action_unarchive")
            if note.folder == "archive"
            else ui.icon_button("archive", "Archive", partial(self.move, "archive"), id="action_archive")
        )
        remind = ui.icon_button("notification_add", "Reminder", picker, id="action_reminder")
        return ui.top_bar("", pin, remind, None if note.folder == "private" else archive, back=self.close)

    def _tools(self) -> ui.View:
        private = self.note.folder == "private"
        more: dict[str, ui.Reaction] = {
            "Delete": partial(self.move, "trash"),
            "Make a copy": self.copy,
            "Move to notes" if private else "Make private": partial(
                self.move, "notes" if private else "private"
            ),
            "Share": self.share,
            "Details": self.show_details,
        }
        tools = [
            ui.icon_button("attach_file", "Attach", ui.Sheet(self._sources), id="action_attach"),
            ui.icon_button("palette", "Color", ui.Sheet(self._palette), id="action_color"),
            ui.Text("" if self.note.empty else "Saved", 12, color="muted", align=ui.CENTRE, width=ui.FILL),
            ui.icon_button("more_vert", "More options", ui.Menu(more)),
        ]
        return ui.Row(tools, padding=4, id="bottom_app_bar", class_name="android.view.ViewGroup")

    def _sources(self) -> ui.View:
        return ui.Column(
            [
                ui.list_item("Take photo", "", self.take_photo, leading="photo_camera", dismisses=True),
                ui.list_item("Choose image", "", self.choose_image, leading="image", dismisses=True),
            ]
        )

    def _palette(self) -> ui.View:
        swatches = [
            ui.View(
                width=52,
                height=52,
                background=shade,
                border="primary" if name == self.note.color else "outline",
                radius=ui.ROUND,
                id="swatch",
                description=name,
                selected=name == self.note.color,
                on_tap=partial(self.set_color, name),
                dismisses=True,
            )
            for name, shade in COLORS.items()
        ]
        return ui.Column(
            [ui.Text("Note color", 16, weight="medium"), ui.Row(swatches, gap=14)], gap=16, padding=20
        )

    def _reminder(self, day: date) -> ui.View:
        parts = [
            ui.Icon("alarm", 18),
            ui.Text(day.isoformat(), id="reminder"),
            ui.icon_button("close", "Remove reminder", self.remove_reminder, size=16),
        ]
        return ui.Row(parts, width=ui.WRAP, gap=8, padding=(12, 0, 0, 0), border="outline", radius=8)


class Photo(ui.Page[Data]):
    """A viewer for a note's photos, where one can be removed."""

    theme = ui.Theme(dark=True)

    def __init__(self, note: Note, place: int) -> None:
        self.note = note
        self.place = place

    def view(self) -> ui.View:
        photos = self.note.photos
        question = ui.Alert(
            "Remove this photo?", "The note is kept.", {"Cancel": None, "Remove": self.remove}
        )
        remove = ui.icon_button("delete", "Remove photo", question, id="action_remove")
        photo = ui.Picture(photos[self.place], height=300, gravity=(ui.CENTRE, 0.4), id="photo_view")
        return ui.scaffold(
            ui.top_bar(f"{self.place + 1} of {len(photos)}", remove, back=self.on_back),
            ui.Pager([photo], on_turn=self.turn, id="gallery"),
        )

    @ui.handler
    def turn(self, step: int) -> None:
        self.place = max(0, min(self.place + step, len(self.note.photos) - 1))

    @ui.handler
    def remove(self) -> None:
        photos = self.note.photos
        self.note.photos = photos[: self.place] + photos[self.place + 1 :]
        self.system.finish()
