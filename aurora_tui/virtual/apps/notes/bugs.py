"""The bugs seeded in the notes app."""

from aurora_tui.virtual.kit import ui

NEW_NOTE_LOST = ui.Bug("notes-new-note-lost", "The first note written after a search is not saved.")
PHOTOS_LOST = ui.Bug("notes-photos-lost", "Choosing a color drops the note's photos.")
PINNED_NOT_FOUND = ui.Bug("notes-pinned-not-found", "Search does not find pinned notes.")
COUNT_STALE = ui.Bug("notes-count-stale", "A note that was just archived is still counted.")
BUTTON_MISSING = ui.Bug("notes-button-missing", "The New note button is missing after a visit to Settings.")
DELETE_IGNORED = ui.Bug("notes-delete-ignored", "In grid view, Delete in a note's menu leaves the note.")
COPY_CRASH = ui.Bug("notes-copy-crash", "Copying a note without a title crashes the app.", "crash")

ALL = (NEW_NOTE_LOST, PHOTOS_LOST, PINNED_NOT_FOUND, COUNT_STALE, BUTTON_MISSING, DELETE_IGNORED, COPY_CRASH)
