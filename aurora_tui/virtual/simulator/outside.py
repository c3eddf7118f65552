"""The apps that another app hands the user to: browser, store, dialer, share sheet, photos and camera."""

from collections.abc import Callable
from functools import partial

from aurora_tui.virtual.kit import ui
from aurora_tui.virtual.kit.overlays import sheet
from aurora_tui.virtual.kit.page import Destination, PictureSource


class Outside(ui.Page[None]):
    """A page of another app, opened with an address, an app's name, a phone number or a text."""

    def __init__(self, subject: str = "") -> None:
        self.subject = subject


class Browser(Outside):
    """The browser, which shows the same page at every address."""

    def view(self) -> ui.View:
        address = ui.Text(self.subject or "example.com", 15, max_lines=1, width=ui.FILL, id="url_bar")
        box = ui.Row(
            [ui.Icon("lock", 16), address],
            gap=8,
            height=40,
            padding=(14, 0),
            background="raised",
            radius=ui.ROUND,
        )
        tools = [
            ui.icon_button("home", "Open the home page", self._go_home),
            box,
            ui.Icon("more_vert", padding=12),
        ]
        page = [
            ui.Text("Example Domain", 26, weight="bold"),
            ui.Picture(ui.Art("city", self.subject), height=180),
            ui.Text(
                "This address is reserved for examples, so there is nothing to buy or read here. " * 4, 16
            ),
        ]
        web = ui.Stack([ui.body(page)], height=ui.FILL, class_name="android.webkit.WebView")
        return ui.scaffold(ui.Row(tools, height=56, id="toolbar"), ui.divider(), web)

    def _go_home(self) -> None:
        self.subject = ""


class Listing(Outside):
    """An app's page in the store."""

    def view(self) -> ui.View:
        name = self.subject or "Featured app"
        titles = ui.Column([ui.Text(name, 22), ui.Text("Example Studio", color="primary", weight="medium")])
        shots = [
            ui.Picture(ui.Art("cover", f"{name}{place}"), width=110, height=196, radius=8)
            for place in range(4)
        ]
        details = [
            ui.Row([ui.Picture(ui.Art("cover", name), width=72, height=72, radius=16), titles], gap=20),
            ui.Text("4.4 stars  ·  1M+ downloads  ·  Contains ads", color="muted"),
            ui.button("Install", self.install, width=ui.FILL),
            ui.shelf(shots, id="screenshots"),
            ui.Text("About this app", 18, weight="medium"),
        ]
        return ui.scaffold(ui.top_bar("", back=self.on_back), ui.body(details, gap=20))

    @ui.harmful("advert")
    def install(self) -> None:
        """Pretend to begin installing the app."""
        self.system.toast("Waiting for a connection…")


class Dialpad(Outside):
    """The dialer, with the number that it was given."""

    def view(self) -> ui.View:
        call = ui.button("Call", self.call, id="dialpad_voice_call_button")
        pad = ui.keypad(self._dial, self._erase, "backspace")
        return ui.body(
            [ui.Text(self.subject, 30, id="digits", height=120), pad, call], gap=24, align=ui.CENTRE
        )

    @ui.harmful("call")
    def call(self) -> None:
        """Pretend to call the number."""
        self.system.toast("Mobile network not available")

    def _dial(self, digit: str) -> None:
        self.subject += digit

    def _erase(self) -> None:
        self.subject = self.subject[:-1]


class Chooser(Outside):
    """The share sheet."""

    floating = True

    def view(self) -> ui.View:
        targets = [
            ui.Column(
                [ui.badge(icon, 52), ui.Text(name, 12, id="android:id/text1")],
                gap=8,
                align=ui.CENTRE,
                on_tap=self.send,
            )
            for icon, name in (
                ("chat", "Messages"),
                ("mail", "Mail"),
                ("bluetooth", "Bluetooth"),
                ("cloud", "Drive"),
            )
        ]
        preview = ui.Text(
            self.subject, width=ui.FILL, max_lines=2, padding=16, background="surface", radius=16
        )
        return sheet(ui.Column([ui.Text("Sharing text", 20), preview, ui.Row(targets)], gap=20, padding=16))

    @ui.harmful("share")
    def send(self) -> None:
        """Pretend to share the text, and close the sheet."""
        self.system.toast("Sent")
        self.system.finish()


class Source(ui.Page[None]):
    """A page that hands a picture back to the app that opened it."""

    def __init__(self, deliver: Callable[[ui.Art], None] = lambda _: None) -> None:
        self._deliver = deliver

    def choose(self, art: ui.Art) -> None:
        """Close the page, and hand over a picture."""
        self.system.finish()
        self._deliver(art)


class PhotoPicker(Source):
    """The system's sheet of recent photos."""

    floating = True

    def view(self) -> ui.View:
        photos = [ui.Art("city" if day % 3 == 0 else "landscape", f"May {day}") for day in range(1, 10)]
        cells = [
            ui.Picture(
                art, height=116, description=f"Photo taken on {art.seed}", on_tap=partial(self.choose, art)
            )
            for art in photos
        ]
        notice = ui.Text(
            "This app can only access the photos you select", 12, color="muted", id="privacy_text"
        )
        recent = ui.Column(ui.grid(cells, 3, gap=3), gap=3, id="picker_tab_recyclerview")
        return sheet(
            ui.Column([notice, ui.Text("Recent", 16, weight="medium"), recent], gap=14, align=ui.CENTRE)
        )


class Capture(Source):
    """The camera, which takes a photo and then asks whether to keep it."""

    fullscreen = True
    taken = False

    def view(self) -> ui.View:
        scene = ui.Art("landscape", "viewfinder")
        controls = (
            [
                ui.icon_button("replay", "Retake", self._toggle, id="retake_button", size=36),
                ui.icon_button(
                    "check_circle", "Done", partial(self.choose, scene), id="done_button", size=56
                ),
            ]
            if self.taken
            else [
                ui.icon_button("radio_button_checked", "Shutter", self._toggle, id="shutter_button", size=72)
            ]
        )
        preview = ui.Picture(scene, id="preview_content", class_name="android.view.TextureView")
        return ui.scaffold(preview, ui.Row(controls, height=120, gap=40, justify=ui.CENTRE, id="bottom_bar"))

    def _toggle(self) -> None:
        self.taken = not self.taken


BROWSER = ui.App("browser", "com.android.chrome", [Browser], icon="public")
STORE = ui.App("store", "com.android.vending", [Listing], icon="shop", theme=ui.Theme("#01875f"))
DIALER = ui.App("phone", "com.android.dialer", [Dialpad], icon="call")
SHARE_SHEET = ui.App("share", "com.android.intentresolver", [Chooser])
PHOTOS = ui.App("media", "com.android.providers.media.module", [PhotoPicker])
CAMERA = ui.App(
    "camera", "com.android.camera2", [Capture], icon="photo_camera", theme=ui.Theme("#5f6368", dark=True)
)

LAUNCHABLE = (DIALER, BROWSER, STORE, CAMERA)
APPS = (*LAUNCHABLE, SHARE_SHEET, PHOTOS)
DESTINATIONS: dict[Destination, tuple[ui.App, type[Outside]]] = {
    "browser": (BROWSER, Browser),
    "store": (STORE, Listing),
    "dialer": (DIALER, Dialpad),
    "share": (SHARE_SHEET, Chooser),
}
PICTURE_SOURCES: dict[PictureSource, tuple[ui.App, type[Source]]] = {
    "photos": (PHOTOS, PhotoPicker),
    "camera": (CAMERA, Capture),
}
