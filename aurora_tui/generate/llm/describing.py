"""A screen as the model is shown it: an outline whose lines are selectors, and a picture."""

from collections import defaultdict
from collections.abc import Iterator
from io import BytesIO

from PIL import ImageDraw, ImageFont

from aurora_tui.analysis.fields.columns import ColumnMatcher
from aurora_tui.analysis.fields.forms import find_forms
from aurora_tui.analysis.fields.hierarchy import fields_in_hierarchy
from aurora_tui.analysis.lists import scrolls_sideways
from aurora_tui.analysis.screen import analyse
from aurora_tui.generate.llm.private_areas import private_areas
from aurora_tui.navigate.heuristics.model import Heuristics
from aurora_tui.screen import Screen, Widget
from aurora_tui.screen.masking import COVER, mask_text, masked
from aurora_tui.screen.roles import label_of
from aurora_tui.screen.selector import Match, Selector, by_id, quoted, selector_for
from aurora_tui.screen.selector_index import TextField
from aurora_tui.screen.silhouette import SYSTEM_BACKDROPS
from aurora_tui.workspace.values.form_values import FormValues

ANOTHER_APP = "(another app)"
MAX_LINES = 150
TEXT_LENGTH = 100
FIELDS: tuple[TextField, ...] = ("text", "description", "hint")
PICTURE_SIDE = 896
NUMBER_SIZE = 16
INK = (220, 0, 90)


class ScreenDescriber:
    """What puts one app's screens into words and pictures. It leaves out secrets and other apps."""

    def __init__(self, app: str, heuristics: Heuristics, values: FormValues) -> None:
        self.app = app
        self.values = values
        self._vocabulary = heuristics.vocabulary
        self._columns = ColumnMatcher(values.columns, heuristics.columns, heuristics.vocabulary, lambda: None)

    def without_secrets(self, text: str) -> str:
        """A text with the secrets masked."""
        return mask_text(text, self.values.secrets)

    def outline(self, screen: Screen) -> list[str]:
        """What is in front, nested as in the hierarchy, with its rows, forms and icons marked."""
        if screen.package != self.app:
            return [ANOTHER_APP]
        screen = masked(screen, self.values.secrets)
        states = {"(a dialog or a menu)": analyse(screen).is_overlay, "(the keyboard is up)": screen.keyboard}
        lines = [*(state for state, holds in states.items() if holds), *_Outline(screen, self._notes(screen))]
        return first(lines, MAX_LINES)

    def contents(self, screen: Screen) -> list[str]:
        """A line for each widget in front that says or does something, to compare screens by."""
        if screen.package != self.app:
            return [ANOTHER_APP]
        front = analyse(masked(screen, self.values.secrets)).structure.front
        return [_line(w) for w in front if w.label or w.checkable or (w.lasting_id and w.clickable)]

    def picture(self, screen: Screen) -> bytes | None:
        """The screenshot, if any, as a JPEG with private parts covered and a number on each wordless icon."""
        if screen.package != self.app or screen.picture is None or screen.picture.black:
            return None
        screen = masked(screen, self.values.secrets)
        assert screen.picture is not None
        image = screen.picture.image()
        for box in private_areas(screen):
            image.paste(COVER, box)
        image.thumbnail((PICTURE_SIDE, PICTURE_SIDE))
        scale = image.width / screen.size.width
        pen, font = ImageDraw.Draw(image), ImageFont.load_default(NUMBER_SIZE)
        for number, icon in enumerate(_icons(screen), 1):
            box = icon.box.scaled(scale, scale)
            pen.rectangle(box, outline=INK)
            pen.rectangle((box.left, box.top, *pen.textbbox(box[:2], f" {number} ", font)[2:]), INK)
            pen.text(box[:2], f" {number} ", "white", font)
        encoded = BytesIO()
        image.save(encoded, "JPEG", quality=80)
        return encoded.getvalue()

    def _notes(self, screen: Screen) -> dict[Widget, list[str]]:
        """What the analysis knows of some widgets, beyond their own attributes."""
        analysis, notes = analyse(screen), defaultdict(list)
        for row in analysis.structure.rows:
            if len(row.parts) > 1 or analysis.structure.is_listed(row.widget):
                notes[row.widget].append("row")
        for widget in analysis.structure.front:
            if scrolls_sideways(widget, screen):
                notes[widget].append("scrolls sideways")
        forms = find_forms(analysis, fields_in_hierarchy(analysis, self._columns), self._vocabulary)
        for number, form in enumerate(forms, 1):
            for field in form.fields:
                if field.widget:
                    caption = "" if field.label in (field.widget.hint, field.text) else field.label
                    notes[field.widget] += [
                        f"form {number}",
                        *([f"called {quoted(caption[:TEXT_LENGTH])}"] if caption else []),
                        *(["password"] if field.widget.password else []),
                    ]
        for number, icon in enumerate(_icons(screen), 1):
            notes[icon].append(f"icon {number}, reached by `{selector_for(icon, screen)}`")
        return notes


class _Outline:
    """The lines for the widgets in front. A holder that has nothing to say, and one child, is left out."""

    def __init__(self, screen: Screen, notes: dict[Widget, list[str]]) -> None:
        self._notes = notes
        front = [w for w in analyse(screen).structure.front if w.name not in SYSTEM_BACKDROPS]
        self._branches: dict[int | None, list[Widget]] = defaultdict(list)
        shown = {widget.index for widget in front}
        # Children come after their parents, so each holder's branches are known when it is reached.
        for widget in reversed(front):
            below = self._branches[widget.index]
            is_telling = widget.label or widget.lasting_id or widget.interactive or widget.selected
            holder = next((each.index for each in screen.ancestors(widget) if each.index in shown), None)
            self._branches[holder][:0] = [widget] if is_telling or widget in notes or below[1:] else below

    def __iter__(self) -> Iterator[str]:
        return self._lines(None, 0)

    def _lines(self, holder: int | None, depth: int) -> Iterator[str]:
        for widget in self._branches[holder]:
            chain = [widget]
            while len(below := self._branches[chain[-1].index]) == 1:
                chain += below
            yield " " * depth + " > ".join(map(self._noted, chain))
            yield from self._lines(chain[-1].index, depth + 1)

    def _noted(self, widget: Widget) -> str:
        notes = self._notes.get(widget)
        return f"{_line(widget)} ({', '.join(notes)})" if notes else _line(widget)


def first(lines: list[str], limit: int) -> list[str]:
    """The first lines of a list, and a last that counts the others."""
    return lines[:limit] + ([f"({len(lines) - limit} more)"] if len(lines) > limit else [])


def _line(widget: Widget) -> str:
    """A selector that says all that a widget shows."""
    texts = ((field, getattr(widget, field)) for field in FIELDS)
    matches = (Match(field, text[:TEXT_LENGTH], len(text) > TEXT_LENGTH) for field, text in texts if text)
    states = {
        "clickable": widget.clickable and not (widget.editable or widget.checkable),
        "long_clickable": widget.long_clickable and not widget.editable,
        "scrollable": widget.scrollable,
        "checked": widget.checkable and widget.checked,
        "unchecked": widget.checkable and not widget.checked,
        "selected": widget.selected,
        "disabled": not widget.enabled,
    }
    name = by_id(widget).id if widget.lasting_id else ""
    return str(Selector(name, widget.kind, tuple(matches), tuple(filter(states.__getitem__, states))))


def _icons(screen: Screen) -> list[Widget]:
    """The controls that have no words, so that only the picture tells what they are."""
    controls = analyse(screen).structure.controls
    holders = {holder for control in controls for holder in screen.ancestors(control)}
    return [w for w in controls if not (w.editable or w in holders or label_of(w, screen))]
