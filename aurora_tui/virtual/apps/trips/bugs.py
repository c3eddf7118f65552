"""The bugs seeded in trips."""

from aurora_tui.virtual.kit import ui

NOT_CREATED = ui.Bug("trips-not-created", "After the currency was changed, a new trip is not saved.")
NOT_FOUND = ui.Bug("trips-not-found", "After a map was opened, the search finds only that map's city.")
BUTTON_GONE = ui.Bug(
    "trips-button-gone", "After an article was read, coming back from a trip hides the button for a new one."
)
STALE_WISHLIST = ui.Bug("trips-stale-wishlist", "A stay unsaved on its own page stays on the wishlist.")
PHOTO_LOST = ui.Bug("trips-photo-lost", "Opening a trip's forecast loses its photo.")
PACKING_COUNT = ui.Bug("trips-packing-count", "The packing list still counts what was removed from it.")
LAST_PHOTO = ui.Bug("trips-last-photo", "Going past a stay's last photo crashes the app.", kind="crash")

ALL = (NOT_CREATED, NOT_FOUND, BUTTON_GONE, STALE_WISHLIST, PHOTO_LOST, PACKING_COUNT, LAST_PHOTO)
