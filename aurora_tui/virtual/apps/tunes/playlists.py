"""The listener's own playlists."""

from collections.abc import Callable
from functools import partial

from aurora_tui.virtual.apps.tunes import bugs
from aurora_tui.virtual.apps.tunes.data import SONGS, Data, Playlist, Song, song_count
from aurora_tui.virtual.apps.tunes.songs import SongList, song_row
from aurora_tui.virtual.kit import ui


def cover(playlist: Playlist, side: int) -> ui.View:
    """A playlist's cover as a square, or a placeholder if it has none."""
    if playlist.cover:
        return ui.Picture(
            playlist.cover, width=side, height=side, radius=6, id="cover", description="Playlist cover"
        )
    return ui.Icon(
        "music_note", side // 2, width=side, height=side, background="raised", radius=6, id="placeholder"
    )


class Naming(ui.Page[Data]):
    """The form that asks for a playlist's name, which no other playlist may have."""

    def __init__(self, name: str, then: Callable[[str], object], playlist: Playlist | None = None) -> None:
        self.name = name
        self.then = then
        self.playlist = playlist

    def on_create(self) -> None:
        self.form["playlist_name"].fill(self.name)

    def view(self) -> ui.View:
        buttons = [
            ui.button("Cancel", self.on_back, "outlined", id="cancel"),
            ui.button("Save" if self.playlist else "Create", self.confirm, id="confirm"),
        ]
        parts = [
            ui.Text("Give your playlist a name", 22, weight="bold", id="prompt"),
            ui.text_field(self.form["playlist_name"], "Playlist name", on_submit=self.confirm),
            ui.Row(buttons, gap=16, justify=ui.CENTRE),
        ]
        return ui.scaffold(ui.body(parts, gap=24, padding=(24, 96, 24, 16), align=ui.CENTRE))

    @ui.handler
    def confirm(self) -> None:
        field = self.form["playlist_name"]
        name = field.text.strip()
        if not name:
            field.error = "Enter a name"
        elif any(other.name == name for other in self.data.playlists if other is not self.playlist):
            field.error = "You already have a playlist with this name"
        else:
            self.then(name)
            self.system.finish()


class PlaylistDetails(SongList):
    """A playlist's page, with its songs and a menu to rename it, change its cover or delete it."""

    def __init__(self, playlist: Playlist) -> None:
        self.playlist = playlist

    def view(self) -> ui.View:
        playlist = self.playlist
        question = ui.Alert(
            "Delete playlist?", "This cannot be undone.", {"Cancel": None, "Delete": self.delete}
        )
        menu = ui.Menu(
            {"Rename": self.rename, "Change cover": self.choose_cover, "Delete playlist": question}
        )
        options = ui.icon_button("more_vert", "Playlist options", menu, id="playlist_menu")
        names = [
            ui.Text(playlist.name, 24, weight="bold", max_lines=2, id="playlist_title"),
            ui.Text(song_count(len(playlist.songs)), color="muted", id="song_count"),
        ]
        actions = [
            ui.button("Add songs", self.add_songs, "outlined", id="add_songs"),
            ui.View(width=ui.FILL, silent=True),
            self.play_button(playlist.songs),
        ]
        rows = [
            ui.Row([cover(playlist, 112), ui.Column(names, gap=4)], gap=16, padding=(16, 0)),
            ui.Row(actions, padding=16),
            *(
                self.row(song, {"Remove from playlist": partial(self.remove, song)})
                for song in playlist.songs
            ),
        ]
        bar = ui.top_bar("", self.queue_button(), options, back=self.on_back)
        return ui.scaffold(bar, ui.recycler(rows, id="songs"), self.mini_player())

    @ui.handler
    def rename(self) -> None:
        self.system.open(Naming(self.playlist.name, self.on_renamed, self.playlist))

    @ui.handler
    def on_renamed(self, name: str) -> None:
        self.playlist.name = name

    @ui.handler
    def choose_cover(self) -> None:
        self.system.pick("photos", self.on_cover_picked)

    @ui.handler
    def on_cover_picked(self, picture: ui.Art) -> None:
        self.playlist.cover = picture

    @ui.handler
    def delete(self) -> None:
        if not (self.data.browsed and self.has(bugs.NOT_DELETED)):
            self.data.playlists.remove(self.playlist)
        self.system.finish()

    @ui.handler
    def add_songs(self) -> None:
        if self.has(bugs.COVER_LOST):
            self.playlist.cover = None
        self.system.open(Suggestions(self.playlist))

    @ui.handler
    def remove(self, song: Song) -> None:
        self.playlist.songs.remove(song)


class Suggestions(ui.Page[Data]):
    """The songs that a playlist lacks, each with a button that adds it."""

    def __init__(self, playlist: Playlist) -> None:
        self.playlist = playlist

    def view(self) -> ui.View:
        rows = [
            song_row(
                song,
                None,
                ui.icon_button("add_circle_outline", "Add", partial(self.add, song), id="add_song"),
            )
            for song in SONGS
            if song not in self.playlist.songs
        ]
        return ui.scaffold(
            ui.top_bar("Suggested songs", back=self.on_back), ui.recycler(rows, id="suggestions")
        )

    @ui.handler
    def add(self, song: Song) -> None:
        self.playlist.songs.insert(0, song)
