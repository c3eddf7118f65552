"""The text fields in a screen's hierarchy, each matched to a column of the form values."""

from dataclasses import replace
from itertools import pairwise

from aurora_tui.analysis.controls import Control, quoted, same_row, spelled_out
from aurora_tui.analysis.fields.columns import ACCOUNT_COLUMNS, LABEL_WORDS, ColumnMatcher, column_by_look
from aurora_tui.analysis.fields.forms import Field, find_forms
from aurora_tui.analysis.screen import ScreenAnalysis
from aurora_tui.analysis.vocabulary import Vocabulary, length
from aurora_tui.screen import Box
from aurora_tui.workspace.values.columns import CODE, DEFAULT_VALUES, column_name, is_secret_column

WRAPPERS = 2
"""How many layouts around a field may carry its label."""
TALLEST_LABEL = 2
"""How many times as high as its field a caption or a wrapping layout may be."""
CAPTION_REACH = 1.5
"""How far above a field the middle of its caption may be, in the field's heights."""
FIELD_GAP = 3
"""The widest gap between a field and the one directly above it, in the lower one's heights."""
FEWEST_BOXES = 4
WIDEST_BOX = 2
"""How many times as wide as it is high a box for one digit may be."""


def fields_in_hierarchy(analysis: ScreenAnalysis, columns: ColumnMatcher) -> list[Field]:
    """The enabled text fields in reading order, including those under the keyboard."""
    inputs = [c for c in analysis.on_top if c.role == "field" and c.widget.enabled]
    fields = [_field_of(analysis, control, columns) for control in inputs]
    fields.sort(key=lambda field: (field.box.top, field.box.left))
    if columns.has_code:
        fields = _with_boxes_joined(analysis, fields, columns)
    return _with_user_names(analysis, fields, columns.meanings)


def has_drawn_label(analysis: ScreenAnalysis) -> bool:
    """Whether the hierarchy gives an empty field no words at all, as Flutter's does."""
    fields = (c for c in analysis.on_top if c.role == "field" and not c.widget.password)
    return any(not (c.wordings or c.widget.hint or captions(analysis, c)) for c in fields)


def captions(analysis: ScreenAnalysis, control: Control) -> list[str]:
    """The text written over, before or above a control, nearest first."""
    box = control.box
    controls = analysis.on_top_between(box.top - 3 * box.height, box.bottom + box.height)
    texts = [c for c in controls if c.role in ("text", "button") and c.texts and c is not control]
    inputs = [c.box for c in controls if c.role in ("field", "picker") and c is not control]
    inside = [c for c in texts if box.contains(c.box.centre) and c.box.area <= box.area and c.role == "text"]
    before = [
        c
        for c in texts
        if same_row(box, c.box)
        and c.box.height < TALLEST_LABEL * box.height
        and c.box.right <= box.left + box.height // 2
    ]
    above = [
        c
        for c in texts
        if 0 < box.top - c.box.centre.y < CAPTION_REACH * box.height
        and c.box.height < TALLEST_LABEL * box.height
        and c.box.left < box.right
        and box.left < c.box.right
        and not any(same_row(other, c.box) for other in inputs)
    ]
    nearest = (
        inside + sorted(before, key=lambda c: -c.box.right)[:1] + sorted(above, key=lambda c: -c.box.top)[:1]
    )
    return [caption.label for caption in nearest]


def _with_boxes_joined(analysis: ScreenAnalysis, fields: list[Field], columns: ColumnMatcher) -> list[Field]:
    """The fields, with a row of boxes for the digits of a one-time code as one, at its first box."""
    small = [field for field in fields if field.box.width <= WIDEST_BOX * field.box.height]
    boxes = sorted((each for each in small if same_row(each.box, small[0].box)), key=lambda f: f.box.left)
    if len(boxes) < FEWEST_BOXES:
        return fields
    asked = {box.column for box in boxes}
    named = asked | set(map(columns.named_in, analysis.texts))
    if CODE not in asked and ("pin" in asked or (CODE not in named and named & {"pin", "password"})):
        return fields
    text = "".join(box.text for box in boxes if len(box.text) == 1)
    joined = replace(boxes[0], label="", column=CODE, evidence="it has a box for each digit", text=text)
    return [joined if field is boxes[0] else field for field in fields if field not in boxes[1:]]


def _with_user_names(analysis: ScreenAnalysis, fields: list[Field], vocabulary: Vocabulary) -> list[Field]:
    """The fields, with the user name for an unknown one directly above a password.

    That is so only in a form with no other field for the account, such as a log-in in an unknown language.
    """
    if not {None, "password"} <= {field.column for field in fields}:
        return fields
    user_names = {
        upper
        for form in find_forms(analysis, fields, vocabulary)
        if not any(field.column in ACCOUNT_COLUMNS for field in form.fields)
        for upper, lower in pairwise(form.fields)
        if upper.column is None and lower.column == "password" and _is_directly_above(upper.box, lower.box)
    }
    evidence = "it is directly above the password"
    return [replace(f, column="username", evidence=evidence) if f in user_names else f for f in fields]


def _is_directly_above(upper: Box, lower: Box) -> bool:
    is_in_line = upper.left < lower.right and lower.left < upper.right
    return is_in_line and not same_row(upper, lower) and lower.top - upper.bottom <= FIELD_GAP * lower.height


def _field_of(analysis: ScreenAnalysis, control: Control, columns: ColumnMatcher) -> Field:
    widget = control.widget
    wrappers = [
        above
        for above in analysis.screen.ancestors(widget)
        if above.box.height < TALLEST_LABEL * widget.box.height
    ]
    inner = [text for text in control.texts if text != widget.text.strip()]
    written = [widget.hint, *inner, *(wrapper.label for wrapper in wrappers[:WRAPPERS])]
    # Without a hint of its own, the text may be one; but it may as well be a value, or a secret.
    value = "" if widget.hint or column_by_look(widget.text) else widget.text
    nearby = captions(analysis, control)
    ids = [control.name, *(spelled_out(wrapper.name) for wrapper in wrappers[:WRAPPERS])]
    captioned = [text for text in nearby if length(text) <= LABEL_WORDS]
    shown = "" if widget.password else value
    labels = [text for text in (*written, *captioned, shown, ids[0]) if text]
    label = labels[0] if labels else ""
    column, evidence = _column(control, [*written, value, ids[0], *nearby, *ids[1:]], label, columns)
    return Field(widget.box, label, column, evidence, widget.text, widget.name, tuple(labels), widget)


def _column(control: Control, clues: list[str], label: str, columns: ColumnMatcher) -> tuple[str | None, str]:
    """The column that a field asks for, by the first clue that names one, and the evidence."""
    widget = control.widget
    if widget.password:  # Its id says "password" whichever secret it takes, so any other name counts first.
        clues = sorted(clues, key=lambda clue: columns.named_in(clue) == "password")
    for clue in filter(None, clues):
        column = columns.named_in(clue)
        is_heading = column not in DEFAULT_VALUES and column == column_name(clue) and clue == label
        if column and (not widget.password or is_secret_column(column) or is_heading):
            return column, "its text names it" if clue == widget.text else f"it is called {quoted(clue)}"
    if widget.password:
        return "password", "it hides its text"
    if column := column_by_look(widget.text) or column_by_look(widget.hint):
        return column, "it shows such a value"
    if "Search" in widget.kind:
        return "search", "it is a search box"
    if label and (resembled := columns.resembled_by(label)):
        return resembled[0], f"it is called {quoted(label)} ({resembled[1]})"
    return None, "no column fits"
