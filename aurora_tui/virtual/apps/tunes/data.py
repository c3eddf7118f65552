"""What tunes can play, and what it remembers."""

from dataclasses import dataclass, field

from aurora_tui.virtual.kit import ui

GENRES = {
    "Pop": "#c2185b",
    "Rock": "#d84315",
    "Jazz": "#1565c0",
    "Electronic": "#6a1b9a",
    "Folk": "#2e7d32",
    "Soul": "#8d6e00",
}
"""Each genre's colour."""


@dataclass(frozen=True)
class Album:
    """An album, with the titles of its tracks."""

    title: str
    artist: str
    genre: str
    icon: str
    tracks: tuple[str, ...]

    @property
    def art(self) -> ui.Art:
        """The album's cover."""
        return ui.Art("cover", self.title, self.icon)

    @property
    def songs(self) -> list["Song"]:
        """The album's tracks, as songs."""
        return [Song(title, self) for title in self.tracks]


@dataclass(frozen=True)
class Song:
    """One track of an album."""

    title: str
    album: Album

    @property
    def seconds(self) -> int:
        """The song's length, made up from its title."""
        return 130 + 7 * len(self.title)


ALBUMS = (
    Album(
        "Paper Moons",
        "The Lantern Club",
        "Pop",
        "nightlight",
        ("Summer Static", "Love in Transit", "Confetti"),
    ),
    Album("Gravel Road", "Iron Orchard", "Rock", "bolt", ("Full Throttle", "Rust and Rain", "Last Exit")),
    Album("Blue Hour", "Harbor Street Trio", "Jazz", "piano", ("After Midnight", "Slow Ferry", "Brushes")),
    Album("Night Circuit", "Voltaic", "Electronic", "graphic_eq", ("Neon Music", "Pulse Width", "Afterglow")),
    Album("Tall Grass", "Wren and Willow", "Folk", "eco", ("River Song", "Porch Light", "Coming Home")),
    Album("Golden", "The Velvet Hours", "Soul", "wb_sunny", ("Sweet Love", "Sunday Best", "Hold On Tight")),
)
SONGS = tuple(song for album in ALBUMS for song in album.songs)


@dataclass(eq=False)
class Playlist:
    """One of the listener's playlists. `first_name` is the name that it was created with."""

    name: str
    songs: list[Song] = field(default_factory=list)
    cover: ui.Art | None = None
    first_name: str = field(init=False)

    def __post_init__(self) -> None:
        self.first_name = self.name


@dataclass
class Data:
    """The library, playback state and settings that tunes stores."""

    chose_genres: bool = False
    genres: set[str] = field(default_factory=set)
    consented: bool = False
    signed_in: bool = False
    liked: list[Song] = field(default_factory=list)
    liked_at_equalizer: int | None = None
    """How many songs were liked when the equalizer was last opened."""
    playlists: list[Playlist] = field(
        default_factory=lambda: [
            Playlist("Morning run", [SONGS[3], SONGS[9]]),
            Playlist("Dinner", [SONGS[6]]),
        ]
    )
    library_as_grid: bool = False
    sorted_by_name: bool = False
    comments: dict[Album, list[str]] = field(default_factory=dict)
    browsed: bool = False
    current: Song | None = None
    paused: bool = False
    queue: list[Song] = field(default_factory=list)
    skips: int = 0
    sleep_minutes: int = 0
    preset: str = "Flat"
    quality: str = "Normal"
    data_saver: bool = False
    explicit: bool = True

    def play(self, song: Song) -> None:
        """Make a song the current one, and end any pause."""
        self.current, self.paused = song, False

    def toggle_like(self, song: Song) -> None:
        """Put a song at the top of the liked songs, or take it out."""
        if song in self.liked:
            self.liked.remove(song)
        else:
            self.liked.insert(0, song)


def song_count(count: int) -> str:
    """A count of songs, such as `1 song` or `3 songs`."""
    return f"{count} song{'' if count == 1 else 's'}"
