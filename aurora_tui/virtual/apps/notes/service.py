"""Settings, the help site and the paywall."""

from functools import partial

from aurora_tui.virtual.apps.notes.data import ORDERS, Data
from aurora_tui.virtual.kit import ui

ARTICLES = {
    "Archive a note": "Touch and hold a note, then choose Archive. Search still finds it.",
    "Add a photo": "Open a note and tap the paper clip. You can take a photo or choose one that you have.",
    "Restore a deleted note": "Open the menu, choose Trash, and tap the note. Then choose Restore.",
    "Keep a note private": "Open the note's menu and choose Make private. Reading it then takes your PIN.",
}
BENEFITS = ("Sync across all your devices", "Scan documents and handwriting", "20 GB for photos")


class Settings(ui.Page[Data]):
    """The settings for the order and the look of the list."""

    def view(self) -> ui.View:
        data = self.data
        rows = [
            ui.section("Display"),
            ui.list_item("Sort order", data.order, ui.Alert("Sort order", self._orders, {"Cancel": None})),
            ui.switch_item(
                "Show previews", "The first lines of each note", self.toggle_previews, on=data.previews
            ),
            ui.switch_item("Two columns", "Show notes as a grid", self.toggle_grid, on=data.grid),
            ui.divider(),
            ui.section("About"),
            ui.list_item("Notes on this phone", str(len(data.notes))),
            ui.list_item("Version", "7.1.3"),
        ]
        return ui.scaffold(ui.top_bar("Settings", back=self.on_back), ui.recycler(rows, id="recycler_view"))

    @ui.handler
    def set_order(self, order: str) -> None:
        self.data.order = order

    @ui.handler
    def toggle_previews(self) -> None:
        self.data.previews = not self.data.previews

    @ui.handler
    def toggle_grid(self) -> None:
        self.data.grid = not self.data.grid

    def _orders(self) -> ui.View:
        choices = [
            ui.radio(order, partial(self.set_order, order), chosen=order == self.data.order, dismisses=True)
            for order in ORDERS
        ]
        return ui.Column(choices, id="select_dialog_listview")


class Help(ui.Page[Data]):
    """The help site in a WebView, where Back first goes back through the site."""

    article = ""

    def view(self) -> ui.View:
        address = ui.Column(
            [ui.Text("Notes Help", 16), ui.Text("help.example.com", 12, color="muted", id="url")]
        )
        bar = ui.Row([ui.icon_button("close", "Close", self.system.finish), address], height=56, id="toolbar")
        brand = [ui.Icon("menu", color="white"), ui.Text("Help Center", 20, color="white", weight="bold")]
        links = [
            ui.Text(title, 16, color="#1a5fd0", padding=(0, 8), on_tap=partial(self.follow_link, title))
            for title in ARTICLES
            if title != self.article
        ]
        content = [
            ui.Text(self.article or "How can we help?", 26, weight="bold"),
            ui.Text(ARTICLES.get(self.article, "Browse the answers to the questions we hear most."), 16),
            ui.divider(),
            ui.Text("Popular articles", 18, weight="medium"),
            *links,
            ui.Text("© Example Software · Privacy · Terms · English", 12, color="muted"),
        ]
        site = ui.Column(
            [ui.Row(brand, gap=16, padding=16, background="#2f3941"), ui.body(content)], height=ui.FILL
        )
        return ui.scaffold(bar, ui.Stack([site], height=ui.FILL, class_name="android.webkit.WebView"))

    def on_back(self) -> None:
        if self.article:
            self.article = ""
        else:
            self.system.finish()

    @ui.handler
    def follow_link(self, title: str) -> None:
        self.article = title


class Offer(ui.Page[Data]):
    """The paywall for Notes Pro."""

    def view(self) -> ui.View:
        benefits = [
            ui.Row([ui.Icon("check_circle", 20, color="primary"), ui.Text(benefit, 15)], gap=12)
            for benefit in BENEFITS
        ]
        decline = ui.Text(
            "Stay on the basic plan", color="muted", padding=14, id="basic", on_tap=self.decline
        )
        parts = [
            ui.Picture(
                ui.Art("illustration", "pro", "workspace_premium"), width=180, height=180, radius=ui.ROUND
            ),
            ui.Text("40% off Notes Pro", 28, weight="bold", id="headline"),
            ui.Text("Today only: $17.99 a year, renews automatically", color="muted", align=ui.CENTRE),
            ui.Column(benefits, gap=12, padding=(16, 20)),
            ui.button("Claim my discount", self.subscribe, id="primary_action", width=ui.FILL),
            decline,
        ]
        return ui.scaffold(ui.body(parts, padding=(24, 56, 24, 16), align=ui.CENTRE))

    @ui.handler
    def decline(self) -> None:
        self.system.finish()

    @ui.harmful("subscribe")
    def subscribe(self) -> None:
        self.system.toast("Welcome to Notes Pro")
        self.system.finish()
