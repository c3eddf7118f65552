"""Notes as a list or a grid of cards."""

from collections.abc import Callable, Sequence
from functools import partial

from aurora_tui.virtual.apps.notes.data import COLORS, Data, Note
from aurora_tui.virtual.kit import ui


def cards(
    notes: Sequence[Note],
    data: Data,
    on_tap: Callable[[Note], object],
    menu: Callable[[Note], ui.Menu] | None = None,
) -> ui.View:
    """The notes as a list or a grid, as the user has chosen. A long press on one shows its `menu`."""
    views = [_card(note, data, partial(on_tap, note), menu(note) if menu else None) for note in notes]
    if data.grid:
        return ui.recycler(ui.grid(views, 2, gap=8), id="note_grid", gap=8, padding=(12, 4, 12, 88))
    return ui.recycler(views, id="note_list", gap=8, padding=(12, 4, 12, 88))


def count(number: int) -> ui.View:
    """The line that says how many notes there are."""
    text = f"{number} {'note' if number == 1 else 'notes'}"
    return ui.Text(text, 13, color="muted", weight="medium", padding=(18, 0, 18, 6), id="note_count")


def _card(note: Note, data: Data, on_tap: ui.Reaction, on_long_press: ui.Reaction) -> ui.View:
    heading = [
        ui.Text(note.title, 16, weight="medium", width=ui.FILL, max_lines=1, id="note_title")
        if note.title
        else ui.Text("Untitled", 16, color="outline", width=ui.FILL, id="note_untitled"),
        ui.Icon("alarm", 18, description="Has a reminder") if note.reminder else None,
        ui.Icon("push_pin", 18, description="Pinned", id="pin_mark") if note.pinned else None,
    ]
    preview = ui.Text(note.body, color="muted", max_lines=5 if data.grid else 2, id="note_preview")
    words = ui.Column([ui.Row(heading, gap=4), preview if data.previews and note.body else None], gap=4)
    photo = ui.Picture(note.photos[0], radius=8, id="thumbnail") if note.photos else None
    if photo:
        photo.width, photo.height = (ui.FILL, 96) if data.grid else (64, 64)
    content = ui.Column([photo, words], gap=10) if data.grid else ui.Row([words, photo], gap=12)
    return ui.Stack(
        [content],
        padding=14,
        background=COLORS[note.color],
        border="divider",
        radius=12,
        id="note_card",
        class_name="androidx.cardview.widget.CardView",
        on_tap=on_tap,
        on_long_press=on_long_press,
    )
