"""Forms sketched on a blank picture, with the lines that OCR would read."""

import pytest
from PIL import Image, ImageDraw

from aurora_tui.navigate.plan import HeuristicPlanner
from aurora_tui.recognize.ocr import TextLine, with_lines
from aurora_tui.screen import Box, Point
from aurora_tui.screen.files import load_screen
from aurora_tui.workspace.paths import Workspace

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
def test_a_label_above_or_before_an_empty_field_leads_to_it(sketch, look):
    sketch.write("Surname", 40, 200)
    sketch.write("Postcode", 40, 350)
    boxes = [sketch.field(245, look=look), sketch.field(350, look=look, left=220)]
    assert sketch.typed(boxes) == ["last_name", "zip"]


def test_a_form_that_is_filled_in_and_shows_no_labels_is_filled_anew(sketch):
    values = ("Kim", "Lee", "kim@example.org", "10115")
    boxes = [sketch.field(200 + 70 * row, value) for row, value in enumerate(values)]
    boxes += [sketch.dots(480), sketch.dots(550)]
    assert sketch.typed(boxes) == ["first_name", "last_name", "email", "zip", "password", "password"]


def test_a_question_names_the_field_under_it_and_is_none_itself(sketch):
    sketch.write("What's your email address?", 127, 200)
    assert sketch.typed([sketch.field(300, "12", "pale")]) == ["email"]


def test_a_misread_hint_and_a_dialling_code_tell_their_columns(sketch):
    sketch.write("+44", 40, 340)
    boxes = [sketch.field(200, "Email"), sketch.field(270, "Passward"), sketch.field(340, left=120)]
    assert sketch.typed(boxes) == ["email", "password", "phone"]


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


def test_a_log_in_that_cannot_be_read_is_known_by_its_layout(sketch):
    boxes = [sketch.field(200), sketch.field(270)]
    sketch.button(370)
    assert sketch.typed(boxes, "login") == [None, None]
    sketch.icon(200)
    sketch.icon(270)
    assert sketch.typed(boxes, "login") == ["username", "password"]
