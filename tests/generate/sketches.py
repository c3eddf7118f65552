"""Small made-up screens and attempts, for the generator's unit tests."""

from dataclasses import dataclass, replace

from aurora_tui.generate.app_model import AppModel
from aurora_tui.generate.candidates import proposals_from
from aurora_tui.generate.evidence import Evidence, EvidenceStep, Move
from aurora_tui.generate.patterns.reasoner import LocalReasoner
from aurora_tui.generate.reasoner import Scene
from aurora_tui.screen import Box, Screen, Size, Widget
from tests.fake_driver import shipped_heuristics

APP = "org.example.pantry"
SIZE = Size(400, 800)
WHOLE, DIALOG = Box(0, 0, *SIZE), Box(40, 300, 360, 540)
LINE = 60
WORD = "qwertyui"
"""A text that the generator might have typed."""


@dataclass
class Node:
    widget: Widget
    children: tuple = ()
    across: bool = False

    @property
    def lines(self):
        return 1 if self.across or not self.children else sum(child.lines for child in self.children)


def node(kind, *children, id="", web_id="", across=False, **fields):
    resource_id = f"{APP}:id/{id}" if id else web_id
    return Node(Widget(WHOLE, f"android.widget.{kind}", resource_id=resource_id, **fields), children, across)


def text(words, id="", **more):
    return node("TextView", id=id, text=words, **more)


def button(words, id="", **more):
    return node("Button", id=id, text=words, clickable=True, **more)


def tick(words, checked, id="tick"):
    return node("CheckBox", id=id, description=words, clickable=True, checkable=True, checked=checked)


def field(hint, holds=""):
    return node("EditText", id=hint.lower(), hint=hint, text=holds, clickable=True)


def row(name, *parts):
    """An item. Its Share button, which all have, makes the rows a list at first sight."""
    parts = text(name, "name"), *parts, button("Share", "share")
    return node("LinearLayout", *parts, id="row", across=True, clickable=True)


def rows(*items):
    return node("RecyclerView", *(row(each) if isinstance(each, str) else each for each in items), id="list")


def page(title, *parts, activity=None, frame=WHOLE, package=APP):
    """The parts are stacked under the title. Each title has its own activity, unless one is given."""
    widgets = []

    def place(each, box, parent):
        index = len(widgets)
        widgets.append(replace(each.widget, box=box, index=index, parent=parent, package=package))
        top, width = box.top, box.width // max(len(each.children), 1)
        for number, child in enumerate(each.children):
            left, bottom = box.left + number * width, top + LINE * child.lines
            if each.across:
                place(child, Box(left, box.top, left + width, box.bottom), index)
            else:
                place(child, Box(box.left, top, box.right, bottom), index)
                top = bottom

    place(node("FrameLayout", text(title, "title"), *parts), frame, None)
    return Screen(SIZE, None, tuple(widgets), activity=f"{package}/{package}.{activity or title.split()[0]}")


def dialog(title, *parts):
    return page(title, *parts, activity="Pantry", frame=DIALOG)


def widget(screen, label, item=None):
    """The control with a label, or that holds a text with it. If an item is named, the one in its row."""
    among = screen.top if item is None else screen.descendants(widget(screen, item))
    found = next(each for each in among if label in (each.text, each.description, each.hint))
    return next((each for each in (found, *screen.ancestors(found)) if each.clickable), found)


def tap(label, item=None):
    return lambda screen: Move("tap", widget(screen, label, item).index)


def type_(label, words=WORD):
    return lambda screen: Move("type", widget(screen, label).index, words)


def press(gesture):
    return lambda _: Move(gesture)


def attempt(*course, start=0, done=None):
    """Screens with a move between each two. The last move, or move number `done`, completes the feature."""
    screens, moves = course[::2], course[1::2]
    steps = (
        EvidenceStep(before, move(before), after, "complete" if number == (done or len(moves)) else "success")
        for number, (before, move, after) in enumerate(zip(screens, moves, screens[1:], strict=False), 1)
    )
    return Evidence(APP, "", tuple(steps), start)


def reasoner():
    return LocalReasoner(shipped_heuristics().current)


def proposed(*evidence):
    """By title: each proposal's steps, its postcondition, and whether it is suspect."""
    return {
        each.property.title: (
            [str(line) for line in each.property.interaction.lines],
            [str(line) for line in each.property.postcondition.lines],
            each.standing == "suspect",
        )
        for each in proposals_from(evidence, reasoner(), AppModel.of(APP, evidence))
    }


def observed(*screens):
    app_model = AppModel(screens[0].package)
    for screen in screens:
        app_model.observe(screen)
    return app_model


def features(screen, motif=""):
    """By goal: the name of each feature's pattern."""
    found = reasoner().hypothesise(Scene(screen, observed(screen), motif))
    return {each.goal: each.pattern.name for each in found}
