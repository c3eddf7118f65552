"""The notes app's manifest."""

from aurora_tui.virtual.apps.notes import bugs, editor, entry, folders, home, service
from aurora_tui.virtual.apps.notes.data import Data
from aurora_tui.virtual.kit import ui

APP = ui.App(
    "notes",
    "com.example.notes",
    [
        *(entry.Splash, entry.Tour, home.Notes, home.Search, editor.Edit, editor.Photo),
        *(folders.Archive, folders.Trash, folders.Unlock, folders.Private),
        *(service.Settings, service.Help, service.Offer),
    ],
    data=Data,
    icon="edit_note",
    theme=ui.Theme("#00696d"),
    bugs=bugs.ALL,
)
