"""The bugs seeded in tunes."""

from aurora_tui.virtual.kit import ui

NOT_QUEUED = ui.Bug("tunes-not-queued", "After a sleep timer was set, a song is not added to the queue.")
NOT_DELETED = ui.Bug(
    "tunes-not-deleted", "After a genre was browsed, a deleted playlist stays in the library."
)
LIKED_COUNT = ui.Bug(
    "tunes-liked-count", "After the equalizer was opened, the count of liked songs stands still."
)
STALE_NAME = ui.Bug("tunes-stale-name", "The library shows a renamed playlist under its old name.")
COVER_LOST = ui.Bug("tunes-cover-lost", "Opening Add songs loses a playlist's cover.")
PLAY_GONE = ui.Bug("tunes-play-gone", "Coming back from an album's comments hides its Play button.")
EMPTY_PLAYLIST = ui.Bug("tunes-empty-playlist", "Playing an empty playlist crashes the app.", kind="crash")

ALL = (NOT_QUEUED, NOT_DELETED, LIKED_COUNT, STALE_NAME, COVER_LOST, PLAY_GONE, EMPTY_PLAYLIST)
