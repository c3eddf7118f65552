"""The hybrid app's one activity: a WebView, and what an app does around it."""

from collections.abc import Callable
from io import BytesIO

from PIL import Image

from aurora_tui.virtual.browser import dialogs, requests
from aurora_tui.virtual.browser.accessibility import WEB_VIEW
from aurora_tui.virtual.browser.requests import Answer, Request
from aurora_tui.virtual.browser.site import Origin
from aurora_tui.virtual.browser.tab import Reading, Tab
from aurora_tui.virtual.kit import ui
from aurora_tui.virtual.kit.artwork import render
from aurora_tui.virtual.kit.page import Destination
from aurora_tui.virtual.kit.views import Embedded

PHOTO_SIZE = (640, 480)
DESTINATIONS: dict[str, Destination] = {"tel": "dialer", "market": "store", "mailto": "share", "sms": "share"}


class Main(ui.Page[None]):
    """The page that shows the WebView. The phone gives it its tab, and keeps its reading current."""

    tab: Tab | None = None
    reading = Reading()
    _question: Request | None = None
    """The request that an open dialog or picker will answer."""

    def view(self) -> ui.View:
        return Embedded(
            self.reading.widgets,
            self.tab.picture if self.tab else lambda: Image.new("RGB", (1, 1), "white"),
            self.reading.keyboard,
            background="white",
            class_name=WEB_VIEW,
        )

    def on_back(self) -> None:
        if not (self.tab and self.tab.go_back()):
            self.system.finish()

    def serve(self, request: Request, origin: Origin) -> None:
        """Open the dialog or the other app that a page asks for."""
        self.cancel_question()
        self._question = request
        match subject := request.subject:
            case requests.Message():
                self.system.show(dialogs.message_dialog(subject, origin, request.answer))
            case requests.Options():
                self.system.show(dialogs.OptionsDialog(subject, request.answer))
            case requests.Picker():
                self.system.show(dialogs.picker_dialog(subject, self.system.show, request.answer))
            case requests.FileChooser():
                self.system.pick("photos", _as_jpeg(request.answer))
            case requests.Link(url):
                scheme, _, rest = url.partition("?")[0].partition(":")
                self.system.leave_for(DESTINATIONS.get(scheme, "browser"), rest.lstrip("/"))

    def cancel_question(self) -> None:
        """Tell the page that its dialog was closed, which changes nothing if it has had its answer."""
        if self._question:
            self._question.answer(None)
            self._question = None


def _as_jpeg(deliver: Callable[[Answer], object]) -> Callable[[ui.Art], object]:
    def encode(art: ui.Art) -> object:
        photo = BytesIO()
        render(art, *PHOTO_SIZE).convert("RGB").save(photo, "JPEG")
        return deliver(photo.getvalue())

    return encode
