"""Run folders written by hand, and a report read back as a tree."""

from datetime import datetime

from lxml import html
from PIL import Image

from aurora_tui.analysis.locator import WidgetLocator
from aurora_tui.check.bug import Bug
from aurora_tui.check.folder import save_bug, save_evidence
from aurora_tui.check.step import BugStep
from aurora_tui.events import ActionSent, BugSaved, Entry, RunStarted, ScreenSeen
from aurora_tui.report.page import write_report
from aurora_tui.screen import Box, Picture, Screen
from aurora_tui.workspace.run_log import RunFolder
from tests.device.stage import APP, MAIN, SIZE, button, window

TAP = {"action": "tap", "at": [180, 70]}
HOSTILE = (
    '</pre></title></svg></textarea><script>alert(1)</script><img src=x onerror=alert(1)> "&amp; {{7*7}}'
)


class Log:
    """Each event takes a second."""

    def __init__(self, workspace, app=APP, serial="one", explorer="builtin"):
        self.folder = RunFolder.create(workspace, datetime(2026, 1, 2))
        self.time = 0
        self.add(RunStarted(app, serial, 7, explorer, "aurora", "2026-01-02T03:04:05+00:00"))

    def add(self, *events, seconds=1):
        for event in events:
            self.folder.append(Entry(self.time, event))
            self.time += seconds
        return self

    def see(self, *names, in_app=True, activity=MAIN):
        """A screen whose one button has its name, and a tap on that button."""
        for name in names:
            picture = Picture.from_image(Image.new("RGB", SIZE, (ord(name[0]), 90, 200)))
            self.folder.store(name, Screen(SIZE, picture, window(button(name.title(), 1))))
            self.add(ScreenSeen(name, name, activity, in_app), ActionSent("explorer", TAP, "untried"))
        return self

    def bug(self, name, steps=2, status="confirmed", text=None):
        locator = WidgetLocator(
            "android.widget.Button", "", text or "Home", "", Box(0, 50, 360, 90), alone=True
        )
        lead_up = (BugStep(TAP, "explorer", SIZE, screen="home", mark=locator),) * steps
        words = (text or f"Title of {name}", APP, True, text or "One more.", text or "Two more.")
        bug = Bug(name, "violation", *words, "clear", "cart", status, lead_up=lead_up)
        save_evidence(save_bug(bug, self.folder), text or "W Cart: twice", None)
        return self.add(BugSaved(name, bug.title, bug.kind, status, steps, 1))


def page_of(*logs):
    return html.fromstring(write_report([log.folder for log in logs]).read_text(encoding="utf-8"))


def texts(page, path):
    return [" ".join(element.text_content().split()) for element in page.xpath(path)]
