"""Forms sketched on a blank picture, with the lines that OCR would read, and forms of real apps."""

import csv
import json
from dataclasses import replace

import pytest
from PIL import Image, ImageDraw

from aurora_tui.analysis.fields import drawn
from aurora_tui.analysis.screen import analyse
from aurora_tui.navigate.heuristics.finder import WidgetFinder
from aurora_tui.navigate.plan import HeuristicPlanner
from aurora_tui.recognize.ocr import TextLine, with_lines
from aurora_tui.screen import Box, Point
from aurora_tui.screen.files import load_screen
from aurora_tui.workspace.paths import Workspace
from aurora_tui.workspace.values.columns import DEFAULT_VALUES
from tests.fake_driver import shipped_heuristics
from tests.navigate.stage import READER

WIDTH, HEIGHT = 540, 960
LETTER = 11


class Sketch:
    def __init__(self, folder):
        self._folder = folder
        self._image = Image.new("RGB", (WIDTH, HEIGHT), "white")
        self._pen = ImageDraw.Draw(self._image)
        self._lines = []

    def write(self, text, x, y):
        box = (x / WIDTH, (y - 16) / HEIGHT, (x + LETTER * len(text)) / WIDTH, (y + 16) / HEIGHT)
        self._lines.append(TextLine(text, box, 1))
        self._pen.text((x + 4, y), text, "black", anchor="lm", font_size=18)

    def field(self, y, text="", look="ruled", left=40):
        box = Box(left, y - 22, WIDTH - 40, y + 22)
        if look == "ruled":
            self._pen.line((box.left, box.bottom, box.right, box.bottom), "grey", 2)
        else:
            fill, outline = ("white", "grey") if look == "outlined" else ("#f7f7f7", None)
            self._pen.rounded_rectangle(box, 6, fill, outline)
        if text:
            self.write(text, left + 10, y)
        return box

    def dots(self, y):
        for x in range(56, 150, 12):
            self._pen.ellipse((x, y - 3, x + 6, y + 3), "black")
        return self.field(y)

    def icon(self, y):
        self._pen.rectangle((50, y - 9, 66, y + 9), "grey")

    def button(self, y, text=""):
        self._pen.rectangle((40, y - 25, WIDTH - 40, y + 25), "#2080f0")
        if text:
            self.write(text, (WIDTH - LETTER * len(text)) // 2, y)

    def typed(self, boxes, motif="form"):
        """The column that the plan types into each box, then any that it types elsewhere."""
        path = self._folder / "sketch.png"
        self._image.save(path)
        planner = HeuristicPlanner(
            Workspace(self._folder), lambda: None, lambda s: with_lines(s, self._lines)
        )
        steps = [step for step in planner.plan(load_screen(path), [motif]).steps if step["action"] == "type"]
        typed = {Point(round(s["at"][0] * WIDTH), round(s["at"][1] * HEIGHT)): s["column"] for s in steps}
        inside = [typed.pop(next(filter(box.contains, typed), None), None) for box in boxes]
        return inside + list(typed.values())


@pytest.fixture
def sketch(tmp_path):
    return Sketch(tmp_path)


@pytest.mark.parametrize("look", ["ruled", "outlined", "pale"])
def test_a_label_above_an_empty_field_leads_to_it(sketch, look):
    sketch.write("Surname", 40, 200)
    assert sketch.typed([sketch.field(245, look=look)]) == ["last_name"]


def test_a_field_without_a_label_is_known_only_by_a_value_that_tells_its_column(sketch):
    boxes = [sketch.field(200, "Kim"), sketch.field(270, "kim@example.org"), sketch.dots(340)]
    assert sketch.typed(boxes) == [None, "email", "password"]


def test_of_a_log_in_and_a_sign_up_only_the_log_in_is_filled(sketch):
    boxes = [sketch.field(200, "Username"), sketch.field(270, "Password")]
    sketch.button(360, "Log in")
    boxes += [sketch.field(500, "Email"), sketch.field(570, "New password")]
    sketch.button(660, "Register")
    assert sketch.typed(boxes, "login") == ["username", "password", None, None]


@pytest.mark.parametrize("motif", ["list", "onboarding", "settings", "terms"])
def test_a_plain_form_is_filled_whatever_it_was_taken_for(sketch, motif):
    box = sketch.field(300, "Mobile number")
    sketch.button(400, "Text me")
    assert sketch.typed([box], motif) == ["phone"]


def test_the_top_row_of_a_keyboard_is_no_keypad(sketch):
    boxes = [sketch.field(200, "Username"), sketch.field(270, "Password")]
    for digit in range(10):
        sketch.write(str(digit), 20 + 52 * digit, 620)
    assert sketch.typed(boxes, "login") == ["username", "password"]


def test_the_password_is_not_typed_into_a_field_that_cannot_be_read(sketch):
    boxes = [sketch.field(200), sketch.field(270)]
    sketch.icon(200)
    sketch.icon(270)
    sketch.button(370)
    assert sketch.typed(boxes, "login") == [None, None]


def nothing(*_):
    return None


RULES = {
    "_is_sentence": (nothing, "316b6936d9 ccc77c65b9 f2b8131a85"),
    "_is_heading": (nothing, "0b1600752c 8535de4290 ccc77c65b9"),
    "_is_link": (nothing, "1b7a2c0284 3059b1b679 444fef1fee"),
    "_is_repeat": (nothing, "1b7a2c0284 2cdcd16a4a ff73a5b2f9"),
    "_may_be_asked_twice": (nothing, "8535de4290 97cc472311 f938891eac"),
    "_slot_under": (nothing, "316b6936d9 444fef1fee 58a5ced678"),
    "_value_beside": (nothing, "1cd09bbba4 952aa43e9c c87424d3d2"),
    "_value_inside": (nothing, "44774b8717 91ff152eb0 f92a22612e"),
    "_filled_fields": (lambda *_: (), "937044e98c ccc77c65b9 f2b8131a85"),
}
"""Each rule's function, a stand-in that turns it off, and pictures of the training corpus that it helps."""


def fields_right_less_wrong(screen, labelled):
    """As the corpus is scored, a labelled field is right if the last column typed into it fits."""
    finder = WidgetFinder(shipped_heuristics().current, tuple(DEFAULT_VALUES), lambda: None)
    width, height = screen.size

    def is_in(field, label):
        left, top, right, bottom = label["box"]
        return left <= field.box.centre.x / width <= right and top <= field.box.centre.y / height <= bottom

    found = finder.fields(analyse(screen))
    right = 0
    for label in labelled:
        typed = [field.column for field in found if is_in(field, label)]
        right += bool(typed) and typed[-1] in label["columns"]
    return right - (len(found) - right)


@pytest.mark.parametrize("rule", RULES)
def test_each_rule_helps_on_real_screens_of_three_apps(rule, shared, monkeypatch):
    folder, (stand_in, listed) = shared / "corpus" / "train", RULES[rule]
    apps = {row["id"]: row["app"] for row in csv.DictReader((folder / "labels.csv").read_text().splitlines())}
    ways = {way["id"]: way for way in map(json.loads, (folder / "ways.jsonl").read_text().splitlines())}
    names = listed.split()
    assert len({apps[name] for name in names}) >= 3
    screens = {name: READER.read(replace(load_screen(folder / f"{name}.webp"), widgets=())) for name in names}

    def scores():
        return {name: fields_right_less_wrong(screens[name], ways[name]["fields"]) for name in names}

    with_rule = scores()
    monkeypatch.setattr(drawn, rule, stand_in)
    assert [name for name, without in scores().items() if with_rule[name] > without] == names
