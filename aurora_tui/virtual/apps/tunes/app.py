"""The manifest of tunes."""

from aurora_tui.virtual.apps.tunes import albums, bugs, canvases, entry, playlists, preferences, songs, tabs
from aurora_tui.virtual.apps.tunes.data import Data
from aurora_tui.virtual.kit import ui

APP = ui.App(
    "tunes",
    "com.example.tunes",
    [
        *(entry.Splash, entry.Tastes, entry.Consent, entry.Phone, entry.Pin),
        *(tabs.Home, tabs.Search, tabs.News, tabs.Library),
        *(albums.AlbumDetails, albums.Comments, songs.Liked, songs.Queue),
        *(playlists.Naming, playlists.PlaylistDetails, playlists.Suggestions),
        *(canvases.Player, canvases.Lyrics, canvases.Video, canvases.VideoAdvert, canvases.Paywall),
        *(preferences.Settings, preferences.SleepTimer, canvases.Equalizer),
    ],
    data=Data,
    icon="graphic_eq",
    theme=ui.Theme("#b794ff", dark=True),
    portrait=True,
    bugs=bugs.ALL,
)
