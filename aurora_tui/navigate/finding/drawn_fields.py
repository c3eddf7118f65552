"""Text fields that exist only in the picture, found by the labels and hints that OCR read."""

from aurora_tui.navigate.finding.columns import Columns, column_by_look
from aurora_tui.navigate.finding.controls import Control, quoted, same_row
from aurora_tui.navigate.finding.fields import Field
from aurora_tui.navigate.finding.view import TITLE_BAR, View
from aurora_tui.navigate.finding.vocabulary import Vocabulary
from aurora_tui.screen import Box, Point

MIN_SHARE_NAMED = 0.33
NOT_A_LABEL = (
    "agreement",
    "forgot",
    "guest",
    "log_in",
    "send",
    "send_code",
    "sign_up",
    "skip",
    "with_email",
    "with_other_account",
)
"""What makes "Forgot password" or "Log in with email" a link, although it names a column."""


def fields_in_picture(view: View, columns: Columns, meanings: Vocabulary) -> list[Field]:
    lines = [control for control in view.in_front if control.read and control.role == "text"]
    labels = {line: column for line in lines if (column := _labelled_column(view, line, columns, meanings))}
    fields: list[Field] = []
    for line, column in labels.items():
        value = _value_of(line, column, lines, labels)
        box = value.box if value else _empty_box(view, line, fields)
        evidence = f"the picture says {quoted(line.label)}"
        fields.append(
            Field(box, line.label, column, evidence, value.label if value else "", notes=line.texts)
        )
    for line in lines:
        look = column_by_look(line.label)
        if look and not any(same_row(field.box, line.box) for field in fields):
            fields.append(Field(line.box, "", look, "the picture shows such a value", line.label))
    fields.sort(key=lambda field: (field.box.centre.y, field.box.left))
    # A heading often names the field below it again. Only a password is asked for twice.
    last = {field.column: field for field in fields}
    distinct = {
        field.box: field for field in fields if field.column == "password" or last[field.column] is field
    }
    return list(distinct.values())


def _labelled_column(view: View, line: Control, columns: Columns, meanings: Vocabulary) -> str | None:
    text = line.label
    column = None if column_by_look(text) else columns.named_in(text)
    if column is None or (view.height_of(line.box) < TITLE_BAR and column != "search"):
        return None
    if meanings.opens_with(text, ["prompt"]):
        return None if view.is_prose(line) else column
    share = columns.share_named(text)
    is_link = meanings.says(text, NOT_A_LABEL) and (share < 1 / 2 or meanings.opens_with(text, NOT_A_LABEL))
    return column if share >= MIN_SHARE_NAMED and not is_link and not view.is_prose(line) else None


def _value_of(
    label: Control, column: str, lines: list[Control], labels: dict[Control, str]
) -> Control | None:
    """The hint or value beside a label, or right under it."""
    box = label.box
    others = [line for line in lines if len(line.label) > 1 and labels.get(line, column) == column]
    beside = [line for line in others if same_row(box, line.box) and line.box.centre.x > box.right]
    below = [
        line
        for line in others
        if 0 < line.box.centre.y - box.bottom < 2 * box.height and column_by_look(line.label) == column
    ]
    return min(beside, key=lambda line: line.box.left, default=None) or next(iter(below), None)


def _empty_box(view: View, label: Control, earlier: list[Field]) -> Box:
    """A label is usually a hint inside its field, but may stand before or above an empty one."""
    box = label.box
    if view.pixels is None or view.frame(label):
        return box
    if earlier and earlier[-1].text and earlier[-1].box.left > box.right:
        return Box(earlier[-1].box.left, box.top, earlier[-1].box.right, box.bottom)
    beside = Point((box.right + view.screen.size.width) // 2, box.centre.y)
    below = Point(box.centre.x, box.bottom + box.height)
    for point in (beside, below):
        surface = view.pixels.surface_at(point)
        if (
            surface
            and surface.width > 3 * surface.height
            and not any(surface.contains(c.box.centre) for c in view.controls)
        ):
            return surface
    return box
