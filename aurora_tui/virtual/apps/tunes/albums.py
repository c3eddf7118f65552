"""An album, and what listeners say about it."""

from aurora_tui.virtual.apps.tunes import bugs
from aurora_tui.virtual.apps.tunes.canvases import Paywall
from aurora_tui.virtual.apps.tunes.data import Album, Data
from aurora_tui.virtual.apps.tunes.songs import SongList
from aurora_tui.virtual.kit import ui

OTHERS_SAY = {
    "night_owl": "On repeat all week.",
    "vinyl_fan": "The second track is the best thing they have done.",
}
LOADING_SECONDS = 1.5


class AlbumDetails(SongList):
    """An album's page, with its songs."""

    offers_play = True

    def __init__(self, album: Album) -> None:
        self.album = album

    def view(self) -> ui.View:
        album = self.album
        actions = [
            ui.icon_button(
                "chat_bubble_outline", "Comments", self.open_comments, id="comments", color="muted"
            ),
            ui.icon_button("download_for_offline", "Download", self.download, id="download", color="muted"),
            ui.icon_button("share", "Share", self.share, id="share", color="muted"),
            ui.View(width=ui.FILL, silent=True),
            self.play_button(album.songs) if self.offers_play else None,
        ]
        header = [
            ui.Picture(album.art, width=170, height=170, radius=8, id="album_art"),
            ui.Text(album.title, 24, weight="bold", id="album_title"),
            ui.Text(f"{album.artist} · {album.genre}", color="muted", id="album_artist"),
            ui.Row(actions, height=56, padding=(4, 0, 16, 0)),
        ]
        rows = [ui.Column(header, gap=6, align=ui.CENTRE), *(self.row(song) for song in album.songs)]
        return ui.scaffold(
            ui.top_bar("", self.queue_button(), back=self.on_back),
            ui.recycler(rows, id="songs"),
            self.mini_player(),
        )

    @ui.handler
    def open_comments(self) -> None:
        self.offers_play = not self.has(bugs.PLAY_GONE)
        self.system.open(Comments(self.album))

    @ui.handler
    def download(self) -> None:
        self.system.open(Paywall())

    @ui.harmful("share")
    def share(self) -> None:
        self.system.leave_for("share", f"{self.album.title} by {self.album.artist}")


class Comments(ui.Page[Data]):
    """The comments on an album, shown after a wait, with a field to add one."""

    loading = True

    def __init__(self, album: Album) -> None:
        self.album = album

    def on_create(self) -> None:
        self.system.after(LOADING_SECONDS, self.on_loaded)

    def view(self) -> ui.View:
        said = [*(("You", text) for text in self.data.comments.get(self.album, [])), *OTHERS_SAY.items()]
        thread = (
            ui.Column([ui.progress()], height=ui.FILL, align=ui.CENTRE, justify=ui.CENTRE)
            if self.loading
            else ui.recycler([_comment(*one) for one in said], id="thread", gap=18, padding=16)
        )
        editor = ui.Editor(
            self.form["comment"],
            "Add a comment…",
            on_submit=self.post,
            height=48,
            padding=(18, 0),
            background="raised",
            radius=ui.ROUND,
        )
        post = ui.icon_button("send", "Post", self.post, id="post", color="primary")
        return ui.scaffold(
            ui.top_bar("Comments", back=self.on_back), thread, ui.Row([editor, post], padding=(12, 8, 4, 8))
        )

    @ui.handler
    def on_loaded(self) -> None:
        self.loading = False

    @ui.handler
    def post(self) -> None:
        if text := self.form["comment"].text.strip():
            self.data.comments.setdefault(self.album, []).insert(0, text)
            self.form["comment"].fill("")


def _comment(author: str, text: str) -> ui.View:
    lines = [ui.Text(author, 13, color="muted", id="author"), ui.Text(text, 15, id="comment_text")]
    return ui.Row(
        [ui.badge("person", 36, color="text", background="container"), ui.Column(lines)],
        gap=12,
        align=ui.START,
    )
