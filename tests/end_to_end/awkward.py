"""An app whose texts would do harm if they were taken for code, and which is careless with its password."""

import json
from dataclasses import dataclass, field
from urllib.parse import quote

from aurora_tui.virtual.kit import ui

PASSWORD = "Tr0ub\"4dor\\&<'3 $x"
TOKEN = "eyJhbGciOiJub25lIn0.eyJzdWIiOiJhbm4ifQ.c2lnbmVk"
USERNAME = "=1+1 $(id) `id` \"a\" 'b' [bold]c[/] <script>d</script> ../e %s"
LABEL = '../$(id) "\'\'\'""" [/bold] <script>x()</script> \x9b31m \u202e {{7*7}}'
ESCAPE = "\x1b]0;title\x07\x1b[31m"


@dataclass
class Data:
    signed_in: bool = False
    items: list = field(default_factory=list)


class LogIn(ui.Page[Data]):
    def on_create(self):
        if self.data.signed_in:
            self.replace(Home())

    def view(self):
        parts = [
            ui.text_field(self.form["username"], "Username"),
            ui.text_field(self.form["password"], "Password", kind="password"),
            ui.button("Log in", self.enter, id="log_in"),
        ]
        return ui.scaffold(ui.top_bar("Log in"), ui.Column(parts, gap=8))

    def enter(self):
        if (self.form["username"].text, self.form["password"].text) == (USERNAME, PASSWORD):
            self.data.signed_in = True
            self.replace(Home())


class Home(ui.Page[Data]):
    def view(self):
        parts = [
            ui.Text(f"{len(self.data.items)} items", id="total"),
            ui.Text(f"Signed in with {PASSWORD}", id="account"),
            ui.button(f"Add {LABEL}", self.add, id="add"),
            ui.button("Xyzzy", self.add, id="xyzzy"),
            ui.button(f"Sync everything for the holder of {PASSWORD}", self.sync, id="sync"),
        ]
        return ui.scaffold(ui.top_bar(f"=cmd {ESCAPE}"), ui.Column(parts, gap=8))

    def add(self):
        self.data.items.append(LABEL)

    def sync(self):
        raise ValueError(f"{ESCAPE}{LABEL} /in/{quote(PASSWORD)} {json.dumps([PASSWORD])} {TOKEN}")


APP = ui.App("awkward", "org.test.awkward", [LogIn, Home], data=Data)
