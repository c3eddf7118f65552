"""The four pages of the bottom bar."""

from abc import abstractmethod
from functools import partial
from itertools import count

from aurora_tui.virtual.apps.tunes import bugs
from aurora_tui.virtual.apps.tunes.albums import AlbumDetails
from aurora_tui.virtual.apps.tunes.canvases import Video
from aurora_tui.virtual.apps.tunes.data import ALBUMS, GENRES, SONGS, Album, Playlist, song_count
from aurora_tui.virtual.apps.tunes.playlists import Naming, PlaylistDetails, cover
from aurora_tui.virtual.apps.tunes.preferences import Settings
from aurora_tui.virtual.apps.tunes.songs import Liked, SongList
from aurora_tui.virtual.kit import ui

POSTS = (
    (
        ALBUMS[3],
        "2 hours ago",
        "Live from the rooftop",
        "We played the whole record at sunset. Here is how it began.",
    ),
    (
        ALBUMS[4],
        "Yesterday",
        "A day on tour",
        "Four hundred miles, two flat tires and one very kind audience.",
    ),
    (ALBUMS[2], "3 days ago", "Making Blue Hour", "One room, three microphones and no second takes."),
)


class Main(SongList):
    """The base of the pages that have the bottom bar."""

    @abstractmethod
    def content(self) -> list[ui.View]:
        """The views above the mini player and the bottom bar."""

    def view(self) -> ui.View:
        tabs = [
            ui.Tab("home", "Home", self.show_home),
            ui.Tab("search", "Search", self.show_search),
            ui.Tab("dynamic_feed", "News", self.show_news),
            ui.Tab("library_music", "Library", self.show_library),
        ]
        return ui.scaffold(*self.content(), self.mini_player(), ui.bottom_bar(tabs, type(self).__name__))

    def on_back(self) -> None:
        self.replace(Home())

    @ui.handler
    def show_home(self) -> None:
        self.replace(Home())

    @ui.handler
    def show_search(self) -> None:
        self.replace(Search())

    @ui.handler
    def show_news(self) -> None:
        self.replace(News())

    @ui.handler
    def show_library(self) -> None:
        self.replace(Library())


class Home(Main):
    """The grid of albums, with those of the listener's genres first."""

    def content(self) -> list[ui.View]:
        albums = sorted(ALBUMS, key=lambda album: album.genre not in self.data.genres)
        settings = ui.icon_button("settings", "Settings", self.open_settings, id="action_settings")
        cards = ui.grid([self._card(album) for album in albums], 2, gap=16)
        return [
            ui.top_bar("Made for you", settings),
            ui.recycler(cards, id="albums", gap=16, padding=(16, 4, 16, 16)),
        ]

    def on_back(self) -> None:
        self.system.finish()

    @ui.handler
    def open_album(self, album: Album) -> None:
        self.system.open(AlbumDetails(album))

    @ui.handler
    def open_settings(self) -> None:
        self.system.open(Settings())

    def _card(self, album: Album) -> ui.View:
        parts = [
            ui.Picture(album.art, height=156, radius=8, id="artwork"),
            ui.Text(album.title, weight="medium", max_lines=1, id="album_name"),
            ui.Text(album.artist, 13, color="muted", max_lines=1, id="artist_name"),
        ]
        return ui.Column(parts, gap=3, id="album", on_tap=partial(self.open_album, album))


class Search(Main):
    """The search of songs, which shows the genres until something is typed."""

    def content(self) -> list[ui.View]:
        bar = ui.search_bar(self.form["query"], "Songs, artists or genres", ui.Icon("search", padding=12))
        if not (wanted := self.form["query"].text.strip().casefold()):
            tiles = ui.grid([self._tile(genre) for genre in GENRES], 2)
            return [
                bar,
                ui.recycler(
                    [ui.Text("Browse all", 16, weight="bold"), *tiles], id="genres", gap=12, padding=16
                ),
            ]
        rows = [
            self.row(song)
            for song in SONGS
            if any(wanted in name.casefold() for name in (song.title, song.album.artist, song.album.genre))
        ]
        return [
            bar,
            ui.recycler(rows, id="results") if rows else ui.empty_state("search_off", "No songs found"),
        ]

    @ui.handler
    def browse(self, genre: str) -> None:
        self.data.browsed = True
        self.form["query"].fill(genre)

    def _tile(self, genre: str) -> ui.View:
        tile = ui.Text(genre, 18, weight="bold", width=ui.FILL, height=88, padding=(16, 0), id="genre")
        tile.background, tile.radius, tile.on_tap = GENRES[genre], 8, partial(self.browse, genre)
        return tile


class News(Main):
    """The feed of artists' posts, each with a video."""

    def content(self) -> list[ui.View]:
        posts = [self._post(*post) for post in POSTS]
        return [ui.top_bar("What’s new"), ui.recycler(posts, id="posts", gap=24, padding=(16, 4, 16, 16))]

    @ui.handler
    def watch(self, title: str) -> None:
        self.system.open(Video(title))

    def _post(self, album: Album, age: str, title: str, text: str) -> ui.View:
        byline = [
            ui.Text(album.artist, weight="medium", id="author"),
            ui.Text(age, 12, color="muted", id="age"),
        ]
        preview = [
            ui.Picture(ui.Art("city", title), height=150, radius=12),
            ui.Icon("play_circle", 48, color="white", gravity=(ui.CENTRE, ui.CENTRE)),
        ]
        parts = [
            ui.Row([ui.Picture(album.art, width=36, height=36, radius=ui.ROUND), ui.Column(byline)], gap=10),
            ui.Text(text, id="post_text"),
            ui.Stack(preview, id="video", description=f"Watch {title}", on_tap=partial(self.watch, title)),
        ]
        return ui.Column(parts, gap=10, id="post")


class Library(Main):
    """The listener's playlists and the way to the liked songs."""

    def content(self) -> list[ui.View]:
        data = self.data
        playlists = (
            sorted(data.playlists, key=lambda one: one.name.casefold())
            if data.sorted_by_name
            else data.playlists
        )
        icon, label = ("view_list", "Show as list") if data.library_as_grid else ("grid_view", "Show as grid")
        tools = [
            ui.button(
                "A to Z" if data.sorted_by_name else "Recently added", self.switch_order, "text", id="sort"
            ),
            ui.View(width=ui.FILL, silent=True),
            ui.icon_button(icon, label, self.switch_layout, id="layout", size=20),
        ]
        entries = [self._entry(playlist) for playlist in playlists]
        return [
            ui.top_bar(
                "Your library", ui.icon_button("add", "New playlist", self.new_playlist, id="action_new")
            ),
            ui.list_item("Liked songs", "", self.open_liked, leading=ui.badge("favorite", 44)),
            ui.Row(tools, padding=(4, 0)),
            ui.recycler(
                ui.grid(entries, 3) if data.library_as_grid else entries,
                id="playlists",
                gap=12,
                padding=(16, 4),
            ),
        ]

    @ui.handler
    def switch_order(self) -> None:
        self.data.sorted_by_name = not self.data.sorted_by_name

    @ui.handler
    def switch_layout(self) -> None:
        self.data.library_as_grid = not self.data.library_as_grid

    @ui.handler
    def open_liked(self) -> None:
        self.system.open(Liked())

    @ui.handler
    def open_playlist(self, playlist: Playlist) -> None:
        self.system.open(PlaylistDetails(playlist))

    @ui.handler
    def new_playlist(self) -> None:
        taken = {playlist.name for playlist in self.data.playlists}
        name = next(name for number in count(1) if (name := f"My playlist #{number}") not in taken)
        self.system.open(Naming(name, self.on_named))

    @ui.handler
    def on_named(self, name: str) -> None:
        playlist = Playlist(name)
        self.data.playlists.insert(0, playlist)
        self.open_playlist(playlist)

    def _entry(self, playlist: Playlist) -> ui.View:
        name = playlist.first_name if self.has(bugs.STALE_NAME) else playlist.name
        lines = [
            ui.Text(name, 16, max_lines=1, id="playlist_name"),
            ui.Text(song_count(len(playlist.songs)), color="muted", id="playlist_size"),
        ]
        opening = partial(self.open_playlist, playlist)
        if self.data.library_as_grid:
            return ui.Column([cover(playlist, 100), *lines], gap=2, id="playlist", on_tap=opening)
        return ui.Row([cover(playlist, 56), ui.Column(lines)], gap=12, id="playlist", on_tap=opening)
