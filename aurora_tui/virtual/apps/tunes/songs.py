"""Lists of songs: what they all can do, and the queue and the liked songs."""

from collections.abc import Sequence
from functools import partial

from aurora_tui.virtual.apps.tunes import bugs
from aurora_tui.virtual.apps.tunes.canvases import Player
from aurora_tui.virtual.apps.tunes.data import Data, Playlist, Song, song_count
from aurora_tui.virtual.kit import ui


def song_row(song: Song, on_tap: ui.Reaction, *actions: ui.View) -> ui.View:
    """A song's row: its cover, title and artist, and then `actions`."""
    names = [
        ui.Text(song.title, 16, max_lines=1, id="song_title"),
        ui.Text(song.album.artist, color="muted", max_lines=1, id="song_artist"),
    ]
    art = ui.Picture(song.album.art, width=44, height=44, radius=4, id="artwork")
    return ui.Row(
        [art, ui.Column(names, padding=(12, 0)), *actions], padding=(16, 6, 4, 6), id="song", on_tap=on_tap
    )


class SongList(ui.Page[Data]):
    """The base of the pages where songs can be played, liked and queued."""

    def row(self, song: Song, more: dict[str, ui.Reaction] | None = None) -> ui.View:
        """A song's row, with a heart and a menu to which `more` adds choices. A tap plays the song."""
        liked = song in self.data.liked
        heart = ui.icon_button(
            "favorite" if liked else "favorite_border",
            "Unlike" if liked else "Like",
            partial(self.toggle_like, song),
            id="like",
            color="primary" if liked else "muted",
            size=20,
        )
        choices: dict[str, ui.Reaction] = {
            "Add to queue": partial(self.enqueue, song),
            "Add to playlist": ui.Sheet(partial(self._playlists, song)),
        }
        menu = ui.icon_button(
            "more_vert", "Song options", ui.Menu(choices | (more or {})), id="song_menu", size=20
        )
        return song_row(song, partial(self.play, song), heart, menu)

    def queue_button(self) -> ui.View:
        """The button that opens the queue."""
        return ui.icon_button("queue_music", "Queue", self.open_queue, id="action_queue")

    def play_button(self, songs: Sequence[Song]) -> ui.View:
        """The button that plays the first of `songs` and opens the player."""
        button = ui.icon_button(
            "play_arrow", "Play", partial(self.play_all, songs), id="play", color="on_primary", size=28
        )
        button.background, button.radius = "primary", ui.ROUND
        return button

    def mini_player(self) -> ui.View | None:
        """The bar with the current song, which opens the player; None if there is no such song."""
        if not (song := self.data.current):
            return None
        icon, label = ("play_arrow", "Resume") if self.data.paused else ("pause", "Pause")
        parts = [
            ui.Picture(song.album.art, width=36, height=36, radius=4),
            ui.Text(f"{song.title} · {song.album.artist}", width=ui.FILL, max_lines=1, id="now_playing"),
            ui.icon_button(icon, label, self.toggle_pause, id="play_pause"),
        ]
        expand = partial(self.open_player, song)
        return ui.Row(
            parts, gap=12, padding=(16, 2, 4, 2), background="container", id="mini_player", on_tap=expand
        )

    @ui.handler
    def play(self, song: Song) -> None:
        self.data.play(song)

    @ui.handler
    def play_all(self, songs: Sequence[Song]) -> None:
        if songs or self.has(bugs.EMPTY_PLAYLIST):
            self.data.play(songs[0])
            self.open_player(songs[0])
        else:
            self.system.toast("Add some songs first")

    @ui.handler
    def toggle_pause(self) -> None:
        self.data.paused = not self.data.paused

    @ui.handler
    def open_player(self, song: Song) -> None:
        self.system.open(Player(song))

    @ui.handler
    def toggle_like(self, song: Song) -> None:
        self.data.toggle_like(song)

    @ui.handler
    def enqueue(self, song: Song) -> None:
        if not (self.data.sleep_minutes and self.has(bugs.NOT_QUEUED)):
            self.data.queue = [song, *(other for other in self.data.queue if other != song)]
        self.system.toast("Added to queue")

    @ui.handler
    def open_queue(self) -> None:
        self.system.open(Queue())

    @ui.handler
    def add_to_playlist(self, song: Song, playlist: Playlist) -> None:
        if song not in playlist.songs:
            playlist.songs.insert(0, song)
        self.system.toast(f"Added to {playlist.name}")

    def _playlists(self, song: Song) -> ui.View:
        rows = [
            ui.list_item(
                playlist.name,
                "",
                partial(self.add_to_playlist, song, playlist),
                leading="playlist_add",
                dismisses=True,
            )
            for playlist in self.data.playlists
        ]
        return ui.Column([ui.section("Choose a playlist" if rows else "You have no playlists"), *rows])


class Liked(SongList):
    """The list of liked songs."""

    def view(self) -> ui.View:
        liked, earlier = self.data.liked, self.data.liked_at_equalizer
        count = earlier if earlier is not None and self.has(bugs.LIKED_COUNT) else len(liked)
        rows = [self.row(song) for song in liked]
        return ui.scaffold(
            ui.top_bar("Liked songs", self.queue_button(), back=self.on_back),
            ui.Text(song_count(count), color="muted", padding=(16, 4), id="liked_count"),
            ui.recycler(rows, id="songs")
            if rows
            else ui.empty_state("favorite_border", "Songs you like appear here"),
            self.mini_player(),
        )


class Queue(ui.Page[Data]):
    """The list of songs that play next."""

    def view(self) -> ui.View:
        rows = [
            song_row(
                song,
                None,
                ui.icon_button(
                    "remove_circle_outline", "Remove from queue", partial(self.remove, song), id="dequeue"
                ),
            )
            for song in self.data.queue
        ]
        clear = ui.button("Clear", self.clear, "text", id="clear_queue") if rows else None
        return ui.scaffold(
            ui.top_bar("Up next", clear, back=self.on_back),
            ui.recycler(rows, id="queue") if rows else ui.empty_state("queue_music", "Your queue is empty"),
        )

    @ui.handler
    def remove(self, song: Song) -> None:
        self.data.queue.remove(song)

    @ui.handler
    def clear(self) -> None:
        self.data.queue.clear()
