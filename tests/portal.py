"""An app as companies have them: a password, then a one-time code, and pages behind deep links."""

from dataclasses import dataclass, field
from functools import partial
from types import SimpleNamespace

from aurora_tui.virtual.kit import ui

PACKAGE = "org.test.portal"
EMAIL, PASSWORD = "ada@corp.example", "correct-horse-9"
BOXES = [f"box{number}" for number in range(6)]
TEXTS = (".jsonl", ".json", ".xml", ".md", ".txt", ".html")
BROKEN = ui.Bug("broken-invoice", "crash", "The link to an invoice crashes the app.")


@dataclass
class Server:
    """It takes each code once, and only while `code()` gives it."""

    code: object = None
    offered: list = field(default_factory=list)
    taken: list = field(default_factory=list)
    opened: list = field(default_factory=list)

    def takes(self, code):
        self.offered.append(code)
        if is_good := code == self.code() and code not in self.taken:
            self.taken.append(code)
        return is_good


class Login(ui.Page):
    knows_account = False

    @property
    def asks_password(self):
        return self.knows_account or not self.data.account_first

    def view(self):
        password = ui.text_field(self.form["password"], "Password", kind="password")
        fields = [ui.text_field(self.form["email"], "Email"), *[password][: self.asks_password]]
        return ui.scaffold(ui.top_bar("Sign in"), ui.body([*fields, ui.button("Log in", self.enter)]))

    def enter(self):
        if self.form["email"].text != EMAIL:
            self.form["email"].error = "This account was not found"
        elif not self.asks_password:
            self.knows_account = True
        elif self.form["password"].text == PASSWORD:
            self.replace(Code())
        else:
            self.form["password"].error = "Wrong password, 2 tries left"


class Code(ui.Page):
    tapped = error = ""

    def view(self):
        if self.data.entry == "field":
            ask = ui.text_field(self.form["code"], "Verification code")
        elif self.data.entry == "keypad":
            ask = ui.keypad(self.key, lambda: None, "Erase")
        else:
            ask = ui.Row([self.box(place) for place in range(len(BOXES))], gap=6)
        parts = [ui.Text("Open your authenticator app"), ask, ui.button("Confirm", self.check)]
        return ui.scaffold(ui.top_bar("Two-factor authentication"), ui.body([*parts, ui.Text(self.error)]))

    def box(self, place):
        moved = partial(self.move_on, place) if self.data.entry == "boxes" else None
        return ui.Editor(self.form[BOXES[place]], max_length=1, width=44, height=52, on_change=moved)

    def move_on(self, place):
        if self.form[BOXES[place]].text and place + 1 < len(BOXES):
            self.system.focus(self.form[BOXES[place + 1]])

    def key(self, digit):
        self.tapped += digit

    def check(self):
        code = self.tapped + "".join(self.form[name].text for name in ("code", *BOXES))
        if self.data.server.takes(code):
            self.system.open(Home(), clear=True)
        self.tapped, self.error = "", "That code is invalid"


class Home(ui.Page):
    def view(self):
        return ui.scaffold(ui.top_bar("Home"), ui.button("Break", self.fail, id="break"))

    def fail(self):
        raise ValueError("it broke")


def portal(server, entry="field", account_first=False):
    """`entry` is how the code is asked for: a `field`, `boxes`, `stiff boxes` or a `keypad`."""
    data = SimpleNamespace(server=server, entry=entry, account_first=account_first)
    return ui.App("portal", PACKAGE, [Login, Code, Home], data=lambda: data)


def linked(server):
    """An app whose pages, but for the first, only links lead to."""

    class Lobby(ui.Page):
        def on_create(self):
            server.opened.append((type(self).__name__, self.link, dict(self.extras)))

        def view(self):
            return ui.scaffold(ui.top_bar(type(self).__name__), ui.Text("Nothing to do"))

    class Orders(Lobby):
        def view(self):
            return ui.scaffold(ui.top_bar("Orders"), ui.button("Refresh", self.refresh, id="refresh"))

        def refresh(self):
            if "faulty" in self.link:
                raise KeyError("order")

    class Invoice(Lobby):
        def on_create(self):
            if self.has(BROKEN):
                raise ValueError("no such invoice")

    class Leave(Lobby):
        pass

    class Private(Lobby):
        pass

    links = {"portal://orders": Orders, "https://corp.example/invoice/": Invoice, "portal://logout": Leave}
    return ui.App("portal", PACKAGE, [Lobby, Orders, Invoice, Leave, Private], bugs=[BROKEN], links=links)


def written(workspace):
    """All that Aurora has written in a workspace's runs."""
    return b"".join(path.read_bytes() for path in workspace.runs.rglob("*") if path.suffix in TEXTS)
